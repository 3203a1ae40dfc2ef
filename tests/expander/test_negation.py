"""Which concepts of a query are negated."""

import networkx as nx
import pytest

import tesa
from tesa.expander.options import Options
from tesa.expander.reading.reader import Reader
from tesa.graph.graph import frozen_of

TERMS = "sugar|salt|smokers|non-smokers|insurance|dental|cookies|free|pain|adults|NO|synthase|wire|meals"


@pytest.fixture(scope="module")
def read():
    network = nx.Graph()
    network.add_nodes_from(TERMS.split("|"))
    reader = Reader(frozen_of(tesa.from_networkx(network)))
    return lambda query: reader.read(query, Options())


@pytest.mark.parametrize(
    ("query", "negated"),
    [
        ("sugar free cookies", ["sugar"]),
        ("Sugar-Free", ["Sugar"]),
        ("no sugar cookies", ["sugar"]),
        ("non-dental insurance", ["dental"]),
        ("anti-sugar", ["sugar"]),
        ("wire-less", ["wire"]),
        ("adults without dental insurance in pain", ["dental", "insurance"]),
        ("cookies without sugar or salt, meals", ["sugar", "salt"]),
        ("meals free of salt", ["salt"]),
        ("free meals", []),
        ("sugar, free meals", []),
        ("pain less than adults", []),
        ("NO synthase", []),
    ],
)
def test_a_marker_negates_the_concepts_in_its_reach(read, query, negated):
    assert [query[each.start : each.end] for each in read(query).concepts if each.is_negated] == negated


def test_a_term_that_holds_its_marker_is_not_negated_but_its_part_is(read):
    reading = read("non-smokers")
    assert [concept.is_negated for concept in reading.concepts] == [False]
    assert [reading.frozen.labels[part.node] for part in reading.negated] == ["smokers"]


def test_a_marker_is_not_expanded(read):
    assert [concept.expandable for concept in read("sugar free").concepts] == [True, False]
    assert [concept.expandable for concept in read("free meals").concepts] == [True, True]
