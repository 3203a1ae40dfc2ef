import json
import secrets
import socket
from contextlib import contextmanager

import pytest
from engine_proxy import Proxy

import tesa
from tesa.index.elastic.connection import Connection, json_lines
from tesa.service import create_app

RECORDS = [
    {"id": "typed", "title": "Heart attack deaths, 2020", "abstract": "Counts by county. " * 40},
    {"id": "added", "title": "Myocardial infarction admissions", "abstract": "Stays of 2.5 days (mean)."},
    {"id": "other", "title": "Parking permits", "abstract": "Issued each year."},
]


@pytest.fixture(scope="module")
def ruled(graph_file, tmp_path_factory):
    rules = tmp_path_factory.mktemp("rules") / "rules.txt"
    rules.write_text("synonym: heart attack -> myocardial infarction\n")
    return tesa.load(graph_file, rules=rules)


@contextmanager
def scratch_index(engine):
    url = f"{engine}/tesa-test-{secrets.token_hex(6)}"
    connection = Connection(url, {})
    try:
        yield url, connection
    finally:
        for name in connection.request("GET", f"{connection.address.path}*/_alias"):
            connection.request("DELETE", f"/{name}")


@pytest.fixture(scope="module")
def foreign(engine):
    with scratch_index(engine) as (url, connection):
        lines = b"".join(
            json_lines({"index": {"_id": r["id"]}}, {"name": r["title"], "about": {"notes": [r["abstract"]]}})
            for r in RECORDS
        )
        connection.request("POST", f"{connection.address.path}/_bulk?refresh=true", lines)
        yield {"catalog": url, "title_field": "name", "abstract_field": "about.notes"}


@pytest.fixture(scope="module", params=["files", "embedded", "foreign", "corpus"])
def client(request, ruled, tmp_path_factory):
    folder = tmp_path_factory.mktemp("catalog")
    if request.param == "files":
        (folder / "records.jsonl").write_text("\n".join(map(json.dumps, RECORDS)))
        yield create_app(ruled, catalog=[folder / "records.jsonl"]).test_client()
    elif request.param == "embedded":
        tesa.write_index(RECORDS, folder)
        yield create_app(ruled, catalog=folder).test_client()
    elif request.param == "foreign":
        yield create_app(ruled, **request.getfixturevalue("foreign")).test_client()
    else:
        with scratch_index(request.getfixturevalue("engine")) as (url, _):
            tesa.write_index(RECORDS, url)
            yield create_app(ruled, catalog=url).test_client()


def found(client, **asked):
    answer = client.post("/search", json=asked).json
    return [{hit["id"] for hit in answer[side]["hits"]} for side in ("plain", "expanded")]


def test_a_new_record_is_marked_with_its_reason(client):
    answer = client.get("/search?q=heart+attack").json
    assert answer["expansion"] == client.get("/expand?q=heart+attack").json
    assert (answer["plain"]["total"], answer["expanded"]["total"]) == (1, 2)
    typed, added = answer["expanded"]["hits"]
    assert (typed["title"], typed["new"]) == (RECORDS[0]["title"], False)
    assert typed["matched"] == [{"term": "heart", "typed": True}, {"term": "attack", "typed": True}]
    assert len(typed["abstract"]) <= 300 and typed["abstract"].endswith("…")
    assert {name: added[name] for name in RECORDS[1]} == RECORDS[1]
    assert added["new"]
    assert {"term": "myocardial infarction", "typed": False} in added["matched"]


def test_a_record_below_the_plain_page_is_not_new(client):
    answer = client.get("/search?q=heart+attack+parking&size=1").json
    assert (answer["plain"]["total"], len(answer["plain"]["hits"])) == (2, 1)
    assert not answer["expanded"]["hits"][0]["new"]


def test_operators_hold_on_both_sides(client):
    assert found(client, q="heart attack -deaths") == [set(), {"added"}]
    assert found(client, q="heart attack admissions", operator="and") == [set(), {"added"}]
    assert found(client, q="heart attack AND -deaths parking") == [set(), {"added"}]
    assert found(client, q='"the" AND parking') == [{"other"}, {"other"}]
    assert found(client, q="(the OR of) AND parking") == [{"other"}, {"other"}]
    assert found(client, q="into* AND parking") == [set(), set()]
    assert found(client, q="state:IN AND parking") == [set(), set()]
    assert found(client, q="park*") == [{"other"}, {"other"}]
    assert found(client, q="parking", size=0) == found(client, q="?!") == [set(), set()]


def test_the_longest_query_is_searched_and_many_wildcards_are_not(client):
    assert found(client, q=" ".join(f"w{n}" for n in range(1500))) == [set(), set()]
    assert client.get("/search?q=aaa*+bbb*+ccc*+ddd*+eee*").json["error"]["parameter"] == "q"


