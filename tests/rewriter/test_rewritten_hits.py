"""What a rewritten request finds, ranks and highlights on a real server."""

import re

import networkx as nx
import pytest

import tesa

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
    for options, counts in [
        ({"match": "synonyms"}, {"TX": 1, "NY": 1}),
        ({"match": "any"}, {"TX": 2, "NY": 1}),
    ]:
        buckets = portal.search(expander.rewrite(body, **options))["aggregations"]["states"]["buckets"]
        assert {bucket["key"]: bucket["doc_count"] for bucket in buckets} == counts


def test_a_synonym_counts_for_the_words_that_it_stands_for(found):
    assert found(match("rural heart attack", operator="and")) == {3, 4}
    assert found(match("rural heart attack deaths", minimum_should_match="100%")) == {3}
    assert found(match("rural heart attack deaths", minimum_should_match=-1)) == {1, 3, 4}
    assert found(match("heart attack overdose", minimum_should_match="75%")) == {0, 1, 3, 4}


@pytest.mark.parametrize(
    ("kind", "words", "operator", "ids"),
    [
        ("query_string", "heart attack -rural", "or", {0, 1}),
        ("query_string", "heart attack AND state:NY", "or", {1, 3}),
        ("query_string", "((heart attack) AND state:(NY))", "and", {1, 3}),
        ("query_string", "heart AND attack AND NOT (rural roads)", "or", {0, 1}),
        ("query_string", "overdose OR roads state:NY", "and", {1, 3, 5, 7, 9}),
        ("query_string", 'heart attack "rural myocardial"', "and", {4}),
        ("query_string", "heart attack title:deaths", "and", {1, 3}),
        ("query_string", "title:(heart attack)^2 OR title.english:(heart attack)", "and", {0, 1, 3, 4}),
        ("query_string", "heart attack?", "and", {0, 1, 3, 4} - {0, 3}),
        ("query_string", "heart attack -heart", "and", set()),
        ("simple_query_string", "(heart attack) + rural", "or", {3, 4}),
        ("simple_query_string", "heart attack -rural", "and", {0, 1}),
    ],
)
def test_a_query_strings_restrictions_bind_the_additions(found, kind, words, operator, ids):
    assert found({kind: {"query": words, "default_operator": operator}}, match="synonyms") == ids


@pytest.mark.parametrize(
    ("kind", "words", "operator", "ids"),
    [
        ("query_string", "+overdose downtown", "or", {5, 6, 7}),
        ("query_string", "+heart attack downtown", "or", {0, 1, 3, 4}),
        ("query_string", "downtown overdose AND map", "or", {5, 6, 7}),
        ("query_string", "overdose +roads", "or", {8}),
        ("query_string", "overdose downtown OR map", "and", {5, 6, 7}),
        ("simple_query_string", "overdose downtown + map", "or", {5, 6, 7}),
        ("simple_query_string", "rural + roads overdose", "or", {5, 6, 7, 8}),
        ("simple_query_string", '"map" + overdose downtown', "or", {5, 6, 7}),
    ],
)
def test_a_query_strings_optional_words_stay_optional(found, kind, words, operator, ids):
    assert found({kind: {"query": words, "default_operator": operator}}) == ids


@pytest.mark.parametrize("kind", ["query_string", "simple_query_string"])
def test_no_stand_in_replaces_a_word_that_the_string_requires(portal_of, kind):
    network = nx.DiGraph(meta={"corpus": {"documents": 3000, "summary": ""}})
    network.add_edge("miscarriage", "pregnancy", weight=0.9)
    nx.set_node_attributes(network, {"miscarriage": 2, "pregnancy": 10}, "document_frequency")
    portal, expander = portal_of([{"title": "Pregnancy"}], {}), tesa.Expander(tesa.from_networkx(network))

    def widened(words, operator):
        return expander.explain({"query": {kind: {"query": words, "default_operator": operator}}})

    report = widened("miscarriage", "and")
    assert (report.clauses[0].expansion.stand_in, portal.ids(report.body)) == ("pregnancy", {0})
    if kind == "query_string":
        assert widened("(miscarriage) AND status:open", "and").clauses[0].expansion.stand_in == "pregnancy"
    for words in ("+miscarriage", "+(miscarriage)", "pregnancy +miscarriage"):
        assert not portal.ids(widened(words, "and").body) | portal.ids(widened(words, "or").body), words


