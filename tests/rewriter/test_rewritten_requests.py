"""Which parts of a request are widened, and which stay as they are."""

import copy
import json
from datetime import date

import pytest

import tesa
from tesa.rewriter.searches import MOST_SEARCHES

SYNONYM = "myocardial infarction"
MATCH = {"match": {"title": "heart attack"}}
STANDARD = {"standard": {"query": MATCH, "filter": MATCH}}
KNN = {"knn": {"field": "vector", "query_vector": [1.5], "k": 3, "filter": MATCH}}


def text(query, kind="multi_match", **parameters):
    return {kind: {"query": query, "fields": ["title^2", "notes"], **parameters}}


def times_added(body):
    return str(body).count(f"'_name': '{SYNONYM}")


def wrapped(query, times):
    return wrapped({"bool": {"must": query}}, times - 1) if times else query


def parts(value):
    yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from parts(inner)


def added_to(body):
    """The fields of each query for the synonym."""
    return [each["fields"] for each in parts(body) if isinstance(each, dict) and each.get("query") == SYNONYM]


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
        {"query": {"nested": {"path": "files", "query": wrapped(MATCH, 10), "score_mode": "max"}}},
        {"query": {"hybrid": {"queries": [MATCH, {"neural": {"vector": {"query_text": "heart attack"}}}]}}},
        {"query": {"pinned": {"ids": ["3"], "organic": MATCH}}},
        {
            "query": {
                "rule": {"organic": MATCH, "ruleset_ids": ["a"], "match_criteria": {"q": "heart attack"}}
            }
        },
        {"query": {"rrf": {"retrievers": [STANDARD, KNN]}}},
        {"sub_searches": [{"query": MATCH}, {"query": KNN}], "rank": {"rrf": {}}},
        MATCH,
        {"index": "portal", "body": {"query": MATCH, "size": 3}},
        {"index": "portal", "query": MATCH},
        [{"index": "portal"}, {"query": MATCH}, {}, {"size": 0}],
        {"searches": [{}, {"query": MATCH}]},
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
    assert times_added(after) == 1
    assert expander.rewrite(after) == after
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
        *(
            text(f"heart attack {rest}", "query_string")
            for rest in ("!rural", "&& rural", "rural~1", "rural^2", "/rur.l/", "-2020", "AND a OR b", "\\-a")
        ),
        {"match_bool_prefix": {"title": "heart attack"}},
        {"match": {"title.english": "heart attack"}},
        text("heart attack", fields=["*.analyzed"]),
        text("heart attack", fields=["title", *(f"field{n}" for n in range(100))]),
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
        {"match": {"owner": "heart attack"}},
        {"match": {"title.autocomplete": "heart attack"}},
        {"match": {"title": {"query": "heart attack", "analyzer": "keyword"}}},
        {"script_score": {"query": MATCH, "script": {"source": "1 / _score"}, "min_score": 1}},
        text("heart attack", fields=[None]),
        *(text(words) for words in ("", "zzzz", "heart attack \ud800", "heart attack " * 700)),
        *(
            text(words, "query_string")
            for words in (
                '"heart attack"',
                "NOT (heart attack)",
                "owner:(heart attack)",
                "(heart attack",
                "a)",
            )
        ),
        text("heart attack state:TX", "query_string", minimum_should_match=2),
        text("heart attack -rural", "simple_query_string"),
        text("heart attack -rural", "simple_query_string", flags="OR|AND"),
        wrapped(MATCH, 28),
    ],
    ids=lambda query: ascii(query)[:100],
)
def test_what_cannot_be_widened_safely_stays(expander, query):
    body = {"query": query, "highlight": {"fields": {"title": {}}}}
    report = expander.explain(body)
    assert report.body == body
    assert all(clause.reason and not clause.expansion for clause in report.clauses)


def test_the_search_fields_are_the_calls_or_else_the_expanders(small_graph):
    query = {"query": text("heart attack", fields=["tit*", "name^3", "notes", "owner"])}
    named = tesa.Expander(small_graph, fields=["name", "notes"])
    assert added_to(tesa.Expander(small_graph).rewrite(query)) == [["title"]]
    assert added_to(named.rewrite(query)) == [["name^3", "notes"]]
    assert added_to(named.rewrite(query, fields=["notes"])) == [["notes"]]
    assert added_to(named.rewrite({"query_string": {"query": "heart attack"}})) == [["name", "notes"]]


def test_a_text_that_is_repeated_in_alternatives_gets_its_additions_once(expander):
    def on(field, **parameters):
        return {"match": {field: {"query": "heart attack", **parameters}}}

    titles = {"dis_max": {"queries": [on("title", boost=5), on("title", fuzziness=1)], "boost": 2}}
    should = [
        titles,
        on("abstract"),
        on("title", operator="and"),
        {"match_phrase": {"title": "heart attack"}},
    ]
    for query in (
        {"bool": {"should": should}},
        {"bool": {"should": should, "filter": {"term": {"a": 1}}, "minimum_should_match": 1}},
        {"bool": {"must": {"bool": {"should": should}}, "should": on("title", boost=9)}},
    ):
        report = expander.explain({"query": query})
        assert added_to(report.body) == [["title^10", "abstract"]]
        assert [clause.reason for clause in report.clauses if clause.reason] == ["it asks for a phrase"]


