import gzip
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from click.testing import CliRunner
from thesaurus_samples import MESH

import tesa
from tesa.cli import main

HPO = """format-version: 1.2

[Term]
id: HP:1
name: Microcephaly
synonym: "Abnormally small head" EXACT layperson [https://example.org/a]
synonym: "Small skull" EXACT layperson []
synonym: "Nanocephaly" EXACT []
synonym: "Tiny head" RELATED layperson []
synonym: "Small brain" RELATED []
"""


@pytest.fixture
def site(tmp_path, monkeypatch):
    """A folder, and its URL on a local server."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (folder := tmp_path / "site").mkdir()
    (folder / "hp.obo").write_text(HPO)
    (folder / "desc2025.gz").write_bytes(b"last year's")
    (folder / "desc2026.gz").write_bytes(gzip.compress(MESH.encode()))
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.mark.parametrize("end", ["", "/", "/desc2026.gz"])
def test_the_newest_edition_of_mesh_is_fetched(site, tmp_path, end):
    folder, url = site
    done = run("download", "mesh", "--to", tmp_path / "new", "--url", url + end)
    assert done.exit_code == 0, done.output
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["mesh.xml.gz"]
    assert (tmp_path / "new/mesh.xml.gz").read_bytes() == (folder / "desc2026.gz").read_bytes()


@pytest.mark.parametrize(
    ("name", "end", "cause"),
    [
        ("hpo", "/absent.obo", "answered 404"),
        ("hpo", "/", "not OBO"),
        ("hpo", "/desc2026.gz", "not the Human Phenotype Ontology"),
        ("mesh", "/hp.obo", "answered 404"),
        ("mesh", "/empty", "lists no file"),
        ("mesh", "/desc2025.gz", "desc2025.gz"),
    ],
)
def test_a_wrong_download_is_named_and_leaves_the_earlier_file(site, tmp_path, name, end, cause):
    folder, url = site
    (folder / "empty").mkdir()
    (target := tmp_path / "kept").mkdir()
    for file in ("hp.obo", "mesh.xml.gz"):
        (target / file).write_text("earlier")
    done = run("download", name, "--to", target, "--url", url + end)
    assert done.exit_code == 1
    assert cause in done.output
    assert ".download-" not in done.output
    assert [path.read_text() for path in target.iterdir()] == ["earlier"] * 2


def test_a_downloaded_thesaurus_is_added_by_adapting_and_its_next_edition_replaces_it(site, tmp_path):
    folder, url = site
    (catalog := tmp_path / "catalog.csv").write_text("title\nMicrocephaly in newborns\nSmall skull growth\n")
    tesa.build(catalog, wordnet=False, vocabulary=False).save(file := tmp_path / "graph.tesa")

    def renewed():
        assert run("download", "hpo", "--to", tmp_path, "--url", f"{url}/hp.obo").exit_code == 0
        done = run("adapt", "-g", file, "--catalog", catalog, "--thesaurus", tmp_path / "hp.obo", "-o", file)
        assert done.output.count("Thesaurus: Read") == 1
        return tesa.load(file)

    assert "nanocephaly" in renewed().adapt(catalog)
    (folder / "hp.obo").write_text(HPO.replace("Nanocephaly", "Microcrania"))
    graph = renewed()
    assert ("microcrania" in graph, "nanocephaly" in graph) == (True, False)
    assert graph.info()["settings"]["thesauri"] == ["OBO: hp.obo"]


def test_a_lay_synonym_is_understood_and_added_only_where_it_is_used(site):
    records = [{"title": "Microcephaly in newborns"}, {"title": "Small skull growth"}]
    graph = tesa.build(records, thesauri=site[0] / "hp.obo", wordnet=False, vocabulary=False)

    def synonyms(term):
        return {edge.term.lower() for edge in graph.related(term, relations=["synonym"])}

    assert synonyms("microcephaly") == {"small skull", "nanocephaly"}
    assert "microcephaly" in synonyms("abnormally small head") & synonyms("tiny head")
    assert synonyms("small brain") == set()
