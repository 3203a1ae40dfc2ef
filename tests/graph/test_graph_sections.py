"""The lists of records and the antonyms that a graph keeps for expansion."""

import pytest

import tesa
from tesa.builder import constants
from tesa.graph.graph import frozen_of

RECORDS = [
    {"title": "Rural clinics", "abstract": "Aging and care."},
    {"title": "Urban clinic care"},
    {"title": "Care by age", "abstract": "Rural and urban."},
]


def listed(graph, *stems):
    found = map(frozen_of(graph).postings.records, stems)
    return [None if records is None else records.tolist() for records in found]


@pytest.fixture(scope="module")
def built():
    return tesa.build(RECORDS)


def test_a_stem_lists_the_records_of_all_its_words(built):
    assert listed(built, "ag", "clinic", "care", "absent") == [[0, 2], [0, 1], [0, 1, 2], None]


def test_the_lists_are_the_catalogues_and_outlast_networkx(built):
    adapted = tesa.from_networkx(built.adapt([{"title": "Beds"}, {"title": "Clinic beds"}]).to_networkx())
    assert listed(adapted, "bed", "clinic", "rural") == [[0, 1], [1], None]


def test_a_stem_has_its_whole_list_or_none(monkeypatch):
    monkeypatch.setattr(constants, "MOST_POSTINGS", 2)
    records = [{"title": "Aging"}, {"title": "Age"}, {"title": "Age"}, {"title": "Beds"}]
    assert listed(tesa.build(records, wordnet=False), "ag", "bed") == [None, [3]]


def test_a_term_knows_its_antonyms(built):
    frozen = frozen_of(tesa.from_networkx(built.to_networkx()))
    assert frozen.opposites(frozen.find("rural")) == {frozen.find("urban")}
    assert frozen.opposites(frozen.find("clinic")) == set()
