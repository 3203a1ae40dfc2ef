"""What a graph learns from the catalogue. The records are model-written."""

import numpy as np
import pytest
from portal_samples import CATALOG, CLONES, CORPUS, PROGRAM, records, related

import tesa


@pytest.fixture(scope="module")
def graph():
    return tesa.build(CORPUS, catalog=records(CATALOG), wordnet=False)


@pytest.fixture(scope="module")
def network(graph):
    return graph.to_networkx()


def test_a_word_and_a_name_that_the_corpus_lacks_are_terms_with_true_counts(network):
    for term, count in (("Medicaid", 6), ("Head Start", 3), ("grantees", 1)):
        node = network.nodes[term]
        assert (node["document_frequency"], node["catalog_frequency"]) == (0, count)


def test_the_catalogues_spelling_is_a_variant(network):
    [node] = [node for term, node in network.nodes(data=True) if term.lower().endswith("esophagus")]
    assert {text.lower() for text in node["variants"]} == {"esophagus", "oesophagus"}


def test_the_catalogues_definition_of_an_acronym_wins(graph):
    alone = tesa.build(CORPUS, wordnet=False)
    assert related(alone, "CHIP", "synonym") == ["Clonal hematopoiesis of indeterminate potential"]
    assert related(graph, "CHIP", "synonym") == [PROGRAM]
    assert related(graph, PROGRAM, "synonym") == ["CHIP"]
    assert related(graph, "MS", "synonym") == ["multiple sclerosis"]
    assert "MS" not in related(graph, "mass spectrometry", "synonym")


def test_the_catalogues_definition_wins_over_wordnets():
    catalog = records([("Visits", "Waits in the emergency department (ED), and erectile dysfunction.")])
    graph = tesa.build(CORPUS, catalog=catalog)
    assert related(graph, "ED", "synonym") == ["emergency department"]


def test_a_redefined_acronym_keeps_no_edge_and_no_vector_from_the_corpus(network):
    edges = [*network.in_edges("CHIP", data=True), *network.out_edges("CHIP", data=True)]
    assert {source for *_, edge in edges for source in edge["sources"]} == {
        "acronym",
        "catalog",
        "vocabulary",
    }
    chip, asthma, marrow = (np.array(network.nodes[term]["vector"]) for term in ("CHIP", "asthma", "marrow"))
    assert chip @ asthma > 0.3
    assert chip @ marrow < 0.1
    assert network.nodes["CHIP"]["document_frequency"] == len(CLONES)


def test_an_acronym_that_both_define_alike_keeps_the_corpus_edges():
    catalog = records([("Trials", "Drugs for acute lymphoblastic leukemia (ALL).")])
    assert "vincristine" in related(tesa.build(CORPUS, catalog=catalog, wordnet=False), "ALL")


def test_a_redefined_acronym_in_lower_case_keywords_means_the_same():
    corpus = [
        *CORPUS,
        *records(
            [("Silicon chip", "A chip of silicon."), ("Chip design", "Chromatin immunoprecipitation (ChIP).")]
        ),
    ]
    catalog = [*records(CATALOG[:4], keywords=["chip"]), *records(CATALOG[4:])]
    found = related(tesa.build(corpus, catalog=catalog, wordnet=False), "chip")
    assert PROGRAM in found
    assert {"silicon", "chromatin immunoprecipitation"}.isdisjoint(map(str.lower, found))


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("CDC", "Centers for Disease Control and Prevention"),
        ("CMS", "Centers for Medicare and Medicaid Services"),
        ("CHIP", PROGRAM),
    ],
)
def test_long_forms_with_stop_words_and_possessives_expand_both_ways(graph, short, long):
    expand = tesa.Expander(graph).expand
    assert long in [term.term for term in expand(short).terms]
    assert short in [term.term for term in expand(long.lower()).terms]


def test_related_edges_come_from_the_catalogue_only_where_several_records_agree(network):
    assert set(network["Head Start"]["preschool"]["sources"]) == {"catalog"}
    assert network["Head Start"]["preschool"]["relation"] == "related"
    assert not {"wages", "pupils", "seats"} & {term.lower() for term in network["Head Start"]}
    assert not network["grantees"]
    assert not any("catalog" in edge["sources"] for edge in network["asthma"].values())


def test_the_order_of_the_records_changes_no_edge(network):
    backwards = tesa.build(CORPUS[::-1], catalog=records(CATALOG)[::-1], wordnet=False).to_networkx()
    ours, theirs = (
        {(a, b): weight for a, b, weight in each.edges(data="weight")} for each in (network, backwards)
    )
    assert ours == pytest.approx(theirs, abs=2e-4)  # sums in another order round differently


@pytest.mark.parametrize("catalog", [[{"title": "of the 12"}], [{"title": "Zebra counts (ZC)"}]])
def test_a_tiny_catalogue_builds_with_a_tiny_corpus(catalog):
    assert "insulin" in tesa.build([{"title": "Insulin"}], catalog=catalog, wordnet=False)
