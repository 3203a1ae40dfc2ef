import logging

import flask
import pytest

import tesa
from tesa.service import create_app, create_blueprint
from tesa.service.schema import models

KEY = "a-test-key"
SITE = "https://data.example.org"


@pytest.fixture(scope="module")
def client(graph):
    return create_app(graph).test_client()


@pytest.fixture(scope="module")
def guarded(graph):
    return create_app(graph, api_key=KEY, cors_origins=[SITE + "/"]).test_client()


def dicts(items):
    return [item._asdict() for item in items]


def test_a_batch_is_its_queries_in_order(client):
    expected = [client.get(f"/expand?q={query}&limit=2").json for query in ("diabetes", "asthma")]
    answer = client.post("/expand/batch", json={"queries": ["diabetes", "asthma"], "limit": 2}).json
    assert answer == {"expansions": expected}


@pytest.mark.parametrize(
    "queries", [["a"] * (models.MAX_BATCH + 1), ["a" * 8000] * 3, ["a", " "], ["a", 1], "a", ["a" * 8001]]
)
def test_a_bad_batch_is_refused(client, queries):
    error = client.post("/expand/batch", json={"queries": queries}).json["error"]
    assert (error["status"], error["parameter"]) == (400, "queries")


def test_the_graph_answers_as_it_does_in_python(client, graph):
    related = graph.related("insulin", 3, relations=["related"], min_weight=0.05)
    answer = client.get("/related?term=insulin&limit=3&relations=related&min_weight=0.05").json
    assert related and answer == {"term": "insulin", "related": dicts(related)}
    path = graph.path("metformin", "islet")
    assert path and client.get("/path?from=metformin&to=islet").json == {"path": dicts(path)}
    groups = [{"label": label, "terms": dicts(edges)} for label, edges in graph.groups("cold")]
    assert groups and client.get("/groups?term=cold").json == {"term": "cold", "groups": groups}
    assert client.get("/info").json == graph.info() | {"search": False, "catalog_name": None, "live": False}


@pytest.mark.parametrize(
    ("start", "term"),
    [
        ("diab", "diabetes mellitus"),
        ("Diabetes m", "diabetes mellitus"),
        ("hi", "HIV"),
        ("metastasi", "metastasis"),
    ],
)
def test_a_term_is_completed(client, start, term):
    suggestions = client.get("/suggest", query_string={"q": start}).json["suggestions"]
    assert term in [found["term"] for found in suggestions]


def test_a_whole_term_comes_first_and_then_the_most_frequent(graph):
    assert graph.suggest("heart")[0].term == "heart"
    frequencies = [found.document_frequency for found in graph.suggest("ch", 4)]
    assert len(frequencies) == 4 and frequencies == sorted(frequencies, reverse=True)


@pytest.mark.parametrize(
    "target",
    ["/related?term=zzz", "/groups?term=zzz", "/path?from=zzz&to=insulin", "/suggest?q=zzz", "/suggest?q="],
)
def test_an_unknown_term_gives_an_empty_list(client, target):
    assert [] in client.get(target).json.values()


@pytest.mark.parametrize(
    ("target", "parameter"),
    [
        ("/related?term=a&limit=101", "limit"),
        ("/related?term=a&relations=cousin", "relations"),
        ("/groups?term=" + "a" * 201, "term"),
        ("/path?to=a", "from"),
        ("/suggest", "q"),
        ("/search?q=a&size=51", "size"),
        ("/search?q=a&index=other", "index"),
    ],
)
def test_a_bad_parameter_is_named(client, target, parameter):
    error = client.get(target).json["error"]
    assert (error["status"], error["parameter"]) == (400, parameter)


def test_an_etag_holds_until_the_rules_change(client, graph_file, tmp_path):
    tag = client.get("/expand?q=insulin").headers["ETag"]
    assert client.get("/expand?q=insulin", headers={"If-None-Match": f"W/{tag}"}).status_code == 304
    (rules := tmp_path / "rules.txt").write_text("block: glucose\n")
    for ruling, status in [(None, 304), (rules, 200)]:
        other = create_app(tesa.load(graph_file, rules=ruling)).test_client()
        assert other.get("/expand?q=insulin", headers={"If-None-Match": tag}).status_code == status


def test_live_answers_have_no_etag(graph, corpus_file, tmp_path):
    tesa.write_index(corpus_file, tmp_path / "index")
    client = create_app(graph, index=tmp_path / "index").test_client()
    assert client.get("/info").json["live"]
    assert "ETag" not in client.get("/expand?q=insulin").headers


