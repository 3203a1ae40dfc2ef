import json
import os
from pathlib import Path

import engine_server
import health_corpus
import pytest
import solr_server

import tesa
from tesa.relatedness.lexicon import Lexicon

# Hugging Face's cache follows XDG_CACHE_HOME, which tests move. The model is to be downloaded only once.
os.environ.setdefault(
    "HF_HOME", str(Path(os.environ.get("XDG_CACHE_HOME", "~/.cache"), "huggingface").expanduser())
)


@pytest.fixture(scope="session")
def corpus_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "health.jsonl"
    path.write_text("".join(json.dumps(record) + "\n" for record in health_corpus.records()))
    return path


@pytest.fixture(scope="session")
def graph(corpus_file):
    return tesa.build([corpus_file])


@pytest.fixture(scope="session")
def graph_file(graph, tmp_path_factory):
    path = tmp_path_factory.mktemp("graph") / "health.tesa"
    graph.save(path)
    return path


@pytest.fixture(scope="session")
def encodings_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("encodings")


@pytest.fixture(scope="session")
def encoded_graph(corpus_file, encodings_cache):
    """Like `graph`, with the default encoder. WordNet still comes from the usual cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tesa.encoder.bulk.cache_folder", lambda: encodings_cache)
        return tesa.build([corpus_file], encoder=True)


@pytest.fixture(scope="session")
def encoded_graph_file(encoded_graph, tmp_path_factory):
    path = tmp_path_factory.mktemp("graph") / "encoded.tesa"
    encoded_graph.save(path)
    return path


@pytest.fixture(scope="session")
def engine():
    """The base URL of a real server. It may be shared, so give indexes unique names and delete them."""
    if url := os.environ.get("TESA_TEST_ENGINE"):
        yield url.rstrip("/")
        return
    try:
        engine_server.install()
    except engine_server.NoEngineError as error:
        give_up = pytest.fail if os.environ.get("TESA_REQUIRE_ENGINE") else pytest.skip
        give_up(f"no search engine: {error}; TESA_TEST_ENGINE can name a running one")
    with engine_server.cluster() as [node]:
        yield node.url


@pytest.fixture(scope="session")
def solr_url():
    """The base URL of a real Solr on this machine, as in `http://127.0.0.1:8983/solr`."""
    if url := os.environ.get("TESA_TEST_SOLR"):
        yield url.rstrip("/")
        return
    try:
        solr_server.install()
    except engine_server.NoEngineError as error:
        give_up = pytest.fail if os.environ.get("TESA_REQUIRE_SOLR") else pytest.skip
        give_up(f"no Solr: {error}; TESA_TEST_SOLR can name a running one")
    with solr_server.running() as node:
        yield node.url


@pytest.fixture(scope="session")
def wordnet_lexicon():
    return Lexicon.of_wordnet()


@pytest.fixture
def own_cache(wordnet_lexicon, tmp_path, monkeypatch):
    """An empty cache for the measures. WordNet, which is slow to read, still comes from the usual one."""
    monkeypatch.setattr(Lexicon, "of_wordnet", lambda: wordnet_lexicon)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
