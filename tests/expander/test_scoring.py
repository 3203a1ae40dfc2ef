"""The scoring function beside its plain twin, and what follows from it for whole queries."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tesa
from tesa.expander.related import constants
from tesa.expander.related.candidates import Features
from tesa.expander.related.scoring import weights
from tesa.expander.tuning import Tuning

share = st.floats(0, 1)
candidate = st.fixed_dictionaries(
    {
        "evidence": st.fixed_dictionaries(dict.fromkeys(constants.TRUST, share)),
        "agreement": share,
        "topicality": share,
        "listed": share,
        "is_sibling": st.booleans(),
        "in_catalog": st.booleans(),
        "stem_share": share,
        "encoder_fit": share,
    }
)


def plain_weight(term, concepts, tuning, has_encoder):
    evidence = 0
    for kind, value in term["evidence"].items():
        evidence += constants.TRUST[kind] * value
    fit = term["agreement"] * (term["encoder_fit"] if has_encoder else 1)
    fit = max(fit, term["evidence"]["edges"] ** 2, term["evidence"]["live"] ** 2, term["listed"])
    score = tuning.related_weight * constants.GAIN * concepts * evidence * fit * term["topicality"]
    if term["is_sibling"]:
        score *= constants.SIBLING
    if not term["in_catalog"]:
        score *= constants.OUTSIDE_CATALOG
    score *= term["stem_share"] ** constants.STEM_POWER
    most = constants.MOST_ENCODED_WEIGHT if has_encoder else constants.MOST_RELATED_WEIGHT
    return most * score / (most + score)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(candidate, min_size=1, max_size=5), st.floats(1, 30), st.floats(0, 3), st.booleans())
def test_the_formula_agrees_with_its_plain_twin(terms, concepts, related_weight, has_encoder):
    tuning = Tuning(related_weight=related_weight)
    columns = {name: np.array([term[name] for term in terms]) for name in Features._fields}
    columns["evidence"] = {
        kind: np.array([term["evidence"][kind] for term in terms]) for kind in constants.TRUST
    }
    if not has_encoder:
        del columns["encoder_fit"]
    expected = [plain_weight(term, concepts, tuning, has_encoder) for term in terms]
    assert weights(Features(**columns), concepts, tuning).tolist() == pytest.approx(expected)


def weights_of(graph, query, **options):
    return {term.term: term.weight for term in tesa.Expander(graph).expand(query, **options).terms}


@pytest.fixture(scope="module")
def network(graph):
    return graph.to_networkx()


@pytest.mark.parametrize(
    ("origin", "target"),
    [("asthma", "wheezing"), ("hypertension", "high blood pressure"), ("asthma", "osteoporosis")],
    ids=["related", "synonym", "far in the latent space"],
)
def test_an_edges_weight_decides(network, origin, target):
    def weight_with(edge_weight):
        edited = network.copy()
        edited.add_edge(origin, target, weight=edge_weight)
        return weights_of(tesa.from_networkx(edited), origin, limit=20).get(target, 0)

    none, some, full = map(weight_with, (0.001, 0.6, 1))
    assert 0 == none < some < full


def test_a_graph_with_no_edges_adds_no_related_term(network):
    assert weights_of(tesa.from_networkx(nx.create_empty_copy(network)), "asthma insulin") == {}


def small_graph(edges, documents=100_000, **nodes):
    network = nx.DiGraph(meta={"corpus": {"documents": documents, "summary": ""}})
    network.add_weighted_edges_from(edges)
    nx.set_node_attributes(network, 500, "document_frequency")
    nx.set_node_attributes(network, nodes)
    return tesa.from_networkx(network)


def test_weak_evidence_gets_less_and_the_weakest_nothing():
    graph = small_graph([("gout", "urate", 0.4), ("acne", "sebum", 0.1), ("rash", "nettle", 0.02)])
    assert weights_of(graph, "gout")["urate"] > 1.5 * weights_of(graph, "acne")["sebum"]
    assert weights_of(graph, "rash") == {}


def test_a_concept_that_few_documents_have_gets_nothing():
    graph = small_graph([("gout", "urate", 0.4), ("kuru", "honey", 0.4)], kuru={"document_frequency": 1})
    assert (list(weights_of(graph, "gout")), weights_of(graph, "kuru")) == (["urate"], {})


def test_concepts_that_agree_on_nothing_get_nothing():
    places = {"blood": (1, 0), "plasma": (1, 0.01), "serum": (1, 0.1), "thinner": (0, 1), "retina": (0.01, 1)}
    edges = [("blood", "plasma", 0.15), ("thinner", "retina", 0.15), ("serum", "plasma", 0.15)]
    graph = small_graph(edges, **{term: {"vector": vector} for term, vector in places.items()})
    assert weights_of(graph, "blood thinner") == {}
    assert weights_of(graph, "blood serum")["plasma"] > weights_of(graph, "blood")["plasma"]


def test_a_common_word_and_a_sibling_count_for_less():
    targets = ("thrombosis", "health", "heart failure")
    graph = small_graph([("heart attack", t, 0.25) for t in targets], health={"document_frequency": 10_000})
    found = weights_of(graph, "heart attack")
    assert found["thrombosis"] > 1.3 * max(found.get("health", 0), found["heart failure"])


def test_a_term_that_stems_to_a_commoner_word_counts_for_less():
    edges = [("gout", "aging", 0.2), ("gout", "urate", 0.2), ("rash", "age", 0.2)]
    found = weights_of(small_graph(edges, age={"document_frequency": 50_000}), "gout")
    assert found["urate"] > 1.5 * found.get("aging", 0)


def test_related_terms_never_weigh_more_together_than_the_setting_allows():
    graph = small_graph([("gout", f"urate{n}x", 0.9) for n in range(30)])
    assert sum(weights_of(graph, "gout").values()) == pytest.approx(Tuning().related_weight, abs=0.01)


def test_each_term_says_why_it_has_its_weight(graph, expand):
    reasons = {term.term: term.reason for term in expand("hypertension diabetis").terms}
    link = graph.related("hypertension", relations=["synonym"])[0]
    assert reasons["high blood pressure"].startswith(
        f"a synonym of “hypertension”, by a link of {link.weight:.2f}"
    )
    assert reasons["diabetes"].startswith("the likely spelling of “diabetis”")
    [wheezing] = [term for term in expand("asthma").terms if term.term == "wheezing"]
    assert wheezing.reason.startswith("linked from “asthma” (0.")
    assert "; fits the query by " in wheezing.reason
