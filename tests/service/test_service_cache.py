"""The cache of answers. Those of reloading and editing run with it on, and so show that it follows them."""

import logging
import re
import tracemalloc

import orjson
import pytest

import tesa
from tesa.service import create_app
from tesa.service.web.answer_cache import AnswerCache


def cached(client):
    return sum(map(int, re.findall(r"tesa_cached_answers_total\S+ (\d+)", client.get("/metrics").text)))


def test_a_repeat_comes_from_the_cache_and_is_still_counted_and_logged(graph, caplog):
    client = create_app(graph, log_queries=True).test_client()
    with caplog.at_level(logging.INFO, "tesa.access"):
        first, second = (client.get("/expand?q=diabetes&limit=3") for _ in range(2))
        posted = client.post("/expand", json={"limit": 3, "q": "diabetes"})
    assert first.data == second.data == posted.data and first.headers == second.headers
    assert ["diabetes" in record.getMessage() for record in caplog.records] == [True] * 3
    assert 'tesa_requests_total{route="/expand",status="200"} 3' in client.get("/metrics").text
    assert cached(client) == 2


def test_requests_that_differ_share_no_answer(graph):
    on, off = (create_app(graph, cache_mb=size).test_client() for size in (1, 0))
    options = "", "&limit=1", "&min_weight=1", "&dialect=solr", "&fields=title", "&exact_fields=title"
    targets = [f"/expand?q={query}{option}" for query in ("diabetes", "Diabetes") for option in options]
    targets += ["/related?term=diabetes&limit=10", "/suggest?q=diabetes&limit=10"]
    for target in targets * 2:
        assert on.get(target).data == off.get(target).data
    for size in (1, 1.0, True):
        body = {"query": {"match": {"title": "diabetes"}}, "size": size}
        assert on.post("/rewrite", json=body).data == off.post("/rewrite", json=body).data
    assert (cached(on), cached(off)) == (len(targets), 0)


def test_a_cached_answer_needs_the_key(graph):
    client = create_app(graph, api_key="a-test-key").test_client()
    assert client.get("/expand?q=diabetes", headers={"X-API-Key": "a-test-key"}).status_code == 200
    assert client.get("/expand?q=diabetes").status_code == 401


def test_live_answers_are_not_kept(graph, corpus_file, tmp_path):
    tesa.write_index([corpus_file], tmp_path / "index")
    client = create_app(graph, index=tmp_path / "index").test_client()
    for _ in range(2):
        assert client.get("/expand?q=diabetes").json["mode"] == "live"
        assert client.post("/rewrite", json={"query": {"match": {"title": "diabetes"}}}).status_code == 200
    assert cached(client) == 0


@pytest.mark.parametrize(("key", "answer"), [(10, 10), (10, 5000), (5000, 10), (10, 150_000)])
def test_the_cache_stays_within_its_bytes(key, answer):
    cache = AnswerCache(0.2)
    cache.keep("often", b"asked")
    tracemalloc.start()
    for n in range(2000):
        cache.keep(f"{n}{'𝛼' * (key // 4)}", orjson.dumps("a" * answer))
        assert cache.get("often") == b"asked"
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held <= 200_000


@pytest.mark.parametrize("size", [-1, float("nan"), float("inf"), "16"])
def test_a_bad_size_is_refused(graph, size):
    with pytest.raises(tesa.TesaError, match="cache_mb"):
        create_app(graph, cache_mb=size)
