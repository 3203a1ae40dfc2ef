"""Encoding in bulk with the real model: the cache, progress and interrupts."""

import os
import sqlite3
from contextlib import closing

import numpy as np
import pytest

from tesa.encoder import vector_cache
from tesa.encoder.bulk import BulkEncoder, cores
from tesa.encoder.locating import locate

TEXTS = ["kidney stones", "renal calculi", "school meals", "kidney stones"]


@pytest.fixture(scope="module")
def model():
    return locate(True)


@pytest.fixture
def bulk(model, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return BulkEncoder(model)


@pytest.fixture
def file(model, tmp_path):
    return tmp_path / "tesa" / f"encodings-{model.digest()}.sqlite"


def newly_encoded(bulk, texts):
    """How many were not in the cache. The vectors must be right either way."""
    calls = []
    vectors = bulk.encode(texts, "Encoding", lambda *call: calls.append(call))
    assert vectors == pytest.approx(np.array([bulk.encoder.vector(text) for text in texts]), abs=1e-3)
    total = calls[0][2]
    assert (calls[0], calls[-1]) == (("Encoding", 0, total), ("Encoding", total, total))
    return total


def test_a_text_is_encoded_once(bulk):
    assert [newly_encoded(bulk, texts) for texts in (TEXTS, TEXTS, [*TEXTS, "new"])] == [3, 0, 1]
    assert bulk.encode([]).shape == (0, 384)


@pytest.mark.parametrize("kept", [0, 100, 5000])
def test_a_damaged_cache_is_replaced(bulk, file, kept):
    bulk.encode(TEXTS)
    file.write_bytes(file.read_bytes()[:kept].ljust(file.stat().st_size, b"x"))
    assert newly_encoded(bulk, TEXTS) == 3
    bulk.encode(TEXTS)
    assert newly_encoded(bulk, TEXTS) == 0


@pytest.mark.parametrize("value", [b"short", bytes(768), b"\xff" * 768, None], ids=range(4))
def test_a_damaged_vector_is_encoded_again(bulk, file, value):
    bulk.encode(TEXTS)
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("update vectors set vector = ? where rowid = 1", [value])
    assert [newly_encoded(bulk, TEXTS), newly_encoded(bulk, TEXTS)] == [1, 0]


def test_a_cache_that_cannot_be_made_costs_only_time(bulk, file):
    file.parent.write_text("a file in the folder's place")
    assert [newly_encoded(bulk, TEXTS), newly_encoded(bulk, TEXTS)] == [3, 3]


def test_a_read_only_cache_is_read(bulk, monkeypatch):
    bulk.encode(TEXTS)
    connect = sqlite3.connect  # permissions would not stop root
    monkeypatch.setattr(sqlite3, "connect", lambda path, **_: connect(f"{path.as_uri()}?mode=ro", uri=True))
    assert [newly_encoded(bulk, [*TEXTS, "new"]) for _ in range(2)] == [1, 1]


def test_the_cache_is_bounded_and_keeps_what_is_in_use(bulk, file, monkeypatch):
    monkeypatch.setattr(vector_cache, "MOST_VECTORS", 12)
    bulk.encode([*TEXTS, "used once"])
    for n in range(10):
        assert newly_encoded(bulk, [*TEXTS, f"old {n}", f"new {n}"]) == 2
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("select count(*) from vectors").fetchone()[0] <= 12
    assert newly_encoded(bulk, ["used once"]) == 1


def test_an_interrupt_drops_the_waiting_texts_and_keeps_the_encoded(bulk, monkeypatch):
    texts, seen, vector = [f"record {n}" for n in range(20_000)], [], bulk.encoder.vector
    monkeypatch.setattr(bulk.encoder, "vector", lambda text: seen.append(text) or vector(text))

    def interrupt(stage, done, total):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bulk.encode(texts, progress=interrupt)
    assert len(seen) < len(texts) / 4
    assert newly_encoded(bulk, texts[:8]) == 0


def test_the_cores_are_counted_without_the_call_that_macos_lacks(monkeypatch):
    monkeypatch.delattr(os, "sched_getaffinity", raising=False)
    assert cores() == os.cpu_count()
