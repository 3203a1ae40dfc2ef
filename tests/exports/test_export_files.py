import csv
import io
import json
import os
import re

import networkx as nx
import pytest
import rdflib
from rdflib import SKOS

import tesa
from tesa.errors import OptionError, UnknownTermError
from tesa.graph.exports.formats import FORMATS


def from_xml(read):
    def reader(text):
        network = read(io.BytesIO(text.encode()))
        return nx.relabel_nodes(network, dict(network.nodes(data="label")))

    return reader


def from_json(text):
    network = nx.node_link_graph(json.loads(text), edges="edges")
    for *_, data in network.edges(data=True):
        data.update({f"score_{name}": score for name, score in data["sources"].items()})
    return network


def from_csv(text):
    network = nx.DiGraph()
    for row in csv.DictReader(io.StringIO(text, newline="")):
        data = {k: float(v) if k.startswith(("weight", "score")) else v for k, v in row.items() if v}
        network.add_edge(row["source"], row["target"], **data)
    return network


READERS = {
    "graphml": from_xml(nx.read_graphml),
    "gexf": from_xml(nx.read_gexf),
    "json": from_json,
    "csv": from_csv,
}


def from_skos(text):
    rdf = rdflib.Graph().parse(data=text, format="turtle")
    labels = {concept: str(label) for concept, label in rdf.subject_objects(SKOS.prefLabel)}
    return {(labels[s], p.fragment, labels.get(o, str(o))) for s, p, o in rdf if s in labels}


def from_querqy(text):
    """By Querqy's grammar, less everything that means more than a word."""
    word = r"[^\W_][\w'’.-]*"
    rules = {}
    for block in filter(None, text.split("\n\n")):
        head, *lines = block.split("\n")
        typed = re.fullmatch(rf"({word}(?: {word})*) =>", head)[1]
        assert typed not in rules and typed == typed.lower() and lines
        found = [re.fullmatch(rf"  (SYNONYM|UP)\(([\d.]+)\): (\+?{word}(?: \+?{word})*)", x) for x in lines]
        rules[typed] = [(line[1], float(line[2]), line[3]) for line in found]
    return rules


@pytest.mark.parametrize("format", READERS)
def test_every_edge_of_a_built_graph_reads_back(graph, text_of, format):
    read, expected = READERS[format](text_of(graph, format)), graph.to_networkx()
    assert read.is_directed() and set(read.edges) == set(expected.edges)
    for a, b, data in expected.edges(data=True):
        found = read[a][b]
        assert all(found.get(name) == data.get(name) for name in ("weight", "relation", "sense"))
        assert {k[6:]: v for k, v in found.items() if k.startswith("score_")} == data["sources"]
    if format != "csv":
        assert dict(read.nodes(data="document_frequency")) == dict(expected.nodes(data="document_frequency"))


@pytest.mark.parametrize("format", ["graphml", "gexf"])
def test_hostile_terms_stay_text_in_xml(hostile, hostile_terms, text_of, format):
    assert set(READERS[format](text_of(hostile, format))) == {*hostile_terms.values(), "harmless"}


def test_json_keeps_terms_exactly_and_makes_a_graph_again(hostile, text_of):
    again = tesa.from_networkx(from_json(text_of(hostile, "json")))
    assert nx.utils.edges_equal(again.to_networkx().edges(data=True), hostile.to_networkx().edges(data=True))


@pytest.mark.parametrize("delimiter", ",;")
def test_no_cell_is_a_formula(hostile, text_of, delimiter):
    text = text_of(hostile, "csv")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]
    assert {"'=cmd|' /C calc'!A0", "left, right", "'=bell next line"} < set(from_csv(text))


def test_skos_has_labels_and_typed_links(small, text_of):
    assert from_skos(text_of(small, "skos")) > {
        ("heart attack", "altLabel", "myocardial infarction"),
        ("heart attack", "closeMatch", "myocardial infarction"),
        ("heart attack", "broader", "heart disease"),
        ("heart attack", "related", "chest pain"),
        ("myocardial infarction", "narrower", "STEMI"),
        ("tumor", "altLabel", "tumour"),
    }


def test_skos_relates_no_concept_to_its_ancestor(small, text_of):
    assert ("heart attack", "related", "illness") not in from_skos(text_of(small, "skos"))


def test_hostile_terms_stay_text_in_skos(hostile, hostile_terms, text_of):
    assert {term for term, *_ in from_skos(text_of(hostile, "skos"))} == {*hostile_terms.values(), "harmless"}


def test_querqy_rules_carry_weights(small, text_of):
    rules = from_querqy(text_of(small, "querqy"))
    assert rules["heart attacks"] == rules["heart attack"]
    assert rules["heart attack"] == [
        ("SYNONYM", 0.9, "myocardial infarction"),
        ("UP", 0.4, "+heart +disease"),
        ("UP", 0.3, "+chest +pain"),
        ("UP", 0.1, "illness"),
    ]
    assert rules["myocardial infarction"] == [("SYNONYM", 0.3, "stemi")]
    assert rules["tumour"] == [("SYNONYM", 0.9, "tumor")]


def test_hostile_terms_are_no_querqy_syntax(hostile, hostile_terms, graph_of, text_of):
    assert {"field value 1 star", "cats and dogs", "hash"} < set(from_querqy(text_of(hostile, "querqy")))
    as_targets = graph_of(*((f"term{n}", term) for n, term in enumerate(hostile_terms)))
    assert len(from_querqy(text_of(as_targets, "querqy"))) == len(hostile_terms)


def test_a_querqy_rule_stays_short(graph, text_of):
    assert 1 < max(map(len, from_querqy(text_of(graph, "querqy")).values())) <= 13


@pytest.mark.parametrize(
    ("filters", "terms", "edges"),
    [
        ({}, 7, 6),
        ({"min_weight": 0.4}, 5, 4),
        ({"relations": ["synonym", "narrower"]}, 3, 2),
        ({"terms": ["Heart Attacks"]}, 5, 5),
        ({"terms": "heart attack", "depth": 2}, 6, 6),
        ({"terms": "heart attack", "depth": 10**9, "min_weight": 0.5}, 3, 2),
        ({"terms": ["tumour", "heart disease"]}, 3, 1),
        ({"min_weight": 1}, 0, 0),
    ],
)
def test_filters(small, text_of, filters, terms, edges):
    network = from_json(text_of(small, "json", **filters))
    assert (len(network), len(network.edges)) == (terms, edges)


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_with_no_edges_is_valid(small, text_of, format):
    readers = READERS | {"skos": from_skos, "querqy": from_querqy, "solr": str}
    readers["elasticsearch"] = lambda text: json.loads(text)["synonyms_set"]
    assert not readers[format](text_of(small, format, min_weight=1, relations=["related"]))


@pytest.mark.parametrize(
    "options",
    [{"format": "dot"}, {"min_weight": float("nan")}, {"depth": 2}, {"terms": "tumor", "depth": 0}],
)
def test_a_bad_option_leaves_the_old_file(small, tmp_path, options):
    (path := tmp_path / "out").write_text("old")
    with pytest.raises(OptionError):
        small.export(path, **{"format": "csv"} | options)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_an_unknown_term_is_an_error(small, text_of):
    with pytest.raises(UnknownTermError, match="zebra"):
        text_of(small, "csv", terms=["zebra"])


def test_only_a_regular_file_is_replaced(small, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(tesa.TesaError, match="not a regular file"):
        small.export(tmp_path / "pipe", "csv")
