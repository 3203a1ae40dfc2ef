import math

import networkx as nx
import numpy as np
import pytest

import tesa


def test_a_round_trip_gives_the_same_bytes(graph, network, saved):
    assert saved(tesa.from_networkx(network)) == saved(graph)


def test_a_hand_made_graph_takes_defaults_and_expands():
    network = nx.DiGraph([("heart attack", "troponin")])
    network.add_edge(
        "heart attack", "cardiac infarct", weight=0.9, relation="synonym", sources={"mine": 1}, sense="heart"
    )
    graph = tesa.from_networkx(network)
    assert graph.related("Heart Attacks") == [
        ("heart attack", "troponin", 1.0, "related", {}, None),
        ("heart attack", "cardiac infarct", 0.9, "synonym", {"mine": 1.0}, "heart"),
    ]
    assert graph.related("troponin") == []
    assert "cardiac infarct" in [added.term for added in tesa.Expander(graph).expand("heart attack").terms]


def test_an_undirected_edge_goes_both_ways():
    graph = tesa.from_networkx(nx.Graph([("salt", "pepper")]))
    assert [graph.related(term)[0].term for term in ("salt", "pepper")] == ["pepper", "salt"]


def test_a_tiny_weight_stays_above_zero():
    assert tesa.from_networkx(nx.Graph([("salt", "pepper", {"weight": 1e-9})])).related("salt")[0].weight > 0


@pytest.mark.parametrize("terms", [[], ["salt"]])
def test_a_graph_without_edges_saves_and_loads(terms, tmp_path):
    tesa.from_networkx(nx.empty_graph(terms)).save(tmp_path / "bare.tesa")
    graph = tesa.load(tmp_path / "bare.tesa")
    assert list(graph.to_networkx()) == terms
    assert graph.related("salt") == graph.groups("salt") == []
    assert graph.info()["edges"] == 0


@pytest.mark.parametrize("vector", [[3, 0], [1.05, 0], np.array([0.2, 0])])
def test_a_vector_is_brought_to_length_one(vector):
    network = nx.Graph()
    network.add_node("salt", vector=vector)
    assert tesa.from_networkx(network).to_networkx().nodes["salt"]["vector"] == (1, 0)


@pytest.mark.parametrize(
    "data",
    [
        *({"weight": weight} for weight in (0, -1, 1.5, math.nan, "1", None)),
        {"relation": "antonym"},
        *({"sources": sources} for sources in (["mine"], {"mine": 2}, {1: 0.5})),
        {"sense": 3},
    ],
)
def test_a_bad_edge_is_named(data):
    with pytest.raises(tesa.TesaError, match=f"^edge 'salt' -> 'pepper': the {next(iter(data))} must"):
        tesa.from_networkx(nx.DiGraph([("salt", "pepper", data)]))


@pytest.mark.parametrize(
    "data",
    [
        *({"document_frequency": count} for count in (-1, "many", 2**40)),
        *({"vector": vector} for vector in ("long", [math.nan], [[1]], 1)),
        {"focus": math.nan},
        {"addable": "no"},
        {"variants": "salts"},
    ],
)
def test_a_bad_node_is_named(data):
    network = nx.Graph()
    network.add_node("salt", **data)
    with pytest.raises(tesa.TesaError, match=f"^node 'salt': {next(iter(data))} must"):
        tesa.from_networkx(network)


@pytest.mark.parametrize(
    ("network", "cause"),
    [
        (nx.MultiGraph([("salt", "pepper")]), "multigraph"),
        (nx.Graph([(1, 2)]), "node 1: a node must be a term"),
        (nx.Graph([("salt", "?")]), "a node must be a term"),
        (nx.Graph([("tumor", "Tumours")]), "'tumor' and 'Tumours' are the same term"),
        (nx.Graph([("salt", "salt")]), "itself"),
        (nx.Graph(meta="mine"), "`meta` must be a dict"),
    ],
)
def test_what_cannot_be_a_term_graph_is_refused(network, cause):
    with pytest.raises(tesa.TesaError, match=cause):
        tesa.from_networkx(network)


def test_vectors_of_different_lengths_are_refused():
    network = nx.Graph()
    network.add_nodes_from([("salt", {"vector": [1]}), ("pepper", {"vector": [1, 0]})])
    with pytest.raises(tesa.TesaError, match="differ in length"):
        tesa.from_networkx(network)
