"""The notice for a field that the catalogue lacks."""

import json
import time
import uuid

import pytest
from engine_http import call, delete_indexes
from engine_proxy import Proxy

from tesa.catalog import field_names
from tesa.service import create_app

RECORD = {"title": "Asthma", "abstract": "Inhalers", "about": {"notes": "Yearly"}}


@pytest.fixture
def url(engine):
    name = f"tesa-test-{uuid.uuid4().hex}"
    call("PUT", f"{engine}/{name}/_doc/1?refresh=true", RECORD)
    yield f"{engine}/{name}"
    delete_indexes(engine, name)


def notice(client, q="asthma", **asked):
    return client.get("/expand", query_string={"q": q, **asked}).json.get("notice")


def test_a_missing_field_is_named_and_the_server_is_asked_once(graph, engine, url):
    with Proxy(engine) as proxy:
        client = create_app(graph, catalog=proxy.before(url), fields=["title", "about.*"]).test_client()
        assert notice(client) is notice(client, fields="title.keyword^2,about.*,*") is None
        assert (
            notice(client, fields="titel^2,about,x*")
            == "the catalogue has no search field 'titel', 'about', 'x*'"
        )
        assert notice(client, exact_fields="title.exact") == "the catalogue has no search field 'title.exact'"
        assert (
            notice(client, "about.notes:yearly yaer:[1 TO 2]") == "the catalogue has no search field 'yaer'"
        )
        assert notice(client, fields="a,b,c,d,e,f,g").endswith("'e' and 2 more")
        assert len(proxy.requests) == 1


def test_batches_and_searches_of_a_file_have_the_notice(graph, tmp_path):
    (tmp_path / "records.jsonl").write_text(json.dumps(RECORD))
    client = create_app(graph, catalog=tmp_path / "records.jsonl", fields=["key*", "notes"]).test_client()
    [batched] = client.post("/expand/batch", json={"queries": ["asthma"]}).json["expansions"]
    searched = client.get("/search?q=asthma").json["expansion"]
    assert batched["notice"] == searched["notice"] == "the catalogue has no search field 'notes'"


def test_a_field_that_is_added_later_is_learnt(graph, url, monkeypatch):
    client = create_app(graph, catalog=url, fields=["title", "tags"]).test_client()
    call("PUT", f"{url}/_mapping", {"properties": {"tags": {"type": "keyword"}}})
    assert notice(client, fields="tags")
    monkeypatch.setattr(field_names, "FRESH_SECONDS", 0.05)
    deadline = time.monotonic() + 30
    while notice(client, fields="tags") and time.monotonic() < deadline:
        time.sleep(0.05)
    assert notice(client, fields="tags") is None


def test_there_is_no_notice_where_the_fields_are_not_known(graph, engine, url):
    assert notice(create_app(graph).test_client(), fields="titel") is None
    with Proxy(engine) as proxy:
        proxy.on("_field_caps", lambda request: (403, {"error": "forbidden"}))
        assert notice(create_app(graph, catalog=proxy.before(url), fields=["titel"]).test_client()) is None
