"""What scripts and notebooks get: a neighbourhood in networkx, and results as tables."""

import lxml.html
import networkx as nx
import pandas as pd
import pytest

import tesa
from tesa.graph.graph import frozen_of


@pytest.mark.parametrize("depth", [None, 2])
def test_a_neighbourhood_is_networkxs_own_ego_graph(graph, network, depth):
    near, ego = (
        graph.to_networkx(terms=["Diabetes"], depth=depth),
        nx.ego_graph(network, "diabetes", depth or 1),
    )
    assert set(near) == set(ego)
    assert {(a, b): w for a, b, w in near.edges(data="weight")} == nx.get_edge_attributes(ego, "weight")


def test_a_neighbourhood_is_written_for_gephi_and_read_back(graph, tmp_path):
    near = graph.to_networkx(terms="heart attack", depth=2)
    nx.write_gexf(near, tmp_path / "near.gexf")
    nx.write_graphml(near, tmp_path / "near.graphml")
    read = nx.read_graphml(tmp_path / "near.graphml")
    assert read.adj == near.adj
    assert read.edges["heart attack", "myocardial infarction"]["score_vocabulary"] == 1
    assert tesa.from_networkx(read).related("heart attack")[0][:4] == graph.related("heart attack")[0][:4]


def test_a_neighbourhood_needs_known_terms(graph):
    with pytest.raises(tesa.UnknownTermError):
        graph.to_networkx(terms=["zzyzx"])
    with pytest.raises(tesa.OptionError, match="needs a term"):
        graph.to_networkx(depth=2)


@pytest.fixture(scope="module")
def small():
    network = nx.DiGraph()
    network.add_edge("flu", "<b>influenza</b>", weight=0.9, relation="synonym", sources={"mine": 1.0})
    return tesa.from_networkx(network)


def test_edges_print_as_a_table(small):
    assert str(small.related("flu")).splitlines() == [
        "source  term              weight  relation  sources    sense",
        "flu     <b>influenza</b>  0.90    synonym   mine 1.00",
    ]
    assert str(small.related("absent")) == "[]"


def test_an_expansion_prints_as_a_table(small):
    title, header, row = str(tesa.Expander(small).expand("flu")).splitlines()
    assert title == "Expansion of “flu”"
    assert header.split() == ["term", "weight", "relation", "from", "sources"]
    assert row.split()[::2] == ["<b>influenza</b>", "synonym", "mine"]


def test_results_go_into_a_notebook_as_text_and_into_pandas(small):
    expansion = tesa.Expander(small).expand("flu <i>")
    for result in (
        small.related("flu"),
        small.path("flu", "<b>influenza</b>"),
        small.groups("flu")[0].terms,
        expansion,
    ):
        table = lxml.html.fromstring(result._repr_html_())
        assert "<b>influenza</b>" in table.xpath("//td/text()")
        assert not table.xpath("//b | //i")
        assert pd.DataFrame(result)[["term", "relation"]].values.tolist() == [["<b>influenza</b>", "synonym"]]


def test_loading_leaves_no_table_for_the_first_query(graph_file):
    assert vars(frozen_of(tesa.load(graph_file))).keys() >= {
        "incoming",
        "reach",
        "stem_hits",
        "stem_signatures",
    }
