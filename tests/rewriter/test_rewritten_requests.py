"""Which parts of a request are widened, and which stay as they are."""

import copy
import json
from datetime import date

import pytest

import tesa
from tesa.query.budget import CLAUSE_BUDGET
from tesa.rewriter.limits import clause_count
from tesa.rewriter.request import MOST_CLAUSES

SYNONYM = "myocardial infarction"
MATCH = {"match": {"title": "heart attack"}}
STANDARD = {"standard": {"query": MATCH, "filter": MATCH}}
KNN = {"knn": {"field": "vector", "query_vector": [1.5], "k": 3, "filter": MATCH}}


def text(query, kind="multi_match", **parameters):
    return {kind: {"query": query, "fields": ["title^2", "notes"], **parameters}}


def wrapped(query, times):
    return wrapped({"bool": {"must": query}}, times - 1) if times else query


def restored(value, widened):
    """With each widened `MATCH` put back."""
    if isinstance(value, dict):
        return MATCH if value == widened else {key: restored(inner, widened) for key, inner in value.items()}
    return [restored(inner, widened) for inner in value] if isinstance(value, list) else value


@pytest.mark.parametrize(
    "body",
    [
        {"query": {"bool": {"must": MATCH, "filter": [MATCH], "must_not": MATCH}}},
        {"query": {"bool": {"should": [{"term": {"a": 1}}, MATCH], "minimum_should_match": 2}}},
        {"query": {"dis_max": {"queries": [MATCH], "tie_breaker": 0.3}}},
        {"query": {"function_score": {"query": MATCH, "functions": [{"filter": MATCH, "weight": 2}]}}},
        {"query": {"script_score": {"query": MATCH, "script": {"source": "_score"}}}},
        {"query": {"boosting": {"positive": MATCH, "negative": MATCH, "negative_boost": 0.5}}},
        {"query": {"nested": {"path": "files", "query": wrapped(MATCH, 10)}}},
        {"query": {"hybrid": {"queries": [MATCH, {"neural": {"vector": {"query_text": "heart attack"}}}]}}},
        {"retriever": STANDARD},
        {"retriever": {"rrf": {"retrievers": [STANDARD, KNN], "filter": MATCH}}},
        {"retriever": {"linear": {"retrievers": [{"retriever": STANDARD, "weight": 2}, {"retriever": KNN}]}}},
        {"retriever": {"text_similarity_reranker": {"retriever": {"rrf": {"retrievers": [STANDARD]}}}}},
        {
            "query": MATCH,
            "post_filter": MATCH,
            "aggs": {"some": {"filter": MATCH}},
            "rescore": {"query": {"rescore_query": MATCH}},
            "sort": [{"modified": "desc"}],
            "search_after": [date(2020, 1, 1), 2**70],
            "from": 20,
            "unknown": {"query": MATCH},
        },
    ],
)
def test_the_scoring_clause_is_widened_and_nothing_else_changes(expander, body):
    before = copy.deepcopy(body)
    after = expander.rewrite(body)
    assert body == before
    assert str(after).count(f"'{SYNONYM}'") == 1
    assert restored(after, expander.rewrite({"query": MATCH})["query"]) == body


@pytest.mark.parametrize(
    "query",
    [
        {"match": {"title": {"query": "heart attack", "operator": "AND"}}},
        *(text("heart attack", type=kind) for kind in ("best_fields", "cross_fields", "bool_prefix")),
        text("heart attack", "combined_fields"),
        text("heart attack?", "query_string"),
        text('(heart attack OR "chest pain") AND state:TX -rural', "query_string"),
        text("heart attack~ [", "query_string", escape=True),
        text("heart attack + (rural | urban)", "simple_query_string"),
        text("NOT a heart attack: 1/2", "simple_query_string"),
        text("heart attack |", "simple_query_string", flags="NONE"),
    ],
    ids=str,
)
def test_each_kind_of_text_clause_is_widened(expander, query):
    assert SYNONYM in str(expander.rewrite({"query": query}))


