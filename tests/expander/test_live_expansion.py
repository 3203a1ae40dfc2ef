import threading
import uuid

import health_corpus
import pytest
from engine_http import delete_indexes

import tesa

# The graph never saw `asthma` with `frostbite`; the index did.
NEWS = [{"id": f"new-{n}", "title": "Asthma and frostbite", "abstract": "Asthma, asthma."} for n in range(9)]


@pytest.fixture(scope="module", params=["embedded", "server"])
def index(request, tmp_path_factory):
    name = f"tesa-test-{uuid.uuid4().hex}"
    server = request.getfixturevalue("engine") if request.param == "server" else None
    target = f"{server}/{name}" if server else tmp_path_factory.mktemp("live")
    tesa.write_index([*health_corpus.records(), *NEWS], target)
    yield tesa.open_index(target)
    if server:
        delete_indexes(server, name)


def test_the_documents_that_the_query_finds_choose_terms(graph, index, expand):
    live = tesa.Expander(graph, index, timeout=60).expand("asthma", limit=20)
    assert (live.mode, live.notice) == ("live", None)
    assert "live" in {term.term: term.sources for term in live.terms}["frostbite"]
    assert "frostbite" not in [term.term for term in expand("asthma", limit=20).terms]


class Broken:
    def __init__(self, fault):
        self.fault, self.calls = fault, 0

    def doc_vectors(self, *arguments):
        self.calls += 1
        self.fault()


def test_a_failing_index_leaves_the_graph_to_answer_and_is_then_left_alone(graph, expand):
    def fail():
        raise tesa.TesaError("http://inner-host:9200 is down")

    index = Broken(fail)
    expander = tesa.Expander(graph, index)
    for _ in range(3):
        answer = expander.expand("asthma").to_dict()
        assert answer.pop("notice") == "the index failed, so the graph answered alone"
        assert answer == expand("asthma").to_dict()
    assert index.calls == 1


def test_a_slow_index_is_not_waited_for(graph, expand):
    release = threading.Event()
    expansion = tesa.Expander(graph, Broken(release.wait), timeout=0.01).expand("asthma")
    release.set()
    assert (expansion.mode, expansion.terms) == ("graph", expand("asthma").terms)
    assert "took more than 0.01 s" in expansion.notice