@pytest.mark.parametrize("operator", ["or", "and"])
@pytest.mark.parametrize(
    "words",
    ['{} map"', "{} :)", "({} map", '(map") + ({}")', '("map(" {}))', "{} - map", "{} -)map", "--{} ~ \\"],
)
def test_the_simple_syntax_is_widened_whatever_the_engine_ignores(portal, found, words, operator):
    def query(word):
        return {"simple_query_string": {"query": words.format(word), "default_operator": operator}}

    each = (portal.ids({"query": query(word)}) for word in ("overdose", "overdoses", "poisonings"))
    assert found(query("overdose")) == set().union(*each) >= {5, 6, 7}


def test_a_clause_for_each_word_is_one_text(found):
    words = [match(word) for word in ("rural", "heart", "attack")]
    assert found({"bool": {"must": words}}) == {3, 4}
    assert found({"bool": {"should": words[1:]}}, match="synonyms") == {0, 1, 3, 4}


def test_a_restriction_beside_the_search_text_means_what_it_meant(found):
    assert not found({"bool": {"must": [match("heart attack"), match("overdose", "hidden")]}})
    assert found({"multi_match": {"query": "overdose", "fields": ["title", "hidden"]}}) == {5, 6, 7}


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
    query = match("heart attack", "title.start", analyzer="standard")
    assert found(query, fields=["title.start"], match="any") == {0, 1, 2, 3, 4}


def test_with_the_mapping_no_added_term_matches_as_a_prefix(portal, small_graph):
    expander = tesa.Expander(small_graph, fields=["title.start"], mapping=portal.url)
    [clause] = expander.explain({"query": match("overdose", "title.start", analyzer="standard")}).clauses
    assert "beginnings" in clause.reason


def test_an_unfinished_word_still_finds_beside_a_synonym(found):
    parameters = {"fields": ["title"], "type": "bool_prefix", "operator": "and"}
    assert found({"multi_match": {"query": "heart attack rur"} | parameters}) == {3, 4}
    assert found({"match_bool_prefix": {"title": {"query": "heart attack rur", "operator": "and"}}}) == {3, 4}
    assert found(match("heart attack rur", operator="and"), prefix=True) == {3, 4}


@pytest.mark.parametrize("knows_mapping", [False, True])
def test_clauses_over_every_field_of_a_wide_index_still_run(portal_of, graph, knows_mapping):
    record = {f"field{n}": "diabetes" for n in range(150)}  # and a keyword field for each
    wide = portal_of([record], {})
    clauses = [{"query_string": {"query": words}} for words in ("diabetes", "cancer", "asthma")]
    body = {"query": {"bool": {"should": clauses}}}
    expander = tesa.Expander(graph, fields=["field0", "field1"], mapping=wide.url if knows_mapping else None)
    assert (widened := expander.rewrite(body)) != body
    assert wide.ids(widened) == {0}


@pytest.mark.parametrize(
    "query",
    [
        {"query_string": {"query": "overdose -draft -urban"}},
        {"query_string": {"query": "overdose AND \\*:(rural OR remote) AND NOT draft", "fields": ["title"]}},
        {"simple_query_string": {"query": "overdose +-draft +-urban", "fields": ["*"]}},
    ],
)
def test_with_the_mapping_a_strings_conditions_on_every_field_still_run(portal_of, small_graph, query):
    records = [{"title": "poisoning", "field1": "rural"}, {"title": "poisoning", "field1": "draft"}]
    wide = portal_of(records, {f"field{n}": TEXT for n in range(300)})  # 900 clauses
    assert wide.ids({"query": query}) == set()
    assert wide.ids(tesa.Expander(small_graph, mapping=wide.url).rewrite({"query": query})) <= {0}


