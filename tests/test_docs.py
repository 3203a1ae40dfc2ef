"""Every example in the docs runs or says why it cannot, and every link leads somewhere.

See "Tests" in docs/architecture.md.
"""

import json
import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unittest import mock
from urllib.parse import unquote, urlsplit

import doc_files
import doc_pages
import doc_reader
import pytest
from doc_pages import PAGES, ROOT
from elasticsearch import Elasticsearch

import tesa

EXACT_PAGES = {"guide.md"}
"""Those whose examples make their own data, so that what they print can be compared."""

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture(scope="module")
def furnished(graph_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("furnished")
    doc_files.furnish(folder, graph_file)
    return folder


@pytest.fixture(scope="module")
def mirror(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mirror")
    doc_files.furnish_mirror(folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def cache(wordnet_lexicon, tmp_path_factory):
    """What the examples cache is thrown away. WordNet, which is slow to read, comes from the usual cache."""
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "tesa")
    own = tmp_path_factory.mktemp("cache") / "tesa"
    own.mkdir()
    for path in [*usual.glob("wordnet-*"), *usual.glob("thesaurus-*"), *usual.glob("lexicon-*")]:
        (own / path.name).symlink_to(path)
    return own.parent


@pytest.fixture
def reader(furnished, mirror, cache, tmp_path, monkeypatch, request):
    monkeypatch.chdir(shutil.copytree(furnished, tmp_path / "reader"))
    usual = dict(os.environ)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))

    def engine():
        with mock.patch.dict(os.environ, usual, clear=True):  # it is installed in the usual cache
            return request.getfixturevalue("engine")

    with doc_reader.Reader(engine, mirror) as reader:
        monkeypatch.setattr(Elasticsearch, "perform_request", staticmethod(reader.request))
        yield reader


@each_page
def test_each_block_can_be_run_or_says_why_not(page):
    unchecked = [
        block.place
        for block in doc_pages.blocks(page)
        if block.language not in doc_reader.LANGUAGES and not block.excuse
    ]
    assert not unchecked, (
        f"use one of {', '.join(doc_reader.LANGUAGES)}, or put <!-- not run: REASON --> on the line above"
    )


@each_page
def test_the_examples_run(page, reader):
    for block in doc_pages.blocks(page):
        if block.language in doc_reader.LANGUAGES and not block.excuse:
            try:
                is_exact = block.language == "pycon" and page.name in EXACT_PAGES
                (reader.verify if is_exact else reader.follow)(block)
            except Exception as error:
                error.add_note(f"in the example at {block.place}")
                raise


def test_the_front_end_expands_and_outlives_the_service(reader):
    [example] = [block for block in doc_pages.blocks(ROOT / "docs/service.md") if block.language == "js"]
    # On a busy machine one call can miss the example's short deadline.
    calls = """
        let query;
        for (let n = 0; n < 10 && !query?.bool; n++) query = await queryFor("diabetes");
        console.log(JSON.stringify(query));
    """
    example = example._replace(text=example.text + calls)
    assert "insulin" in reader.js(example)
    reader.stop_service()
    assert json.loads(reader.js(example))["multi_match"]["query"] == "diabetes"


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("sh", "tesa expand diabetes -g absent.tesa | cat\ntrue"),
        ("sh", "make demo"),
        ("console", "tesa info health.tesa"),
        ("python", "graph.absent()"),
        ("json", "{,}"),
        ("rules", "synonym: cold"),
    ],
)
def test_a_wrong_example_fails(reader, language, text):
    with pytest.raises((AssertionError, AttributeError, ValueError, tesa.TesaError)):
        reader.follow(doc_pages.Block(ROOT / "README.md", 1, language, text, None))


def test_a_wrong_count_fails(reader):
    with pytest.raises(AssertionError, match="Expected"):
        reader.verify(doc_pages.Block(ROOT / "README.md", 1, "pycon", ">>> 2 + 2\n5\n", None))


@each_page
def test_the_links_resolve(page):
    broken = []
    for link in doc_pages.links(page):
        scheme, _, path, _, anchor = urlsplit(link)
        target = page.parent / unquote(path) if path else page
        if not scheme and not (target.exists() and (not anchor or anchor in doc_pages.anchors(target))):
            broken.append(link)
    assert not broken


def test_the_readme_lists_every_page():
    listed = {ROOT / urlsplit(link).path for link in doc_pages.links(ROOT / "README.md")}
    assert set(PAGES[1:]) <= listed


def test_the_script_behind_the_worked_example_runs(graph, graph_file):
    command = [sys.executable, ROOT / "benchmarks/worked_example.py", graph_file, "diabetes"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    terms = tesa.Expander(graph).expand("diabetes").terms
    assert terms
    assert all(f"| {term.term} | {term.relation} |" in printed for term in terms)
