"""What a rewritten request finds, ranks and highlights on a real server."""

import re

import pytest

import tesa
from tesa.es_mappings.dsl import to_dsl
from tesa.expander.expansion import tree_of

TITLES = [
    "Heart attack admissions",
    "Myocardial infarction deaths",
    "Troponin tests",
    "Rural heart attack deaths",
    "Rural myocardial infarction and troponin",
    "Overdose map",
    "Overdoses map",
    "Poisonings map",
    "Rural roads",
    "Heat maps",
]
STATES = ["TX", "NY"]
TEXT = {"type": "text"}
PROPERTIES = {
    "title": TEXT
    | {"fields": {"english": TEXT | {"analyzer": "english"}, "start": TEXT | {"analyzer": "start"}}},
    "hidden": TEXT,
    "state": {"type": "keyword"},
    "files": {"type": "nested", "properties": {"name": TEXT}},
}
ANALYSIS = {
    "filter": {"start": {"type": "edge_ngram", "min_gram": 1, "max_gram": 20}},
    "analyzer": {"start": {"tokenizer": "standard", "filter": ["lowercase", "start"]}},
}


@pytest.fixture(scope="module")
def portal(portal_of):
    records = [
        {"title": title, "state": STATES[n % 2], "files": [{"name": title}], "hidden": "poisoning"}
        for n, title in enumerate(TITLES)
    ]
    return portal_of(records, PROPERTIES, analysis=ANALYSIS, query={"default_field": ["title"]})


@pytest.fixture(scope="module")
def found(portal, expander):
    return lambda query, **options: portal.ids(expander.rewrite({"query": query}, **options))


def match(words, field="title", **parameters):
    return {"match": {field: {"query": words, **parameters}}}


def marks(hit):
    return re.findall("<em>(.*?)</em>", str(hit.get("highlight")).lower())


def test_facets_and_filters_see_the_widened_hits(portal, expander):
    query = {"bool": {"must": match("heart attack"), "must_not": match("rural")}}
    body = {"query": query, "aggs": {"states": {"terms": {"field": "state"}}}}
    for options, counts in [({"match": "synonyms"}, {"TX": 1, "NY": 1}), ({}, {"TX": 2, "NY": 1})]:
        buckets = portal.search(expander.rewrite(body, **options))["aggregations"]["states"]["buckets"]
        assert {bucket["key"]: bucket["doc_count"] for bucket in buckets} == counts


def test_the_operator_and_the_minimum_count_concepts(found):
    assert found(match("rural heart attack", operator="and")) == {3, 4}
    assert found(match("rural heart attack deaths", minimum_should_match="100%")) == {3}
    assert found(match("rural heart attack deaths", minimum_should_match=-1)) == {1, 3, 4}


def test_a_stop_word_alone_does_not_meet_a_minimum(found):
    assert found(match("overdose and deaths", minimum_should_match="75%")) == {1, 3, 5, 6, 7}


def test_a_typed_words_other_number_outlasts_related_terms(graph):
    body = {"query": {"query_string": {"query": "statins diuretics"}}}  # every field, so there is little room
    assert all(f"'{word}'" in str(tesa.Expander(graph).rewrite(body)) for word in ("statin", "diuretic"))


def test_query_strings_keep_their_operators(found):
    assert found({"query_string": {"query": "heart attack -rural"}}, match="synonyms") == {0, 1}
    assert found({"query_string": {"query": "heart attack AND state:NY"}}) == {1, 3}
    assert found({"simple_query_string": {"query": "(heart attack) + rural"}}) == {3, 4}


def test_a_clause_without_fields_searches_the_indexes_default(found):
    assert found({"multi_match": {"query": "overdose"}}) == {5, 6, 7}


def test_a_fuzzy_word_still_finds_and_ranks(portal, expander):
    hits = portal.hits(expander.rewrite({"query": match("overdose raods", fuzziness="AUTO")}))
    assert {int(hit["_id"]) for hit in hits} == {5, 6, 7, 8}
    first = portal.hits(expander.rewrite({"query": match("heart attack ruarl", fuzziness="AUTO")}))[0]
    assert first["_id"] == "3"


