"""`tesa rewrite` and `POST /rewrite`."""

import json

import pytest
from click.testing import CliRunner

import tesa
from tesa.cli import main
from tesa.service import create_app

BODY = {
    "query": {"multi_match": {"query": "heart attack", "fields": ["title"]}},
    "fields": ["modified"],
    "search_after": [2**70, 0.1, "Sjögren"],
}
BAD_BODIES = [
    (b"", "is not valid JSON"),
    (b'{"size": NaN}', "NaN is not a finite number"),
    (b'{"size": 1e999}', "1e999 is not a finite number"),
    (b'{"query": "\xff"}', "is not valid JSON"),
    (b"[]", "must be a search request"),
    (b"[" * 100_000, "must be at most 200 levels deep"),
]
each_bad_body = pytest.mark.parametrize(("data", "problem"), BAD_BODIES, ids=lambda value: str(value)[:20])


@pytest.fixture(scope="module")
def expected(graph):
    body = tesa.Expander(graph).rewrite(BODY, limit=3)
    assert "myocardial infarction" in str(body)
    return body


@pytest.fixture(scope="module")
def client(graph):
    return create_app(graph).test_client()


@pytest.fixture
def command(graph_file):
    return lambda *words, data=None: CliRunner().invoke(
        main, ["rewrite", "-g", str(graph_file), *words], data
    )


def test_the_command_reads_a_file_or_standard_input(command, expected, tmp_path):
    (file := tmp_path / "request.json").write_text(json.dumps(BODY), "utf-8-sig")
    assert json.loads(command(str(file), "--limit", "3").stdout) == expected
    assert json.loads(command("--limit", "3", data=json.dumps(BODY)).stdout) == expected


@each_bad_body
def test_the_command_says_what_is_wrong_in_one_line(command, data, problem):
    result = command(data=data)
    [line] = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (2, "")
    assert problem in line


def test_the_route_takes_the_request_as_its_body_and_options_in_its_url(client, expected):
    assert client.post("/rewrite?limit=3", json=BODY).json == expected
    assert client.post("/rewrite?fields=name,notes", json=BODY).json == BODY


@each_bad_body
def test_the_route_refuses_a_bad_body(client, data, problem):
    error = client.post("/rewrite", data=data).json["error"]
    assert (error["status"], error["parameter"]) == (400, "body")
    assert problem in error["message"]


@pytest.mark.parametrize("name", ["operator", "limit", "body", "q"])
def test_the_route_names_a_bad_option(client, name):
    error = client.post(f"/rewrite?{name}=and", json=BODY).json["error"]
    assert (error["status"], error["parameter"]) == (400, name)


def test_the_command_and_the_route_explain(command, client, expected):
    answer = client.post("/rewrite?explain=true&limit=3", json=BODY).json
    assert json.loads(command("--explain", "--limit", "3", data=json.dumps(BODY)).stdout) == answer
    [clause] = answer["clauses"]
    assert (answer["body"], clause["path"], clause["reason"]) == (expected, "query", None)
    assert "myocardial infarction" in [term["term"] for term in clause["expansion"]["terms"]]


def test_the_command_and_the_route_take_an_msearch(command, client, expected):
    lines = f"{{}}\n{json.dumps(BODY)}\n"
    answer = client.post("/rewrite?limit=3", data=lines, content_type="application/x-ndjson")
    assert (answer.mimetype, answer.text) == ("application/x-ndjson", command("--limit=3", data=lines).stdout)
    assert list(map(json.loads, answer.text.splitlines())) == [{}, expected]
    refused = client.post("/rewrite", data="{}\n{", content_type="application/x-ndjson")
    assert "line 2" in refused.json["error"]["message"]


def test_the_services_fields_and_mapping_say_what_is_search_text(graph):
    mapping = {"properties": {"name": {"type": "text", "copy_to": "all"}, "all": {"type": "text"}}}
    post = create_app(graph, fields=["name"], mapping=mapping).test_client().post
    assert post("/rewrite", json=BODY).json == BODY
    assert "myocardial" in post("/rewrite", json={"match": {"all": "heart attack"}}).text


def test_the_service_counts_outcomes_and_names_the_graphs_version(graph):
    client = create_app(graph).test_client()
    answers = [client.post("/rewrite", json=body) for body in (BODY, BODY, {"size": 0})]
    answers.append(client.get("/expand?q=flu"))
    assert {each.headers["X-Graph-Version"] for each in answers} == {client.get("/readyz").json["version"]}
    metrics = client.get("/metrics").text
    assert 'tesa_rewrites_total{outcome="widened"} 2' in metrics
    assert 'tesa_rewrites_total{outcome="left_alone"} 1' in metrics


def test_the_log_has_the_search_text_and_no_restriction(graph, caplog):
    caplog.set_level("INFO", "tesa.access")
    must = [{"match": {"name": "zzzz"}}, {"match": {"tenant": "acme"}}]
    client = create_app(graph, fields=["name"], log_queries=True).test_client()
    client.post("/rewrite", json={"query": {"bool": {"must": must}}})
    assert caplog.messages[-1].endswith('{"queries":["zzzz"]}')