@pytest.mark.parametrize(
    "query",
    [
        {"constant_score": {"filter": MATCH}},
        {"has_child": {"type": "file", "query": MATCH}},
        {"match_phrase": {"title": "heart attack"}},
        {"match": {"tags.keyword": "heart attack"}},
        {"match": {"year": 2020}},
        {"match": {"title": "heart attack", "notes": "two fields"}},
        {"match": None},
        {"bool": {"must": [None, "heart attack"]}},
        {"nested": {"inner_hits": {"highlight": {}}}},
        text("heart attack", type="phrase"),
        text("heart attack", type="phrase_prefix"),
        text("heart attack", operator="xor"),
        text("heart attack", minimum_should_match="most"),
        text("heart attack", fields=[f"field{n}" for n in range(33)]),
        text("heart attack", fields=[None]),
        *(text(words) for words in ("", "zzzz", "heart attack \ud800", "heart attack " * 700)),
        *(
            text(f"heart attack {rest}", "query_string")
            for rest in ("!rural", "&& rural", "rural~1", "rural^2", "/rur.l/", "-2020", "AND a OR b", "\\-a")
        ),
        text('heart attack "rural"', "query_string", quote_field_suffix=".exact"),
        text("heart attack + rural | urban", "simple_query_string"),
        text("heart attack -rural", "simple_query_string", flags="OR|AND"),
        wrapped(MATCH, 28),
    ],
    ids=lambda query: ascii(query)[:100],
)
def test_what_cannot_be_widened_safely_stays(expander, query):
    body = {"query": query, "highlight": {"fields": {"title": {}}}}
    assert expander.rewrite(body) == body


def test_the_expansion_has_the_clauses_fields_operator_and_minimum(expander):
    for settings in ({"operator": "and"}, {"minimum_should_match": "2<75%"}):
        words = "rural heart attack deaths"
        expansion, kept = expander.rewrite({"query": text(words, **settings)})["query"]["bool"]["should"]
        assert expansion == expander.expand(words, fields="title^2,notes", **settings).to_elasticsearch()
        assert kept == text(words, boost=0.01, **settings)


def test_fields_limit_the_clauses_and_are_the_default(expander):
    status, anywhere = {"match": {"status": "heart attack"}}, {"query_string": {"query": "heart attack"}}
    body = {"query": {"bool": {"must": [status, anywhere, text("heart attack", fields=["tit*"])]}}}
    first, second, third = expander.rewrite(body, fields=["title^3"])["query"]["bool"]["must"]
    assert first == status
    assert "title^3" in str(second)
    assert SYNONYM in str(third)


def test_other_options_reach_the_expansion(expander):
    assert "troponin" in str(expander.rewrite({"query": MATCH}))
    assert "troponin" not in str(expander.rewrite({"query": MATCH}, strength="synonyms"))


def test_many_clauses_share_the_limit(expander):
    clauses = [text("heart attack", fields=["a", "b", "c"])] * 60
    query = expander.rewrite({"query": {"bool": {"should": clauses}}})["query"]
    assert clause_count(query) <= CLAUSE_BUDGET
    assert sum(clause != clauses[0] for clause in query["bool"]["should"]) == MOST_CLAUSES


def test_a_callers_highlight_query_stays(expander):
    highlight = {"fields": {"title": {}}, "highlight_query": MATCH}
    assert expander.rewrite({"query": MATCH, "highlight": highlight})["highlight"] == highlight


@pytest.mark.parametrize(
    "body",
    [
        {"query": {"hybrid": {"queries": [MATCH, KNN]}}},
        {"retriever": {"rrf": {"retrievers": [STANDARD, KNN]}}},
    ],
)
def test_a_highlight_query_is_an_ordinary_query(expander, body):
    marking = expander.rewrite(body | {"highlight": {}})["highlight"]["highlight_query"]
    assert list(marking) == ["bool"]
    assert SYNONYM in str(marking)
    assert "troponin" not in str(marking)


@pytest.mark.parametrize(
    ("body", "options", "message"),
    [
        ("heart attack", {}, "body: must be a search request"),
        ({"query": wrapped(MATCH, 100)}, {}, "body: must be at most 200 levels deep"),
        ({}, {"operator": "and"}, "operator: is taken from each text clause"),
        ({}, {"match": "all"}, "match: must be one of"),
    ],
)
def test_a_bad_body_or_option_is_refused(expander, body, options, message):
    with pytest.raises(tesa.OptionError, match=message):
        expander.rewrite(body, **options)


def test_the_answer_shares_nothing_with_the_request(expander):
    body = {"query": text("heart attack"), "sort": ["_score"]}
    before, after = json.dumps(body), expander.rewrite(body)
    after["sort"].clear()
    after["query"]["bool"]["should"][1]["multi_match"]["fields"].clear()
    assert json.dumps(body) == before