def test_explain_gives_each_text_clause_with_its_expansion_or_the_reason(expander):
    must = [MATCH, {"match": {"owner": "smyth"}}, {"match": {"title": "zzzz"}}]
    body = {"query": {"bool": {"must": must, "filter": MATCH}}, "post_filter": MATCH}
    report = expander.explain(body)
    assert (report.body, report.notice) == (expander.rewrite(body), None)
    assert [(clause.path, clause.text, clause.reason) for clause in report.clauses] == [
        ("query.bool.must[0]", "heart attack", None),
        ("query.bool.must[1]", "smyth", "it is on no search field"),
        ("query.bool.must[2]", "zzzz", "the graph has nothing to add to it"),
        ("query.bool.filter", "heart attack", "it is under filter"),
        ("post_filter", "heart attack", "it is under post_filter"),
    ]
    assert [addition.term for addition in report.clauses[0].expansion.terms] == [SYNONYM, "troponin"]


def test_explain_says_that_a_named_field_beside_plain_text_is_a_restriction(expander):
    report = expander.explain(text("title:(heart attack) AND overdose AND state:TX", "query_string"))
    widened, left = report.clauses
    assert (widened.expansion.query, times_added(report.body)) == ("overdose", 0)
    assert left[1:] == ("title:(heart attack)", None, "beside plain text, a named field is a restriction")
    [alone] = expander.explain(text("title:(heart attack)", "query_string")).clauses
    assert alone.expansion


def test_a_request_with_no_clause_on_a_search_field_is_noticed_once(small_graph, caplog):
    expander, body = tesa.Expander(small_graph), text("heart attack", fields=["name^2", "notes"])
    notices = {expander.explain(body).notice for _ in range(3)}
    assert list(notices) == caplog.messages
    assert "fields=['name', 'notes']" in caplog.text


def test_the_lines_of_an_msearch_come_back_as_lines(expander):
    lines = f'{{"index": "a"}}\n{json.dumps({"query": MATCH})}\n\n{{"size": 0}}\n'
    expected = [{"index": "a"}, expander.rewrite({"query": MATCH}), {}, {"size": 0}]
    for body in (lines, lines.encode()):
        answer = expander.rewrite(body)
        assert answer[-1:] == body[-1:]
        assert expander.rewrite({"index": "a", "body": body}) == {"index": "a", "body": answer}
        assert list(map(json.loads, answer.splitlines())) == expected


def test_other_options_reach_the_expansion(expander):
    assert "troponin" in str(expander.rewrite({"query": MATCH}))
    assert "troponin" not in str(expander.rewrite({"query": MATCH}, strength="synonyms"))


def test_a_body_with_too_much_to_read_is_left_alone(expander):
    body = text("heart attack", fields=["title", *(f"*{n}*" for n in range(1000))])
    assert [clause.reason for clause in expander.explain(body).clauses] == [
        "the body has too many text clauses, fields or characters"
    ]


def test_beside_an_unknown_number_of_fields_the_best_term_is_still_added(small_graph):
    body = {"query_string": {"query": "rural heart attack deaths in 2020", "default_operator": "and"}}
    [clause] = tesa.Expander(small_graph, fields=list("abcdef")).explain(body).clauses
    assert ([addition.term for addition in clause.expansion.terms], clause.expansion.truncated) == (
        [SYNONYM],
        True,
    )


def test_only_so_many_searches_of_a_request_are_widened(expander):
    clauses = [text(f"heart attack {n}") for n in range(60)]
    report = expander.explain({"query": {"bool": {"should": clauses}}})
    assert sum(clause.reason is None for clause in report.clauses) == MOST_SEARCHES


@pytest.mark.parametrize(
    "body",
    [
        {"query": {"hybrid": {"queries": [MATCH, KNN]}}},
        {"retriever": {"rrf": {"retrievers": [STANDARD, KNN]}}},
    ],
)
def test_a_highlight_query_is_an_ordinary_query(expander, body):
    marking = expander.rewrite(body | {"highlight": {}}, match="synonyms")["highlight"]["highlight_query"]
    assert list(marking) == ["bool"]
    assert SYNONYM in str(marking)
    assert "troponin" not in str(marking)


@pytest.mark.parametrize(
    ("body", "options", "message"),
    [
        ("heart attack", {}, "body: is not valid JSON"),
        (["heart attack"], {}, "body: must be a search request"),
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
    own, *_ = (each for each in parts(after) if each == body["query"])
    own["multi_match"]["fields"].clear()
    assert json.dumps(body) == before
