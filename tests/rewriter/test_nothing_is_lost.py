"""Whatever a request finds, its rewritten form finds: seeded requests and mappings, on a real server."""

import random
from urllib.error import HTTPError

import health_corpus
import pytest

import tesa

SEEDS = range(3)
REQUESTS = 50

TERMS = [term for topic in health_corpus.TOPICS for part in topic for term in part.split("|")]
ODD_WORDS = ["the", "of", "diabtes", "hart", "infar", "2015", "tumours", "zzzz", "e-mail", "糖尿病", "it's"]
OPERATORS = ["AND", "OR", "NOT", "+", "|", "-insulin", "+cough", "diab*", '"heart attack"', "(cold OR fever)"]
OPERATORS += ["title:cancer", "year:[2012 TO 2016]", "wom?n", "glucos~1", "!salt", "tags:asthma"]
FIELDS = ["title", "title^3", "title.*", "abstract", "abstract^0.5", "tags", "tags^2", "year", "absent", "*"]
ANALYSIS = {
    "filter": {
        "start": {"type": "edge_ngram", "min_gram": 2, "max_gram": 12},
        "same": {"type": "synonym_graph", "synonyms": ["heart attack, coronary artery", "cold, fever"]},
    },
    "analyzer": {
        "start": {"tokenizer": "standard", "filter": ["lowercase", "start"]},
        "same": {"tokenizer": "standard", "filter": ["lowercase", "same"]},
    },
}
# No field has both synonyms of several words and no positions: the server fails any phrase on such a field.
TEXTS = [
    {},
    {"analyzer": "english"},
    {"analyzer": "whitespace"},
    {"analyzer": "stop", "index_options": "freqs"},
    {"analyzer": "start", "search_analyzer": "standard"},
    {"analyzer": "standard", "search_analyzer": "same"},
]


def mapping(chance):
    def text():
        return {"type": "text"} | chance.choice(TEXTS)

    return {
        "title": text() | {"fields": {"other": text(), "raw": {"type": "keyword"}}},
        "abstract": text(),
        "tags": chance.choice([{"type": "keyword"}, text()]),
        "year": {"type": "integer"},
        "files": {"type": "nested", "properties": {"name": text()}},
    }


def records(chance):
    for record in health_corpus.records(each=3):
        files = [{"name": chance.choice(TERMS)} for _ in range(2)]
        more = {"tags": chance.sample(TERMS, 2), "year": chance.randint(2010, 2020), "files": files}
        yield {"title": record["title"], "abstract": record["abstract"]} | more


def some(chance, **choices):
    return {name: chance.choice(values) for name, values in choices.items() if chance.random() < 0.25}


def text_clause(chance, fields):
    kind = chance.choice(["match", "multi_match", "combined_fields", "query_string", "simple_query_string"])
    has_syntax = kind.endswith("string")
    pools = [TERMS, TERMS, TERMS, ODD_WORDS, OPERATORS if has_syntax else TERMS]
    words = " ".join(chance.choice(chance.choice(pools)) for _ in range(chance.choice([1, 1, 2, 3, 4, 12])))
    parameters = {"query": words} | some(
        chance, minimum_should_match=[2, -1, "75%", "2<-25%"], boost=[0.2, 4]
    )
    parameters |= some(chance, **{"default_operator" if has_syntax else "operator": ["and", "OR"]})
    if kind == "combined_fields":
        return {kind: parameters | {"fields": ["abstract^2"]}}
    parameters |= {"lenient": True} | some(chance, analyzer=["english", "keyword", "standard"], _name=["box"])
    if not has_syntax:
        parameters |= some(chance, fuzziness=["AUTO"], zero_terms_query=["all"])
    if kind == "match":
        return {kind: {chance.choice(fields).partition("^")[0]: parameters}}
    if kind == "multi_match":
        types = ["most_fields", "cross_fields", "phrase", "bool_prefix"]
        parameters |= some(chance, type=types, tie_breaker=[0.3])
    return {kind: parameters | {"fields": chance.sample(fields, chance.randint(0, min(len(fields), 3)))}}


def query(chance, depth, fields=FIELDS):
    def inner():
        return query(chance, depth - 1, fields)

    compounds = [
        lambda: {"bool": {"must": inner(), "should": [inner()], "filter": {"range": {"year": {"gt": 2011}}}}},
        lambda: {
            "bool": {"should": [inner(), inner(), inner()], "minimum_should_match": chance.randint(1, 2)}
        },
        lambda: {"bool": {"must": inner(), "must_not": inner()}},
        lambda: {"bool": {"filter": inner(), "should": inner()}},
        lambda: {"dis_max": {"queries": [inner(), inner()]}},
        lambda: {"function_score": {"query": inner(), "weight": 2} | some(chance, min_score=[4])},
        lambda: {"script_score": {"query": inner(), "script": {"source": "_score + doc['year'].size()"}}},
        lambda: {"boosting": {"positive": inner(), "negative": inner(), "negative_boost": 0.5}},
        lambda: {"nested": {"path": "files", "query": query(chance, 0, ["files.name"])}},
    ]
    return chance.choice(compounds)() if depth and chance.random() < 0.7 else text_clause(chance, fields)


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_a_request_finds_its_rewritten_form_finds(portal_of, graph, seed):
    chance, expander = random.Random(seed), tesa.Expander(graph)
    settings = some(chance, query=[{"default_field": ["title", "tags"]}])
    portal = portal_of(records(chance), mapping(chance), analysis=ANALYSIS, **settings)
    wider = 0
    for _ in range(REQUESTS):
        body = {"query": query(chance, 2), "_source": False}
        body |= some(chance, min_score=[2], highlight=[{"fields": {"title": {}}}], sort=[["year"]])
        options = some(chance, match=["synonyms", "any"], strength=["broad"])
        try:
            before = portal.ids(body)
        except HTTPError:  # the engine refuses the generated request itself
            continue
        try:
            after = portal.ids(expander.rewrite(body, **options))
        except HTTPError as error:
            pytest.fail(f"{body}: {error.read()[:500]}")
        assert before <= after, body
        wider += before < after
    assert wider >= REQUESTS // 5