def test_a_request_at_the_engines_limit_still_runs(portal_of, small_graph):
    wide = portal_of([{f"field{n}": "heart attack" for n in range(340)}], {})  # 1,020 clauses
    body = {"query": {"multi_match": {"query": "heart attack"}}}
    expander = tesa.Expander(small_graph, fields=[f"field{n}" for n in range(9)], mapping=wide.url)
    report = expander.explain(body)
    assert wide.ids(report.body) == {0}
    assert "no room" in report.clauses[0].reason


def test_a_hit_names_the_term_that_found_it(portal, expander):
    hits = portal.hits(expander.rewrite({"query": match("heart attack overdose", _name="box")}))
    names = {int(hit["_id"]): hit["matched_queries"] for hit in hits}
    assert (names[0], names[1], names[7]) == (["box"], ["myocardial infarction"], ["poisoning"])


def test_the_callers_clause_keeps_its_score_and_its_boosts_shape_the_additions(portal, expander):
    def scores(field, boost):
        body = {"query": {"multi_match": {"query": "overdose", "fields": [field], "boost": boost}}}
        before, after = portal.scores(body), portal.scores(expander.rewrite(body))
        assert after[5] == pytest.approx(before[5])
        return after

    assert scores("title^2", 3) == pytest.approx({n: 6 * s for n, s in scores("title", 1).items()}, rel=1e-4)


def test_additions_take_the_best_field_or_the_sum_as_the_clause_does(portal_of, expander):
    both = portal_of([{"title": "poisoning", "abstract": "poisoning"}], {})

    def score(kind):
        query = {"multi_match": {"query": "overdose", "fields": ["title", "abstract"], "type": kind}}
        return both.scores(expander.rewrite({"query": query}))[0]

    assert score("most_fields") == pytest.approx(2 * score("best_fields"))


def test_required_words_must_be_in_one_field_unless_the_clause_lets_them_spread(portal_of, expander):
    spread = portal_of([{"title": "poisoning", "abstract": "rural"}], {})
    for kind, ids in [("best_fields", set()), ("cross_fields", {0})]:
        query = {"query": "rural overdose", "fields": ["title", "abstract"], "type": kind, "operator": "and"}
        assert spread.ids(expander.rewrite({"query": {"multi_match": query}})) == ids


def test_with_the_mapping_a_field_with_no_positions_finds_a_phrase(portal_of, small_graph):
    freqs = portal_of([{"title": "myocardial infarction"}], {"title": TEXT | {"index_options": "freqs"}})
    assert freqs.ids(tesa.Expander(small_graph, mapping=freqs.url).rewrite({"query": match("heart attack")}))


def test_added_terms_do_not_match_an_owner_that_is_copied_beside_the_text(portal_of, small_graph):
    records = [{"title": "poisoning", "owner": "x"}, {"title": "x", "owner": "poisoning"}]
    copied = TEXT | {"copy_to": "all"}
    mixed = portal_of(records, {"title": copied, "owner": copied, "all": TEXT})
    expander = tesa.Expander(small_graph, mapping=mixed.url)
    assert mixed.ids(expander.rewrite({"query": match("overdose", "all")})) == {0}


def test_a_term_that_only_ranks_lifts_no_record_over_a_min_score(portal, expander):
    body = {"query": match("rural heart attack"), "min_score": 0.01}
    assert "troponin" in str(expander.rewrite({"query": body["query"]}, match="synonyms"))
    assert "troponin" not in str(expander.rewrite(body, match="synonyms"))


def test_no_hit_falls_below_a_min_score(portal, expander):
    body = {"query": match("heart attack roads")}
    for hit in portal.hits(body):
        assert int(hit["_id"]) in portal.ids(expander.rewrite(body | {"min_score": hit["_score"]}))


@pytest.mark.parametrize("highlighter", ["unified", "plain"])
@pytest.mark.parametrize("own", [{}, {"highlight_query": match("rural heart attack")}])
def test_highlights_mark_the_terms_that_may_find_records(portal, expander, highlighter, own):
    highlight = {"type": highlighter, "fields": {"title": {}}} | own
    body = {"query": match("rural heart attack"), "highlight": highlight}

    def marked(**options):
        return {
            int(hit["_id"]): " ".join(marks(hit)) for hit in portal.hits(expander.rewrite(body, **options))
        }

    assert marked(match="any")[2] == "troponin"
    assert marked(match="synonyms")[3] == "rural heart attack"
    assert marked(match="synonyms")[4] == "rural myocardial infarction"


