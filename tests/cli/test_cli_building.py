import hashlib
import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

import tesa


def test_build_writes_a_graph_and_sums_up(run, corpus_file, tmp_path):
    output = run("build", corpus_file, "-o", tmp_path / "g.tesa", "--no-wordnet")
    info = tesa.load(tmp_path / "g.tesa").info()
    assert output.startswith(info["corpus"]["summary"])
    assert f"{info['edges']:,} edges" in output
    assert not info["sources"].get("wordnet")
    assert [path.name for path in tmp_path.iterdir()] == ["g.tesa"]


def test_an_index_can_be_scored_and_built_from(run, corpus_file, tmp_path):
    index = tmp_path / "index"
    assert "documents kept" in run("index", corpus_file, "--to", index)
    score = tesa.measure("esa", tesa.open_index(index)).score("diabetes", "insulin")
    relate = ["relate", "diabetes", "insulin", "--index", index, "--measure", "esa"]
    assert json.loads(run(*relate, "--json"))["score"] == score > 0
    assert run(*relate) == f"{score:.4f}\n"
    run("build", index, "-o", tmp_path / "g.tesa", "--no-wordnet")
    assert "diabetes" in tesa.load(tmp_path / "g.tesa")


def test_an_index_changes_only_under_append_or_replace(run, fail, tmp_path):
    first, second, index = tmp_path / "a.jsonl", tmp_path / "b.jsonl", tmp_path / "index"
    first.write_text('{"id": "a", "title": "Asthma"}\n')
    second.write_text('{"id": "b", "title": "Gout"}\n')
    run("index", first, "--to", index)
    assert "--append or --replace" in fail("index", second, "--to", index)
    assert "--append" in fail("index", second, "--to", index, "--append", "--replace", status=2)
    run("index", second, "--to", index, "--append")
    assert len(tesa.open_index(index)) == 2
    run("index", second, "--to", index, "--replace")
    assert len(tesa.open_index(index)) == 1


@pytest.mark.parametrize("output", ["missing/g.tesa", ".", "corpus.jsonl"])
def test_a_bad_output_is_refused_before_the_work(fail, tmp_path, monkeypatch, output):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "corpus.jsonl").write_text("not read")
    assert fail("build", "corpus.jsonl", "-o", output).startswith(f"tesa: {output}: cannot be written")


@pytest.mark.parametrize("content", [None, "", '{"title": "cut sho', "plain text"])
def test_a_failed_build_names_the_file_and_keeps_the_old_graph(fail, tmp_path, content):
    source, output = tmp_path / "corpus.jsonl", tmp_path / "g.tesa"
    if content is not None:
        source.write_text(content)
    output.write_text("old")
    assert str(source) in fail("build", source, "-o", output, "--no-wordnet")
    assert output.read_text() == "old"


@pytest.mark.parametrize(
    ("error", "status", "line"),
    [
        (KeyboardInterrupt(), 130, "tesa: interrupted"),
        (PermissionError(13, "Permission denied", "a\nb"), 1, r"tesa: a\u000ab: Permission denied"),
    ],
)
def test_work_that_is_cut_off_ends_in_one_line(fail, tmp_path, monkeypatch, error, status, line):
    def build(*args, **kwargs):
        raise error

    monkeypatch.setattr("tesa.graph.building.build", build)
    assert fail("build", "corpus.jsonl", "-o", tmp_path / "g.tesa", status=status) == line


def test_a_bad_mirror_is_named_by_its_flag(fail, tmp_path):
    assert fail("download", "pubmed", "--to", tmp_path, "--url", "x", status=2).startswith("tesa: --url: ")


class Mirror(SimpleHTTPRequestHandler):
    def log_message(self, *args):
        pass


def test_download_says_what_it_fetched(run, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name in ("pubmed26n0001.xml.gz", "pubmed26n0002.xml.gz"):
        (tmp_path / name).write_bytes(b"records")
        (tmp_path / f"{name}.md5").write_text(hashlib.md5(b"records").hexdigest())
    with HTTPServer(("127.0.0.1", 0), partial(Mirror, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        url = f"http://127.0.0.1:{server.server_port}"
        download = ["download", "pubmed", "--to", tmp_path / "copy", "--url", url]
        try:
            assert "1 downloaded, 0 already there" in run(*download)
            assert "1 downloaded, 1 already there" in run(*download, "--files", 2)
        finally:
            server.shutdown()
