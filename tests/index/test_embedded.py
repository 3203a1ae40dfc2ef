import errno
import os

import numpy as np
import pytest

from tesa import storage
from tesa.corpus import Document
from tesa.errors import TesaError
from tesa.index.embedded import FILE_NAME, FORMAT_VERSION
from tesa.index.scoring import best_hits
from tesa.index.targets import open_index, write_index
from tesa.storage import largest

DOCUMENTS = [Document("1", "Gout", "Urate in a joint."), Document("2", "Asthma", "Narrow airways.")]


@pytest.fixture
def folder(tmp_path):
    write_index(DOCUMENTS, tmp_path / "small.index")
    return tmp_path / "small.index"


@pytest.mark.parametrize("mode", ["create", "append", "replace"])
def test_a_foreign_folder_is_refused_and_left_alone(tmp_path, mode):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(TesaError, match="holds other files"):
        write_index(DOCUMENTS, tmp_path, mode=mode)
    with pytest.raises(TesaError, match="not a tesa index"):
        open_index(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_a_file_is_refused_as_a_folder(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(TesaError, match=r"notes\.txt: cannot be used as an index folder"):
        write_index(DOCUMENTS, tmp_path / "notes.txt")


def test_a_damaged_index_is_refused_by_name_and_can_be_replaced(folder):
    (folder / FILE_NAME).write_bytes((folder / FILE_NAME).read_bytes()[:-100])
    with pytest.raises(TesaError, match=r"small\.index.*damaged"):
        open_index(folder)
    with pytest.raises(TesaError, match=r"small\.index.*damaged"):
        write_index(DOCUMENTS, folder, mode="append")
    write_index(DOCUMENTS, folder, mode="replace")
    assert len(open_index(folder)) == 2


def test_a_newer_format_is_refused_by_name(folder):
    storage.write(folder / FILE_NAME, "index", FORMAT_VERSION + 1, {}, {})
    with pytest.raises(TesaError, match=r"small\.index.*newer.*upgrade"):
        open_index(folder)


def test_a_full_disk_leaves_the_old_index_whole(folder, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(TesaError, match="No space left"):
        write_index(DOCUMENTS[:1], folder, mode="replace")
    assert len(open_index(folder)) == 2
    assert [path.name for path in folder.iterdir()] == [FILE_NAME]


def test_an_open_index_outlives_its_replacement(folder):
    index = open_index(folder)
    write_index(DOCUMENTS[1:], folder, mode="replace")
    assert index.hit_counts([["gout"]]).tolist() == [1]


def test_the_same_documents_give_the_same_bytes(folder, tmp_path):
    write_index(DOCUMENTS, tmp_path / "again")
    assert (tmp_path / "again" / FILE_NAME).read_bytes() == (folder / FILE_NAME).read_bytes()


@pytest.mark.parametrize(("limit", "kept"), [(0, []), (1, [2]), (3, [1, 2, 3]), (9, [0, 1, 2, 3, 4])])
def test_ties_for_the_last_place_go_to_the_earlier_document(limit, kept):
    assert largest(np.array([1, 2, 3, 2, 2]), limit).tolist() == kept


@pytest.mark.parametrize("limit", [0, 1, 20, 100, 9000])
@pytest.mark.parametrize("share_of_hits", [0, 0.002, 0.3, 1])
def test_the_best_hits_are_those_of_a_full_sort(limit, share_of_hits):
    random = np.random.default_rng(0)
    scores = random.integers(1, 50, 5000) * (random.random(5000) < share_of_hits)
    ranked = sorted(range(len(scores)), key=lambda n: -scores[n])
    assert best_hits(scores, limit).tolist() == sorted(n for n in ranked[:limit] if scores[n])
