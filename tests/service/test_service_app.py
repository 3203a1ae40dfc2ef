import dataclasses
import json

import pytest

import tesa
from tesa.expander import MAX_QUERY_LENGTH, Options
from tesa.service import create_app
from tesa.service.schema.models import ExpandRequest
from tesa.service.web.parsing import MAX_BODY_BYTES


@pytest.fixture(scope="module")
def client(graph):
    return create_app(graph).test_client()


def refusal(response):
    """The status and the parameter of an error, once its shape is checked."""
    error = response.json["error"]
    assert set(error) == {"status", "message", "parameter"}
    assert error["status"] == response.status_code
    assert error["message"]
    return error["status"], error["parameter"]


def test_health(client):
    assert client.get("/healthz").json == {"status": "ok"}


def test_the_answer_is_the_expansion(client, graph):
    answer = client.get("/expand?q=diabetes").json
    assert answer == tesa.Expander(graph).expand("diabetes").to_dict()
    assert "insulin" in [term["term"] for term in answer["terms"]]


def test_every_option_is_a_parameter():
    options = {field.name for field in dataclasses.fields(Options)}
    assert set(ExpandRequest.model_fields) == {"q", "dialect"} | options


def test_get_and_post_take_the_same_options(client, graph):
    options = {"fields": ["name^2", "notes"], "limit": 1, "min_weight": 0, "operator": "and"}
    expected = tesa.Expander(graph).expand("diabetes diet", **options).to_dict()
    as_lists = {"q": "diabetes diet", **options}
    as_commas = as_lists | {"fields": "name^2, notes"}
    assert client.get("/expand", query_string=as_commas).json == expected
    assert client.post("/expand", json=as_commas).json == expected
    assert client.post("/expand", json=as_lists | {"strength": None}).json == expected


def test_a_body_is_json_whatever_its_content_type(client):
    response = client.post("/expand", data='{"q": "gout"}', content_type="application/x-www-form-urlencoded")
    assert response.json["query"] == "gout"


@pytest.mark.parametrize("query", ["%22heart", "((", "a+AND", "%00", "%FF%FE", "%F0%9F%92%8A", "the"])
def test_odd_text_is_a_query(client, query):
    assert client.get(f"/expand?q={query}").status_code == 200


@pytest.mark.parametrize(
    ("query_string", "parameter"),
    [
        ("", "q"),
        ("q=", "q"),
        ("q=+%1C", "q"),
        ("q=a&q=b", "q"),
        ("q=a&limt=3", "limt"),
        ("q=a&limit=many", "limit"),
        ("q=a&limit=-1", "limit"),
        ("q=a&limit=101", "limit"),
        ("q=a&min_weight=nan", "min_weight"),
        ("q=a&relations=cousin", "relations"),
        ("q=a&fields=", "fields"),
        ("q=a&fields=title^high", "fields"),
        ("q=a&operator=xor", "operator"),
        ("q=a&syntax=sql", "syntax"),
        ("q=a&strength=huge", "strength"),
    ],
)
def test_a_bad_parameter_is_named(client, query_string, parameter):
    assert refusal(client.get(f"/expand?{query_string}")) == (400, parameter)


@pytest.mark.parametrize(
    ("body", "parameter"),
    [
        (b"", None),
        (b"q=diabetes", None),
        (b'["diabetes"]', None),
        (b'{"q": "\xff"}', None),
        (rb'{"q": "\ud800"}', None),
        pytest.param(b"[" * 10_000, None, id="nested"),
        (b"{}", "q"),
        (b'{"q": 5}', "q"),
        (b'{"q": "a", "limit": true}', "limit"),
        (b'{"q": "a", "fields": [1]}', "fields"),
        (b'{"q": "a", "colour": "red"}', "colour"),
    ],
)
def test_a_bad_body_is_refused(client, body, parameter):
    assert refusal(client.post("/expand", data=body)) == (400, parameter)


def test_a_post_does_not_quietly_ignore_its_url(client):
    assert refusal(client.post("/expand?limit=1", json={"q": "diabetes"})) == (400, "limit")


def test_the_longest_query_fits_in_a_body(client):
    assert client.post("/expand", data=json.dumps({"q": "💊" * MAX_QUERY_LENGTH})).status_code == 200
    assert refusal(client.post("/expand", json={"q": "a" * (MAX_QUERY_LENGTH + 1)})) == (400, "q")


def test_the_body_has_a_limit(client):
    body = '{"q": "diabetes"}'.ljust(MAX_BODY_BYTES)
    assert client.post("/expand", data=body).status_code == 200
    assert refusal(client.post("/expand", data=body + " ")) == (413, None)


def test_wrong_routes_and_methods_have_the_same_shape(client):
    assert refusal(client.get("/nowhere")) == (404, None)
    response = client.delete("/expand")
    assert refusal(response) == (405, None)
    assert "POST" in response.headers["Allow"]


def test_a_bug_is_logged_and_not_shown(graph, monkeypatch, caplog):
    def expand(*args, **kwargs):
        raise RuntimeError("private detail")

    monkeypatch.setattr(tesa.Expander, "expand", expand)
    response = create_app(graph).test_client().get("/expand?q=diabetes")
    assert refusal(response) == (500, None)
    assert "private detail" not in response.text
    assert "private detail" in caplog.text
