import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tesa import storage
from tesa.errors import TesaError
from tesa.storage import Strings

ARRAYS = {
    "matrix": np.arange(6, dtype=np.float32).reshape(2, 3).T,
    "strided": np.arange(10)[::3],
    "flags": np.array([True, False, True]),
    "nothing": np.zeros((0, 4), np.int16),
}


@pytest.fixture
def path(tmp_path):
    storage.write(tmp_path / "saved.tesa", "graph", 2, {"name": "Sjögren"}, ARRAYS)
    return tmp_path / "saved.tesa"


def test_arrays_come_back_equal_aligned_and_read_only(path):
    meta, arrays = storage.read(path, "graph", 2)
    assert meta == {"name": "Sjögren"}
    assert arrays.keys() == ARRAYS.keys()
    for name, array in arrays.items():
        np.testing.assert_array_equal(array, ARRAYS[name], strict=True)
        assert array.flags.aligned
        assert not array.flags.writeable


def test_what_was_read_outlives_a_write_over_its_file(path):
    arrays = storage.read(path, "graph", 2)[1]
    for content in (bytes(path.stat().st_size), b""):
        path.write_bytes(content)
        np.testing.assert_array_equal(arrays["matrix"], ARRAYS["matrix"])


def test_writing_to_a_link_replaces_its_target(path):
    (link := path.with_name("current")).symlink_to(path.name)
    storage.write(link, "graph", 2, {"name": "new"}, {})
    assert link.is_symlink() and storage.read(path, "graph", 2)[0] == {"name": "new"}


def test_the_order_of_the_arrays_does_not_change_the_bytes(path, tmp_path):
    storage.write(tmp_path / "again", "graph", 2, {"name": "Sjögren"}, dict(reversed(ARRAYS.items())))
    assert (tmp_path / "again").read_bytes() == path.read_bytes()


def test_every_truncation_and_every_changed_byte_is_refused_by_name(path):
    whole = path.read_bytes()
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            path.unlink()
            path.write_bytes(damaged)
            with pytest.raises(TesaError, match=r"saved\.tesa: "):
                storage.read(path, "graph", 2)


def test_a_newer_format_is_refused(path):
    with pytest.raises(TesaError, match=r"saved\.tesa: .*format version 2, newer .*\(1\); upgrade"):
        storage.read(path, "graph", 1)


def test_another_kind_of_file_is_refused(path):
    with pytest.raises(TesaError, match=r"saved\.tesa: not a tesa index"):
        storage.read(path, "index", 2)


@pytest.mark.parametrize("name", ["missing", "."])
def test_what_cannot_be_opened_is_named(tmp_path, name):
    with pytest.raises(TesaError, match="cannot open the graph"):
        storage.read(tmp_path / name, "graph", 1)


@pytest.mark.parametrize(
    "name", ["missing/graph", "saved.tesa/graph", "folder", pytest.param("x" * 300, id="long")]
)
def test_what_cannot_be_written_is_named(path, tmp_path, name):
    (tmp_path / "folder").mkdir()
    with pytest.raises(TesaError, match=f"{name}: cannot be written"):
        storage.write(tmp_path / name, "graph", 1, {}, {})
    assert sorted(file.name for file in tmp_path.iterdir()) == ["folder", "saved.tesa"]


def test_the_current_folder_is_refused_as_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TesaError, match="cannot be written"):
        storage.write(".", "graph", 1, {}, {})


def test_an_interrupted_write_leaves_the_old_file_and_no_draft(path):
    before = path.read_bytes()
    with pytest.raises(KeyboardInterrupt), storage.replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_killed_writers_draft_is_removed_and_a_live_ones_is_not(path):
    path.with_name(".saved.tesa.0123456789ab.draft").write_bytes(b"half")
    with storage.replacing(path) as slow:
        slow.write(b"slow")
        slow.flush()
        with storage.replacing(path) as quick:
            quick.write(b"quick")
    assert path.read_bytes() == b"slow"
    assert list(path.parent.iterdir()) == [path]


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(st.lists(st.text(max_size=4), unique=True), st.text(max_size=4))
def test_strings_behave_like_a_list(items, other):
    strings = Strings.of(items, findable=True)
    assert list(strings) == items
    assert strings.take(np.arange(len(items))[::-2]) == items[::-2]
    assert [strings.find(item) for item in items] == list(range(len(items)))
    assert strings.find(other) == (items.index(other) if other in items else -1)


def test_sections_undo_naming():
    arrays = storage.named("title", {"a.b": 1}) | storage.named("titles", {"c": 2})
    assert storage.section(arrays, "title") == {"a.b": 1}


def test_gather_lays_chosen_runs_end_to_end():
    positions, offsets = storage.gather(storage.offsets_of([2, 0, 3]), np.array([2, 1, 0]))
    assert (positions.tolist(), offsets.tolist()) == ([2, 3, 4, 0, 1], [0, 3, 3, 5])


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    path = tmp_path / "file"
    path.touch()
    path.chmod(0o604)
    with storage.replacing(path) as file:
        file.write(b"new")
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o604)
