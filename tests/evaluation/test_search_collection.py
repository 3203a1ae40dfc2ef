import gzip
import shutil

import pytest

import tesa
from tesa.evaluation.search.collection import Topic, read_collection


def test_the_split_is_dev_or_test_or_the_only_one(folder):
    qrels = folder / "qrels"
    (qrels / "test.tsv").rename(qrels / "mine.tsv")
    assert read_collection(folder).split == "mine"
    shutil.copy(qrels / "mine.tsv", qrels / "train.tsv")
    with pytest.raises(tesa.OptionError, match=r"split: .*: mine, train"):
        read_collection(folder)
    for split in ("test", "dev"):
        shutil.copy(qrels / "mine.tsv", qrels / f"{split}.tsv")
        assert read_collection(folder).split == split
    assert read_collection(folder, "train").split == "train"


def test_judgements_need_no_header_and_what_cannot_be_scored_is_counted(folder):
    rows = "\ufeffq0\t0-1\t2.0\r\n\r\nq0\tgone\t1\r\nq0\t0-2\t-1\r\nq1\t1-1\t0\r\n"
    (folder / "qrels/test.tsv").write_bytes(rows.encode())
    collection = read_collection(folder)
    assert collection.topics == [Topic("q0", "metformin", {"0-1": 2, "gone": 1})]
    assert (collection.skipped, collection.missing) == (1, 1)
    assert (collection.first_skipped, collection.first_missing) == ("q1", "gone")


def test_whatever_a_folder_has_and_the_test_lacks_is_counted(folder):
    assert read_collection(folder).notes == ()
    with (folder / "corpus.jsonl").open("a") as corpus:
        corpus.write('{"_id": "0-1", "title": "Again"}\n{"_id": "blank", "title": ""}\n')
    (folder / "qrels/test.tsv").write_text("q99\t0-2\tl\nq0\t0-1\t1\n")
    (folder / "qrels/test.csv").write_text("q1,1-1,1\n")
    records, twin, header, unjudged = read_collection(folder).notes
    assert "neither title nor abstract (the first: corpus.jsonl, record 'blank')" in records
    assert "replaces or deletes: 1 (the first: id '0-1')" in records
    assert twin == "The judgements are from test.tsv, not test.csv."
    assert header.endswith("1 (the first: test.tsv, line 1).")
    assert unjudged.endswith("left out: 11 (the first: queries.jsonl, line 2).")


def test_files_may_be_compressed(folder):
    expected = read_collection(folder).topics
    for path in list(folder.glob("*.jsonl")):
        path.with_suffix(".jsonl.gz").write_bytes(gzip.compress(path.read_bytes()))
        path.unlink()
    assert read_collection(folder).topics == expected


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (b"q0\t0-1\t1\nq0 0 0-2 1\n", ", line 2: expected a query id"),
        (b"q0\t0-1\thigh\n", ", line 1: the score must be a number"),
        (b"q0\t0-1\t1\n\nq0\t0-2\t1/2\n", ", line 3: the score must be a number"),
        (b"q0\t0-1\t1\nq99\t0-1\t1\n", ", line 2: queries.jsonl has no query 'q99'"),
        (b"q0\t0-1\t1\nq0\t0-1\t2\n", ", line 2: '0-1' already has another score"),
        (b"q0\t\xe9\t1\n", ", line 1: byte 4 is not UTF-8"),
        (b"q0\t0-1\t0\n", ": no document is judged relevant"),
        (b"", ": no document is judged relevant"),
        (b"q0\tgone\t1\n", ": no relevant document, such as 'gone', is in"),
    ],
)
def test_bad_judgements_are_located(folder, rows, message):
    (folder / "qrels/test.tsv").write_bytes(rows)
    with pytest.raises(tesa.TesaError, match=f"test.tsv{message}"):
        read_collection(folder)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"_id": "q0"', "not one whole JSON object"),
        ("[]", "a query needs"),
        ('{"_id": "q0", "query": "salt"}', "a query needs"),
        ('{"_id": 1, "text": "salt"}', "the id '1' is also on line 1"),
        ('{"_id": "q0", "text": " "}', "the query is empty"),
        ('{"_id": "q0", "text": "\\ud800"}', "the query is not valid Unicode"),
        pytest.param('{"_id": "q0", "text": "' + "a" * 9000 + '"}', "the query is longer", id="long"),
    ],
)
def test_bad_queries_are_located(folder, line, message):
    (folder / "qrels/test.tsv").write_text("q0\t0-1\t1\n")
    (folder / "queries.jsonl").write_text('{"_id": "1", "text": "diet"}\n' + line)
    with pytest.raises(tesa.TesaError, match=f"queries.jsonl, line 2: {message}"):
        read_collection(folder)


@pytest.mark.parametrize("name", ["corpus.jsonl", "queries.jsonl", "qrels/test.tsv"])
def test_a_missing_file_shows_the_layout(folder, name):
    (folder / name).unlink()
    with pytest.raises(tesa.TesaError, match=f"{name.split('/')[0]}: .*a BEIR folder holds"):
        read_collection(folder)
