"""An answer that is not whole is an error, and each error is one clear line."""

import threading

import pytest
from engine_server import free_port

import tesa
from tesa.corpus import Document
from tesa.errors import TesaError
from tesa.index.elastic import connection

RECORDS = [Document(str(n), f"Gout {n}", "Urate crystals") for n in range(12)]
FAILURE = {"type": "node_disconnected_exception", "reason": "node1 left"}
SPOILED = {
    "timed out": {"timed_out": True},
    "1 of 3 shards failed.*node1 left": {
        "_shards": {"total": 3, "successful": 2, "failed": 1, "failures": [{"reason": FAILURE}]}
    },
    "1 of 3 shards failed.*no copy": {"_shards": {"total": 3, "successful": 2, "failed": 0}},
    "answered 429.*node1 left": {"status": 429, "error": FAILURE},
}


@pytest.fixture
def target(url, proxy):
    tesa.write_index(RECORDS, url("gout"), shards=3)
    return proxy.before(url("gout"))


@pytest.mark.parametrize("message", SPOILED)
def test_a_partial_answer_is_an_error(target, proxy, message):
    index = tesa.open_index(target)
    index.hit_counts([["urate"]], "abstract")
    proxy.edit("_msearch", lambda answer: answer["responses"][-1].update(SPOILED[message]))
    for ask in [
        lambda: index.doc_vectors([{"urate": 1}, {"urate": 2}]),
        lambda: index.hit_counts([["gout"], ["crystal"]]),
        lambda: index.title_vectors([0, 1]),
        index.analyzed,
    ]:
        with pytest.raises(TesaError, match=message):
            ask()


def test_a_missing_answer_is_an_error_and_is_not_remembered(target, proxy):
    index = tesa.open_index(target)
    proxy.edit("_msearch", lambda answer: answer["responses"].pop(), times=1)
    with pytest.raises(TesaError, match="left out"):
        index.hit_counts([["gout"], ["urate"]])
    assert index.hit_counts([["gout"], ["urate"]]).tolist() == [12, 12]


def test_a_search_is_tried_again_unless_there_is_a_timeout(target, proxy):
    proxy.on("_msearch", lambda request: None, times=3)
    with pytest.raises(TesaError, match="connection dropped"):
        tesa.open_index(target, timeout=30).hit_counts([["gout"]])
    assert sum("_msearch" in request.path for request in proxy.requests) == 1
    assert tesa.open_index(target).hit_counts([["gout"]]).tolist() == [12]


def test_a_timeout_bounds_the_wait(target, proxy):
    index, release = tesa.open_index(target, timeout=3), threading.Event()

    def stall(request):
        release.wait(60)

    proxy.on("_msearch", stall)
    with pytest.raises(TesaError, match="did not answer within 3 s"):
        index.doc_vectors([{"gout": 1}], 50, "bm25")
    release.set()
    assert sum("_msearch" in request.path for request in proxy.requests) == 1


def test_a_server_that_is_down_is_reported_at_once(monkeypatch):
    url, pauses = f"http://127.0.0.1:{free_port()}/gout", []
    monkeypatch.setattr(connection.time, "sleep", pauses.append)
    with pytest.raises(TesaError, match=f"^{url}: cannot reach the server .Connection refused"):
        tesa.open_index(url)
    assert not pauses


@pytest.mark.parametrize("page", ["<html>Welcome</html>", {"status": "ok"}])
def test_a_server_of_another_kind(url, proxy, page):
    proxy.on("GET", lambda request: (200, page))
    with pytest.raises(TesaError, match="not from Elasticsearch or OpenSearch"):
        tesa.open_index(proxy.before(url("gout")))


@pytest.mark.parametrize("name", ["absent", "absent*"])
def test_a_missing_index(url, name):
    with pytest.raises(TesaError, match="no such index"):
        tesa.open_index(url(name))
