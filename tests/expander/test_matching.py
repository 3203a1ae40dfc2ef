"""Which records an expansion finds, as against how it ranks them, on a real server."""

import networkx as nx
import pytest
from engine_http import call
from hypothesis import given, settings
from hypothesis import strategies as st

import tesa

FILLERS = {"coverage": 90, "Medicaid": 6, "aging": 1, "age": 90}
TITLES = [
    "Uninsured adults", "Uninsured children and Medicaid", "Uncovered workers",
    *(f"{word} table {n}" for word, count in FILLERS.items() for n in range(count)),
    "Heart attack aspirin trial", "Myocardial infarction and aspirin", "Myocardial infarction in women",
    "Aspirin prices", "Heart surgery", "COVID-19 in women",
]  # fmt: skip


@pytest.fixture(scope="module")
def network():
    network = nx.DiGraph(meta={"corpus": {"documents": 100_000, "summary": ""}})
    network.add_edge("uninsured", "uncovered", relation="synonym", weight=0.9)
    network.add_edge("heart attack", "myocardial infarction", relation="synonym", weight=0.9)
    network.add_weighted_edges_from([("uninsured", term, 0.6) for term in ("coverage", "aging")])
    network.add_weighted_edges_from([("uninsured", "Medicaid", 0.45), ("Medicaid", "uninsured", 0.8)])
    network.add_nodes_from(["age", "aspirin", "women"])
    nx.set_node_attributes(network, 10, "document_frequency")
    nx.set_node_attributes(network, FILLERS | {"uninsured": 100}, "document_frequency")
    return network


@pytest.fixture(scope="module")
def expand(network):
    return tesa.Expander(tesa.from_networkx(network)).expand


@pytest.fixture(scope="module")
def catalog(catalog_of):
    return catalog_of(*TITLES)


@pytest.mark.parametrize(
    ("match", "finding", "hits"),
    [
        ("synonyms", {"uncovered"}, 3),
        ("bounded", {"uncovered", "Medicaid"}, 9),
        ("any", {"uncovered", "Medicaid", "coverage", "aging"}, 190),
    ],
)
def test_match_decides_the_result_set_and_not_the_scores(catalog, expand, match, finding, hits):
    expansion = expand("uninsured", match=match)
    assert {term.term for term in expansion.terms if term.finds} == finding
    found, widest = catalog.scores(expansion), catalog.scores(expand("uninsured", match="any"))
    assert len(found) == hits
    assert found == pytest.approx({title: widest[title] for title in found})
    assert catalog.lucene(expansion).keys() == found.keys()


def test_the_bound_is_the_default_and_aggregations_see_it(catalog, expand):
    counted = {"all": {"filter": {"match_all": {}}}}
    body = {"query": expand("uninsured").to_elasticsearch(), "size": 0, "aggs": counted}
    assert call("POST", f"{catalog.url}/_search", body)["aggregations"]["all"]["doc_count"] == 9


def test_a_term_finds_only_if_it_leads_back_and_few_of_the_records_have_it(network):
    def finds(network):
        terms = tesa.Expander(tesa.from_networkx(network)).expand("uninsured").terms
        return any(term.finds for term in terms if term.term == "Medicaid")

    one_way, small = network.copy(), network.copy()
    one_way.remove_edge("Medicaid", "uninsured")
    small.graph["meta"] = {"corpus": {"documents": 200, "summary": ""}}
    assert (finds(network), finds(one_way), finds(small)) == (True, False, False)


def test_what_a_rule_links_always_finds(network, tmp_path):
    tesa.from_networkx(network).save(tmp_path / "graph.tesa")
    (tmp_path / "rules.txt").write_text("related: uninsured -> coverage")
    expander = tesa.Expander(tesa.load(tmp_path / "graph.tesa", rules=tmp_path / "rules.txt"))
    assert {term.term: term.finds for term in expander.expand("uninsured").terms}["coverage"]


@pytest.mark.parametrize("options", [{"operator": "and"}, {"minimum_should_match": 2}])
def test_where_words_are_required_related_terms_say_that_they_only_rank(catalog, expand, options):
    expansion = expand("uninsured children", match="any", **options)
    assert {term.term for term in expansion.terms if term.finds} == {"uncovered"}
    assert list(catalog.scores(expansion)) == ["Uninsured children and Medicaid"]


@pytest.mark.parametrize(("match", "hits"), [("synonyms", 0), ("bounded", 6)])
def test_a_narrower_term_may_take_a_required_words_place(catalog, network, match, hits):
    narrower = network.copy()
    narrower.add_edge("uninsured", "Medicaid", relation="narrower", weight=0.9)
    narrower.add_node("table", document_frequency=1000)
    expander = tesa.Expander(tesa.from_networkx(narrower), operator="and", match=match)
    assert len(catalog.scores(expander.expand("uninsured table"))) == hits


def test_exclusions_hold_for_what_related_terms_find(catalog, expand):
    assert set(catalog.scores(expand("uninsured -table -adults"))) == set(TITLES[1:3])


@pytest.mark.parametrize(
    ("minimum", "expected"),
    [
        ("100%", set()),
        (
            -1,
            {
                "Heart attack aspirin trial",
                "Myocardial infarction and aspirin",
                "Myocardial infarction in women",
            },
        ),
    ],
)
def test_the_minimum_counts_concepts_and_a_synonym_is_one(catalog, expand, minimum, expected):
    expansion = expand("heart attack aspirin women", minimum_should_match=minimum)
    assert set(catalog.scores(expansion)) == set(catalog.lucene(expansion)) == expected


def test_the_minimum_changes_no_score(catalog, expand):
    strict = catalog.scores(expand("heart attack aspirin", minimum_should_match="100%"))
    loose = catalog.scores(expand("heart attack aspirin"))
    assert strict == pytest.approx({title: loose[title] for title in TITLES[-6:-4]})


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(" ".join(TITLES[:3] + TITLES[-6:]).split()), min_size=1, max_size=8, unique=True
    ),
    st.sampled_from([1, 2, 3, -1, "50%", "75%", "-25%", "100%", "2<-1 5<80%"]),
)
def test_no_hit_is_lost_that_plain_search_finds_with_the_same_minimum(catalog, expand, words, minimum):
    text = " ".join(words)
    plain = catalog.scores({"match": {"title": {"query": text, "minimum_should_match": minimum}}})
    expansion = expand(text, minimum_should_match=minimum)
    assert plain.keys() <= catalog.scores(expansion).keys() <= catalog.lucene(expansion).keys()


@pytest.mark.parametrize(
    ("option", "value"),
    [("match", "all"), *(("minimum_should_match", bad) for bad in ("most", "", 0.5, True, "2<", "9" * 9))],
)
def test_a_bad_value_is_refused(expand, option, value):
    with pytest.raises(tesa.OptionError, match=option):
        expand("uninsured", **{option: value})
