import io

import networkx as nx
import pytest

import tesa


@pytest.fixture(scope="session")
def graph_of():
    """A graph from edges, each `(a, b)` or `(a, b, attributes)`: a strong synonym by default."""

    def graph_of(*edges, nodes=None):
        network = nx.DiGraph()
        network.add_nodes_from((nodes or {}).items())
        for a, b, *attributes in edges:
            usual = {"weight": 0.9, "relation": "synonym", "sources": {"mesh": 1.0}}
            network.add_edge(a, b, **usual | dict(*attributes))
        return tesa.from_networkx(network)

    return graph_of


@pytest.fixture(scope="session")
def text_of():
    def text_of(graph, format, **filters):
        file = io.BytesIO()
        graph.export(file, format, **filters)
        return file.getvalue().decode()

    return text_of


@pytest.fixture(scope="session")
def hostile_terms():
    """Each term, and how it reads on one line."""
    plain = ["=cmd|' /C calc'!A0", "+sum", "-minus", "@home", "semi;=colon", "left, right", "from => into1"]
    plain += [
        "#hash",
        "back\\slash\\",
        '<tag> & "quote"',
        "field:value $1 star*",
        "cats AND (dogs)",
        "Sjögren",
    ]
    return {term: term for term in plain} | {"\t=bell\x07\r\nnext\x00line\ufffe": "=bell next line"}


@pytest.fixture(scope="session")
def hostile(graph_of, hostile_terms):
    sense = {"sense": '=<b>"odd"\x01 (mesh:1)', "sources": {'<"mesh">': 1.0}}
    return graph_of(*((term, "harmless", sense) for term in hostile_terms))


@pytest.fixture(scope="session")
def small(graph_of):
    return graph_of(
        ("heart attack", "myocardial infarction", {"sense": "infarction (mesh:D009203)"}),
        ("heart attack", "chest pain", {"weight": 0.3, "relation": "related", "sources": {"tesa": 0.25}}),
        ("heart attack", "heart disease", {"weight": 0.4, "relation": "broader"}),
        ("myocardial infarction", "STEMI", {"weight": 0.5, "relation": "narrower"}),
        ("heart disease", "illness", {"weight": 0.4, "relation": "broader"}),
        ("heart attack", "illness", {"weight": 0.1, "relation": "related"}),
        nodes={"tumor": {"variants": ("tumor", "tumour"), "document_frequency": 7}},
    )