def test_the_key_guards_all_but_the_health_checks_and_the_page(guarded):
    rules = guarded.application.url_map.iter_rules()
    paths = {
        rule.rule.replace("<path:name>", "index.html"): min(rule.methods - {"OPTIONS"}) for rule in rules
    }
    open_paths = {
        path
        for path, method in paths.items()
        if guarded.open(path, method=method, buffered=True).status_code != 401
    }
    assert open_paths == {"/", "/static/index.html", "/healthz", "/readyz"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"X-API-Key": KEY}, 200),
        ({"Authorization": f"bearer {KEY}"}, 200),
        ({"Authorization": f"Basic {KEY}"}, 401),
        ({"X-API-Key": KEY[:-1]}, 401),
        ({"X-API-Key": "clé"}, 401),
    ],
)
def test_the_key_comes_in_either_header(guarded, headers, status):
    assert guarded.get("/info", headers=headers).status_code == status


@pytest.mark.parametrize(
    "options", [{"api_key": ""}, {"cors_origins": ["example.org"]}, {"title_field": "name"}]
)
def test_a_bad_setting_stops_the_start(graph, options):
    with pytest.raises(tesa.OptionError):
        create_app(graph, **options)


def test_only_listed_origins_may_read(client, guarded):
    preflight = guarded.options("/expand", headers={"Origin": SITE})
    assert preflight.status_code == 204
    assert "X-API-Key" in preflight.headers["Access-Control-Allow-Headers"]
    refused = guarded.get("/expand?q=a", headers={"Origin": SITE})
    assert (refused.headers["Access-Control-Allow-Origin"], refused.headers["Vary"]) == (SITE, "Origin")
    assert (
        "Access-Control-Allow-Origin" not in guarded.get("/healthz", headers={"Origin": SITE + ".uk"}).headers
    )
    assert "Access-Control-Allow-Origin" not in client.get("/healthz", headers={"Origin": SITE}).headers


def test_the_page_may_load_only_its_own_files(client):
    assert "default-src 'self'" in client.get("/", buffered=True).headers["Content-Security-Policy"]
    for name in ("../app.py", "%00", "a" * 300):
        assert client.get(f"/static/{name}").json["error"]["status"] == 404


@pytest.mark.parametrize("log_queries", [False, True])
def test_logs_hold_queries_only_on_request(graph, caplog, log_queries):
    caplog.set_level(logging.INFO, "tesa.access")
    client = create_app(graph, api_key=KEY, log_queries=log_queries).test_client()
    client.get("/expand?q=rickets", headers={"X-API-Key": KEY})
    client.get(f"/expand?q=a&key={KEY}", headers={"X-API-Key": KEY})
    assert "GET /expand 200" in caplog.text
    assert ("rickets" in caplog.text) == log_queries
    assert KEY not in caplog.text


def test_a_blueprint_leaves_its_host_alone(graph):
    app = flask.Flask("host")
    app.add_url_rule("/", "home", lambda: "home")
    app.register_blueprint(create_blueprint(graph, api_key=KEY, fields=["name"]), url_prefix="/tesa")
    client, key = app.test_client(), {"X-API-Key": KEY}
    assert client.get("/").text == "home"
    assert client.get("/missing").mimetype == "text/html"
    expected = tesa.Expander(graph, fields=["name"]).expand("asthma").to_dict()
    assert client.get("/tesa/expand?q=asthma", headers=key).json == expected
    assert client.get("/tesa/expand", headers=key).json["error"]["parameter"] == "q"
    assert client.get("/tesa/openapi.json", headers=key).json["servers"] == [{"url": "/tesa"}]


@pytest.mark.parametrize("dialect", ["elasticsearch", "lucene", "solr"])
def test_a_dialect_leaves_out_the_others(client, dialect):
    whole = client.get("/expand?q=diabetes").json
    others = {"elasticsearch", "lucene", "solr"} - {dialect}
    expected = {name: value for name, value in whole.items() if name not in others}
    assert len(expected) == len(whole) - 2
    assert client.get(f"/expand?q=diabetes&dialect={dialect}").json == expected
    assert client.post("/expand", json={"q": "diabetes", "dialect": dialect}).json == expected
    batch = client.post("/expand/batch", json={"queries": ["diabetes"], "dialect": dialect}).json
    assert batch == {"expansions": [expected]}


def test_an_unknown_dialect_is_refused_with_the_choices(client, graph):
    error = client.post("/expand/batch", json={"queries": [], "dialect": "sql"}).json["error"]
    assert error["parameter"] == "dialect" and "elasticsearch, lucene, solr" in error["message"]
    with pytest.raises(tesa.TesaError, match="elasticsearch, lucene, solr"):
        tesa.Expander(graph).expand("diabetes").to_dict("sql")
