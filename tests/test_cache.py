import os
import time

import numpy as np
import pytest

from tesa import cache


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(cache, "MOST_BYTES", 35_000)
    return tmp_path / "tesa"


def use(name):
    return cache.cached(name, lambda: {"values": np.ones(10_000, np.uint8)})


def age(path, days):
    os.utime(path, (time.time() - days * 86400,) * 2)


def test_the_files_used_longest_ago_go_first_and_no_others(folder):
    for days, name in enumerate(["space-2-c", "space-2-b", "space-2-a"], 1):
        use(name)
        age(folder / name, days)
    for name in ("encodings-0a.sqlite", "notes"):
        (folder / name).write_bytes(bytes(50_000))
        age(folder / name, 9)
    use("space-2-a")
    use("space-2-d")
    left = {path.name for path in folder.iterdir()}
    assert left == {"space-2-a", "space-2-c", "space-2-d", "encodings-0a.sqlite", "notes"}


def test_what_was_just_used_stays_even_over_the_limit(folder):
    for number in range(5):
        use(f"space-2-{number}")
    assert len([*folder.iterdir()]) == 5
