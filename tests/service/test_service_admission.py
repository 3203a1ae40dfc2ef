import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import gevent
import pytest
from werkzeug import Client, Response

import tesa
from tesa.service import create_app
from tesa.service.server.handover import MOST_REQUESTS, Handover
from tesa.service.web.admission import MOST_LARGE

LONG = "slow " * 300
LARGE = [
    ("/expand/batch", {"queries": ["slow"] * 11}),
    ("/expand/batch", {"queries": [LONG[:600]] * 2}),
    ("/expand", {"q": LONG}),
    ("/rewrite", {"query": {"match": {"title": LONG}}}),
]


@pytest.mark.parametrize(("route", "body"), LARGE)
def test_large_requests_past_the_limit_are_refused_and_short_ones_answered(
    graph_file, monkeypatch, route, body
):
    app, go_on, expand = create_app(tesa.load(graph_file)), threading.Event(), tesa.Expander.expand

    def held(self, query, **options):
        assert query != "hold" or go_on.wait(30)
        return expand(self, query, **options)

    def post(route, body):
        return app.test_client().post(route, json=body)

    monkeypatch.setattr(tesa.Expander, "expand", held)
    with ThreadPoolExecutor(MOST_LARGE + 1) as pool:
        sent = [pool.submit(post, "/expand/batch", {"queries": ["hold"] * 11}) for _ in range(MOST_LARGE + 1)]
        try:
            assert next(as_completed(sent)).result().status_code == 503
            refused = post(route, body)
            assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
            assert post("/expand", {"q": "asthma"}).status_code == 200
            assert post("/expand/batch", {"queries": ["asthma"] * 10}).status_code == 200
            assert post("/rewrite", {"query": {"terms": {"id": ["record-1"] * 500}}}).status_code == 200
        finally:
            go_on.set()
    assert sorted(each.result().status_code for each in sent) == [200] * MOST_LARGE + [503]
    assert post(route, body).status_code == 200


def test_a_full_worker_refuses_at_once_counts_that_and_is_still_healthy(graph):
    go_on, service = threading.Event(), create_app(graph)

    def app(environ, start_response):
        if threading.current_thread() is threading.main_thread():
            return service(environ, start_response)
        assert go_on.wait(30)
        return Response("done")(environ, start_response)

    client = Client(Handover(app))
    waiting = [gevent.spawn(client.get, "/expand") for _ in range(MOST_REQUESTS)]
    gevent.idle()
    try:
        assert client.get("/expand").status_code == 503
        assert client.get("/healthz").status_code == 200
    finally:
        go_on.set()
    assert {each.get().text for each in waiting} == {"done"}
    assert 'route="/expand",status="503"} 1' in service.test_client().get("/metrics").text
    assert client.get("/expand").status_code == 200