def test_the_highlights_of_inner_hits_do_too(portal, expander):
    inner = {"highlight": {"fields": {"files.name": {}}}}
    nested = {"path": "files", "query": match("heart attack", "files.name"), "inner_hits": inner}
    body = {"query": {"nested": nested}}
    hits = {
        hit["_id"]: hit
        for hit in portal.hits(expander.rewrite(body, fields=["files.name"], match="synonyms"))
    }
    [file] = hits["4"]["inner_hits"]["files"]["hits"]["hits"]
    assert " ".join(marks(file)) == "myocardial infarction"


@pytest.mark.parametrize("word", ["overdose", "overdoses", "Overdoses,"])
@pytest.mark.parametrize("operator", ["or", "and"])
def test_either_number_finds_both_where_nothing_stems(portal, expander, found, word, operator):
    query = expander.expand(word, fields=["title"], operator=operator).to_elasticsearch()
    assert portal.ids({"query": query}) == found(match(word, operator=operator)) == {5, 6, 7}


def test_the_other_number_changes_no_score_where_the_index_stems(portal, small_graph):
    body = {"query": match("deaths", "title.english")}
    assert portal.scores(tesa.Expander(small_graph).rewrite(body)) == pytest.approx(portal.scores(body))
    assert tesa.Expander(small_graph, mapping=portal.url).rewrite(body) == body


@pytest.mark.parametrize("needed", [{"operator": "and"}, {"minimum_should_match": "100%"}])
@pytest.mark.parametrize(("analyzer", "ids"), [("standard", {0, 1}), ("english", {0, 1, 2, 3})])
def test_a_stop_word_is_required_where_the_engine_requires_it(portal_of, expander, needed, analyzer, ids):
    titles = ["Vitamin A overdose", "Vitamin A poisoning", "Vitamin D poisoning", "Vitamin D overdoses"]
    portal = portal_of([{"title": title} for title in titles], {"title": TEXT | {"analyzer": analyzer}})
    assert portal.ids(expander.rewrite({"query": match("vitamin a overdose", **needed)})) == ids


def test_a_minimum_counts_stop_words_where_the_engine_does(portal_of, expander):
    titles = ["Vitamin A poisoning", "Vitamin D poisoning", "Vitamin D overdoses"]
    portal = portal_of([{"title": title} for title in titles], {"title": TEXT})
    assert portal.ids(
        expander.rewrite({"query": match("vitamin a overdose map", minimum_should_match="75%")})
    ) == {0}


def test_a_synonym_counts_for_a_word_with_punctuation(found):
    assert found(match("rural overdose, map", minimum_should_match=2)) == {5, 6, 7}
    assert found(match("rural heart-attack? deaths", minimum_should_match=3)) == {1, 3, 4}


def test_the_typed_term_in_another_field_does_not_hide_a_synonym(portal_of, expander):
    portal = portal_of(
        [{"title": "Rural poisoning", "abstract": "Overdose"}], {"title": TEXT, "abstract": TEXT}
    )
    clause = {"query": "rural overdose", "fields": ["title", "abstract"], "operator": "and"}
    assert portal.ids(expander.rewrite({"query": {"multi_match": clause}})) == {0}


@pytest.mark.parametrize("mode", [{}, {"score_mode": "min"}])
def test_a_weak_match_in_another_nested_object_lowers_no_score(portal_of, expander, mode):
    names = [["overdose", "poisoning in a long name of many other words"], ["poisoning"]]
    portal = portal_of(
        [{"files": [{"name": name} for name in each]} for each in names], {"files": PROPERTIES["files"]}
    )
    body = {
        "query": {
            "nested": {"path": "files", "query": match("overdose", "files.name"), "inner_hits": {}} | mode
        }
    }
    widened = expander.rewrite(body, fields=["files.name"])
    assert portal.scores(widened)[0] >= portal.scores(body)[0]
    assert [hit["inner_hits"]["files"]["hits"]["total"]["value"] for hit in portal.hits(widened)] == [2, 1]
