"""Queries on the mappings that portals have: tags, numbers, stemmed and exact text, and many fields."""

import uuid

import networkx as nx
import pytest
from engine_http import call, delete_indexes
from hypothesis import given, settings
from hypothesis import strategies as st

import tesa

FIELDS = ["title", "tags", "labels"]
MAPPING = {
    "title": {"type": "text", "analyzer": "english", "fields": {"exact": {"type": "text"}}},
    "tags": {"type": "keyword"},
    "labels": {"type": "keyword", "normalizer": "lowercase"},
    "year": {"type": "integer"},
    "@updated": {"type": "date"},
}
TAGS = ["all causes", "health equity", "Heart Attack", "type 2 diabetes", "of the", "covid-19 (sars-cov-2)"]
RECORDS = {
    **{tag: {"tags": [tag, "other"]} for tag in TAGS},
    **{f"label {tag}": {"labels": tag.upper()} for tag in TAGS},
    "words": {"title": "Equity in health"},
    "word": {"title": "Health spending and its causes"},
    "doi": {"title": "Hospital beds, doi:10.1234/beds.77"},
    "sexes": {"title": "The male:female ratio"},
    "2009": {"title": "Stroke in the year 2010", "year": 2009, "@updated": "2019-05-01"},
    "2010": {"title": "Stroke in women", "year": 2010, "@updated": "2021-05-01"},
    "2020": {"title": "A woman's stroke", "year": 2020},
    "diabetes": {"title": "Diabetes", "year": 2015},
    "vaccination": {"title": "Vaccination"},
}


@pytest.fixture(scope="module")
def index_of(engine):
    """Gives a function that searches a new index, for the ids of the hits in order."""
    prefix = f"tesa-test-{uuid.uuid4().hex}"

    def make(records, mapping):
        url = f"{engine}/{prefix}-{uuid.uuid4().hex}"
        call("PUT", url, {"mappings": {"properties": mapping}})
        for n, record in enumerate(records.values()):
            call("PUT", f"{url}/_doc/{n}", record)
        call("POST", f"{url}/_refresh")

        def search(query):
            answer = call("POST", f"{url}/_search", {"query": query, "size": 100})
            return [list(records)[int(hit["_id"])] for hit in answer["hits"]["hits"]]

        return search

    yield make
    delete_indexes(engine, prefix)


@pytest.fixture(scope="module")
def search(index_of):
    return index_of(RECORDS, MAPPING)


def query_string(text, fields=FIELDS):
    return {"query_string": {"query": text, "fields": fields, "lenient": True}}


@pytest.fixture(scope="module")
def found(search, expand):
    """The hits, which are the same through the DSL and through Lucene's syntax."""

    def ids(query, **options):
        expansion = expand(query, fields=FIELDS, **options)
        hits = set(search(expansion.to_elasticsearch()))
        assert set(search(query_string(expansion.to_lucene()))) == hits
        return hits

    return ids


@pytest.mark.parametrize("tag", TAGS)
@pytest.mark.parametrize("options", [{}, {"operator": "and"}, {"minimum_should_match": "100%"}], ids=str)
def test_tags_lose_no_hit_of_the_plain_query(search, found, tag, options):
    plain = set(search({"multi_match": {"query": tag, "fields": FIELDS, **options}}))
    assert {tag, f"label {tag}"} <= plain <= found(tag, **options)


def test_a_tag_meets_only_the_requirement_that_it_spells(found):
    assert found("health equity", operator="and") == {"health equity", "label health equity", "words"}
    assert found("health equity AND tags:other") == {"health equity"}
    assert found("health equity -tags:other", operator="and") == {"label health equity", "words"}


def test_a_tag_outranks_a_title_with_one_of_its_words(search, expand):
    ranked = search(expand("all causes", fields=["title", "tags^3"]).to_elasticsearch())
    assert ranked.index("all causes") < ranked.index("word")


@pytest.mark.parametrize("operator", ["or", "and"])
def test_a_colon_after_no_field_is_text(found, operator):
    assert found("doi:10.1234/beds.77", operator=operator) == {"doi"}
    assert found("male:female", operator=operator) == {"sexes"}
    assert found("ratio -male:female", operator=operator) == set()


@pytest.mark.parametrize(
    "query",
    [
        *("year:2010", "year:*", "_exists_:year", "*:*", "*:* -stroke", "wom?n", "title:w?m*n"),
        *("stroke AND year:[2010 TO 2020]", "year:{2010 TO *]", "stroke -year:[2010 TO 2020}"),
        *("year:>2010", "year:<=2010", "year:(>=2010 AND <2020)", "year:([* TO 2009] OR [2020 TO *])"),
        *("@updated:[2020-01-01 TO now/d]", 'tags:["health a" TO "health z"]', "*:* AND year:2015"),
    ],
)
def test_ranges_and_wildcards_find_what_query_string_finds(search, found, query):
    assert found(query, match="synonyms") == set(search(query_string(query))) != set()


def test_nothing_in_a_range_is_expanded(expand):
    assert expand("year:[diabetes TO hypertension]").concepts == []


def test_a_wildcard_finds_its_own_word_in_a_stemmed_field(found):
    assert found("diabetes*") == found("title:diabetes*") == {"diabetes"}
    assert "diabetes" not in found("*:* -diabetes*")


@pytest.mark.parametrize("query", ["vaccinat*", "title:vaccinat*", "vaccinat?on"])
def test_a_wildcard_searches_the_exact_fields(found, query):
    assert found(query, exact_fields=["title.exact"]) == {"vaccination"}
    assert found("tags:vaccinat*", exact_fields=["title.exact"]) == set()


PIECES = [*'[]{}()"*?:-<>= \\/', " TO ", "year:", "title:", "_exists_:", "*:*", "2010", "a", " AND ", "TO"]
PIECES += ["[1 TO ", "tags:[", "2]"]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(str.strip))
def test_the_server_accepts_whatever_looks_like_a_range_or_a_wildcard(search, expand, query):
    expansion = expand(query, fields=FIELDS)
    assert isinstance(search(expansion.to_elasticsearch()), list)  # a refusal raises
    assert isinstance(search(query_string(expansion.to_lucene())), list)


@pytest.fixture(scope="module")
def wordy():
    network = nx.Graph()
    network.add_edge("heart attack", "acute myocardial infarction", relation="synonym", weight=1)
    for word in ("gout", "asthma"):
        network.add_edges_from(((word, f"{word}{end}") for end in "wxyz"), relation="synonym", weight=1)
        network.add_edges_from(((word, f"{a}{b}{word}") for a in "bcd" for b in "aeiou"), weight=0.9)
    return tesa.Expander(tesa.from_networkx(network))


@pytest.mark.parametrize("pattern", ["*", "*^2", "*_text"])
def test_a_pattern_over_forty_fields_gives_a_query_that_runs(index_of, wordy, pattern):
    """Left to the engine, each of these fields also has a `keyword` subfield."""
    record = {f"part{n}_text": "filler" for n in range(40)}
    texts = ["gout", "acute myocardial infarction", "word11"]
    search = index_of({text: record | {"part7_text": text} for text in texts}, {})

    expansion = wordy.expand("gout asthma heart attack", fields=[pattern], strength="broad")
    assert expansion.truncated and expansion.terms
    assert "gout" in search(expansion.to_elasticsearch())
    assert search(wordy.expand("heart attack", fields=[pattern]).to_elasticsearch()) == [texts[1]]
    typed = " ".join(["asthma", *(f"word{n}" for n in range(2, 12))])
    assert search(wordy.expand(typed, fields=[pattern]).to_elasticsearch()) == ["word11"]
