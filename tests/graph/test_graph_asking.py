import math
import random
from itertools import combinations, pairwise

import networkx as nx
import pytest

import tesa


def linked(*edges):
    network = nx.DiGraph()
    network.add_weighted_edges_from(edges)
    return tesa.from_networkx(network)


def test_related_gives_the_strongest_edges_first(graph, network):
    edges = graph.related("insulin", 1000)
    assert {edge.term: edge.weight for edge in edges} == {
        term: data["weight"] for term, data in network["insulin"].items()
    }
    assert [edge.weight for edge in edges] == sorted((edge.weight for edge in edges), reverse=True)
    assert graph.related("insulin", 3) == edges[:3]
    assert graph.related("insulin", 0) == []


def test_related_stays_on_the_topic(graph):
    terms = {edge.term for edge in graph.related("metformin")}
    assert {"glucose", "HbA1c"} <= terms
    assert not terms & {"asthma", "traffic"}


def test_related_filters_before_it_limits(graph):
    every = graph.related("hypertension", 1000)
    bar = every[2].weight
    assert graph.related("hypertension", 1000, min_weight=bar) == [e for e in every if e.weight >= bar]
    for relation in ("synonym", "related"):
        wanted = [edge for edge in every if edge.relation == relation][:1]
        assert wanted
        assert graph.related("hypertension", 1, relations=[relation]) == wanted
        assert graph.related("hypertension", 1, relations=relation) == wanted
    assert graph.related("hypertension", relations=[]) == []


@pytest.mark.parametrize(
    ("typed", "term"),
    [("Tumours", "tumor"), ("Beta Blocker", "beta-blockers"), ("hiv", "HIV"), ("ASTHMA", "asthma")],
)
def test_a_term_is_found_however_it_is_spelled(graph, typed, term):
    assert typed in graph
    assert graph.related(typed) == graph.related(term) != []


@pytest.mark.parametrize("term", ["zzyzx", "", "((", "😀", "\ud800"])
def test_an_unknown_term_has_no_edges_and_no_path(graph, term):
    assert term not in graph
    assert graph.related(term) == graph.groups(term) == []
    for ends in ((term, "insulin"), ("insulin", term)):
        with pytest.raises(tesa.UnknownTermError, match="no term"):
            graph.path(*ends)


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("limit", -1),
        ("min_weight", -0.1),
        ("min_weight", 1.1),
        ("min_weight", math.nan),
        ("relations", ["a"]),
    ],
)
def test_related_refuses_a_bad_option(graph, option, value):
    with pytest.raises(tesa.OptionError, match=f"^{option}: "):
        graph.related("zzyzx", **{option: value})


def test_path_is_as_strong_as_plain_networkx_finds(graph, network):
    chance = random.Random(0)
    for source in ["insulin", *chance.sample(sorted(network), 5)]:
        costs = nx.single_source_dijkstra_path_length(
            network, source, weight=lambda a, b, data: -math.log(data["weight"])
        )
        for target in chance.sample(sorted(network), 10) + chance.choices(sorted(costs), k=10):
            path = graph.path(source, target)
            if target == source or target not in costs:
                assert path == []
                continue
            assert (path[0].source, path[-1].term) == (source, target)
            assert all(a.term == b.source for a, b in pairwise(path))
            assert math.prod(edge.weight for edge in path) == pytest.approx(math.exp(-costs[target]))


def test_path_prefers_strength_to_shortness_and_follows_direction():
    graph = linked(("fat", "sugar", 0.9), ("sugar", "eye", 0.9), ("fat", "eye", 0.5))
    assert [edge.term for edge in graph.path("fat", "eye")] == ["sugar", "eye"]
    assert graph.path("eye", "fat") == graph.path("fat", "fat") == []


def test_of_equal_paths_the_shorter_wins():
    graph = linked(("fat", "sugar", 1), ("sugar", "eye", 1), ("fat", "eye", 1))
    assert [edge.term for edge in graph.path("fat", "eye")] == ["eye"]


def test_groups_divide_the_neighbours_with_the_strongest_first(graph):
    edges, groups = graph.related("cold", 30), graph.groups("cold", 30)
    places = [[edges.index(edge) for edge in group.terms] for group in groups]
    assert sorted(place for group in places for place in group) == list(range(len(edges)))
    assert places == sorted(map(sorted, places))
    assert all(group.label == group.terms[0].term for group in groups)
    assert groups == graph.groups("cold", 30)


def test_groups_keep_senses_apart():
    senses = [("cough", "fever", "virus"), ("frost", "snow", "winter")]
    network = nx.Graph([pair for sense in senses for pair in combinations(("cold", *sense), 2)])
    groups = tesa.from_networkx(network).groups("cold")
    assert [tuple(edge.term for edge in group.terms) for group in groups] == senses


def test_info_counts_what_the_graph_holds_and_is_a_copy(graph, network):
    info = graph.info()
    assert info["terms"] == len(graph) == len(network)
    assert info["edges"] == sum(info["relations"].values()) == network.number_of_edges()
    info["corpus"].clear()
    assert graph.info()["corpus"]["documents"]
