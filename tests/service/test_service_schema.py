import pytest
import schemathesis
from hypothesis import HealthCheck, given, seed, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tesa.service import create_app

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
EXAMPLES = 25
OPERATIONS = [
    *(
        f"GET /{path}"
        for path in ("related", "path", "groups", "suggest", "info", "healthz", "readyz", "metrics", "rules")
    ),
    *(f"{method} /{path}" for method in ("GET", "POST") for path in ("expand", "search", "reading")),
    "GET /related-searches",
    "POST /expand/batch",
    "POST /rewrite",
    "GET /rules/lines",
    "POST /rules/check",
    "POST /rules/save",
    "POST /preview/expand",
    "POST /preview/search",
]


@pytest.fixture(scope="module")
def schema(graph, corpus_file):
    return schemathesis.openapi.from_wsgi("/openapi.json", create_app(graph, catalog=corpus_file))


def test_the_description_is_valid_and_all_of_it_is_tried(schema):
    schema.validate()
    assert {result.ok().label for result in schema.get_all_operations()} == set(OPERATIONS)


@pytest.mark.parametrize("label", OPERATIONS)
def test_no_input_gives_a_5xx_or_a_reply_outside_the_schema(schema, label):
    method, path = label.split()
    operation = schema[path][method]
    modes = [schemathesis.GenerationMode.POSITIVE]
    if list(operation.iter_parameters()) or operation.body:
        modes.append(schemathesis.GenerationMode.NEGATIVE)
    for mode in modes:

        @seed(7)
        @settings(
            max_examples=EXAMPLES, deadline=None, database=None, suppress_health_check=list(HealthCheck)
        )
        @given(operation.as_strategy(generation_mode=mode))
        def run(case):
            case.call_and_validate(checks=CHECKS)

        run()


@pytest.mark.parametrize(
    ("label", "query"),
    [
        ("/expand", {"q": "diabetes diet"}),
        ("/search", {"q": "heart attack"}),
        ("/related", {"term": "cold"}),
        ("/groups", {"term": "cold"}),
        ("/path", {"from": "metformin", "to": "islet"}),
        ("/suggest", {"q": "diab"}),
        ("/related-searches", {"q": "asthma"}),
    ],
)
def test_full_answers_fit_the_schema(schema, label, query):
    answer = schema[label]["GET"].Case(query=query).call_and_validate(checks=CHECKS).json()
    assert [] not in answer.values()