def test_only_the_fields_that_the_operator_named_can_be_searched(graph, engine):
    with scratch_index(engine) as (url, connection):
        record = {"title": "Asthma", "tags": ["lungs"], "ssn": "123456", "owner": {"name": "ann"}}
        connection.request("PUT", f"{connection.address.path}/_doc/a?refresh=true", record)
        client = create_app(graph, catalog=url, fields=["title^2", "tag*", "owner"]).test_client()
        for q in ("ssn:123*", "ssn:123456", "ssn:[1 TO 2]", "ssn:>1", "_exists_:ssn", "owner.name:ann"):
            assert found(client, q=q) == [set(), set()]
        for fields in ("ssn", "ssn.keyword", "s*", "*", "*.keyword", "owner.*"):
            assert found(client, q="123456 ann", fields=[fields]) == [set(), set()]
            assert found(client, q="123*", exact_fields=[fields]) == [set(), set()]
        assert found(client, q="asthma -ssn:123*") == found(client, q="asthma -ssn:9*") == [{"a"}, {"a"}]
        assert found(client, q="tags:lungs") == found(client, q="title.keyword:Asthma") == [{"a"}, {"a"}]
        assert found(client, q="lungs", fields=["*"]) == [{"a"}, {"a"}]
        notices = [client.get(f"/expand?q={name}:1&fields=title").json["notice"] for name in ("ssn", "xyz")]
        assert notices == [f"the catalogue has no search field {name!r}" for name in ("ssn", "xyz")]


def test_a_server_s_private_and_draft_records_are_not_shown(graph, engine):
    records = {"open": {"private": False, "state": "active"}, "a": {"private": True}, "b": {"state": "draft"}}
    with scratch_index(engine) as (url, connection):
        for id, marks in records.items():
            connection.request(
                "PUT", f"{connection.address.path}/_doc/{id}?refresh=true", {"title": "Gout"} | marks
            )
        assert found(create_app(graph, catalog=url).test_client(), q="gout") == [{"open"}, {"open"}]


def test_a_server_is_searched_in_the_fields_that_the_graph_was_built_from(foreign):
    graph = tesa.build(foreign["catalog"], abstract_field="about.notes", wordnet=False, vocabulary=False)
    [hit] = (
        create_app(graph, catalog=foreign["catalog"])
        .test_client()
        .get("/search?q=issued")
        .json["plain"]["hits"]
    )
    assert (hit["title"], hit["abstract"]) == ("Parking permits", "Issued each year.")


def test_without_a_catalogue_the_answer_says_so(graph):
    error = create_app(graph).test_client().get("/search?q=a").json["error"]
    assert error["status"] == 404 and "--catalog" in error["message"]


def test_a_stopped_engine_fails_only_the_search(graph, caplog):
    with socket.socket() as stopped:
        stopped.bind(("127.0.0.1", 0))
        url = f"http://ann:hunter2@127.0.0.1:{stopped.getsockname()[1]}/catalog"
        client = create_app(graph, catalog=url).test_client()
        response = client.get("/search?q=asthma")
    assert (response.status_code, response.headers["Retry-After"]) == (503, "5")
    assert "search engine" in response.text and "127.0.0.1" not in response.text
    assert "cannot reach" in caplog.text and "hunter2" not in caplog.text
    assert client.get("/expand?q=asthma").status_code == client.get("/readyz").status_code == 200


def test_searching_resumes_with_the_engine_and_its_words_stay_out_of_the_log(ruled, engine, foreign, caplog):
    with Proxy(engine) as proxy:
        client = create_app(ruled, **foreign | {"catalog": proxy.before(foreign["catalog"])}).test_client()
        proxy.on("_msearch", lambda request: None, times=1)
        proxy.on("_msearch", lambda request: (500, {"error": {"type": "x", "reason": "on parking"}}), times=1)
        assert [client.get("/search?q=parking").status_code for _ in range(3)] == [503, 503, 200]
    assert "parking" not in caplog.text


def test_text_that_is_not_valid_unicode_is_passed_on(ruled, engine, foreign):
    def spoil(body):
        body["responses"][0]["hits"]["hits"][0]["_source"]["name"] = "Parking \ud83d"

    with Proxy(engine) as proxy:
        client = create_app(ruled, **foreign | {"catalog": proxy.before(foreign["catalog"])}).test_client()
        proxy.edit("_msearch", spoil, times=1)
        assert client.get("/search?q=parking").json["plain"]["hits"][0]["title"] == "Parking \ud83d"


def test_hits_can_be_skipped_kept_to_the_new_and_given_whole(client):
    typed, added = client.get("/search?q=heart+attack").json["expanded"]["hits"]
    assert client.get("/search?q=heart+attack&offset=1").json["expanded"] == {"total": 2, "hits": [added]}
    only = client.get("/search?q=heart+attack&only_new=true&whole=true").json["expanded"]
    assert only == {"total": 1, "hits": [added | {"text": added["abstract"], "keywords": []}]}
    assert "text" not in typed