def test_a_fuzzy_word_may_be_required_beside_a_synonym(found):
    assert found(match("heart attack ruarl", fuzziness="AUTO", operator="and")) == {3, 4}


def test_added_terms_go_through_the_clauses_analyzer(found):
    """The field's own would cut `poisoning` down to `p`, and `myocardial` to the `m` of `map`."""
    assert found(match("heart attack", "title.start", analyzer="standard")) == {0, 1, 2, 3, 4}


def test_an_unfinished_word_still_finds_beside_a_synonym(found):
    parameters = {"fields": ["title"], "type": "bool_prefix", "operator": "and"}
    assert found({"multi_match": {"query": "heart attack rur"} | parameters}) == {3, 4}
    assert found(match("heart attack rur", operator="and"), prefix=True) == {3, 4}


def test_clauses_over_every_field_of_a_wide_index_still_run(portal_of, graph):
    record = {f"field{n}": "diabetes" for n in range(50)}  # and a keyword field for each
    wide = portal_of([record], {})
    clauses = [{"query_string": {"query": words}} for words in ("diabetes", "cancer", "asthma")]
    body = {"query": {"bool": {"should": clauses}}}
    widened = tesa.Expander(graph).rewrite(body)
    assert widened != body
    assert wide.ids(widened) == {0}


def test_a_name_and_a_boost_hold_for_the_new_hits(portal, expander):
    plain, boosted = (
        portal.hits(expander.rewrite({"query": match("heart attack", _name="box", boost=boost)}))
        for boost in (1, 3)
    )
    assert [hit["matched_queries"] for hit in boosted] == [["box"]] * 5
    assert [hit["_score"] for hit in boosted] == pytest.approx([3 * hit["_score"] for hit in plain], rel=1e-4)


def test_no_hit_falls_below_a_min_score(portal, expander):
    body = {"query": match("heart attack roads")}
    for hit in portal.hits(body):
        assert int(hit["_id"]) in portal.ids(expander.rewrite(body | {"min_score": hit["_score"]}))


@pytest.mark.parametrize("highlighter", ["unified", "plain"])
def test_highlights_mark_typed_words_and_synonyms_alone(portal, expander, highlighter):
    body = {"query": match("rural heart attack"), "highlight": {"type": highlighter, "fields": {"title": {}}}}
    marked = {int(hit["_id"]): " ".join(marks(hit)) for hit in portal.hits(expander.rewrite(body))}
    assert marked[3] == "rural heart attack"
    assert marked[4] == "rural myocardial infarction"


def test_the_highlights_of_inner_hits_do_too(portal, expander):
    inner = {"highlight": {"fields": {"files.name": {}}}}
    nested = {"path": "files", "query": match("heart attack", "files.name"), "inner_hits": inner}
    hits = {hit["_id"]: hit for hit in portal.hits(expander.rewrite({"query": {"nested": nested}}))}
    [file] = hits["4"]["inner_hits"]["files"]["hits"]["hits"]
    assert " ".join(marks(file)) == "myocardial infarction"


@pytest.mark.parametrize("word", ["overdose", "overdoses", "Overdoses,"])
@pytest.mark.parametrize("operator", ["or", "and"])
def test_either_number_finds_both_where_nothing_stems(portal, expander, found, word, operator):
    query = expander.expand(word, fields=["title"], operator=operator).to_elasticsearch()
    assert portal.ids({"query": query}) == found(match(word, operator=operator)) == {5, 6, 7}


def test_the_other_number_changes_no_score_where_the_index_stems(portal, expander):
    expansion = expander.expand("overdoses heart attack deaths", fields=["title.english"])
    with_forms, without = expansion.to_elasticsearch(), to_dsl(tree_of(expansion), ["title.english"])
    assert with_forms != without
    after, before = (
        {h["_id"]: h["_score"] for h in portal.hits({"query": q})} for q in (with_forms, without)
    )
    assert after == pytest.approx(before)
