import json

import health_corpus
import pytest

import tesa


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
