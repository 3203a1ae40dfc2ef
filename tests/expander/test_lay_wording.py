"""Everyday queries on small, model-written catalogues, with the built-in vocabulary."""

from itertools import permutations

import networkx as nx
import pytest

import tesa
from tesa.catalog.memory import MemoryCatalog
from tesa.expander.expansion import tree_of

TITLES = [
    "Low back pain in adults",
    "Lumbago and work",
    "Gastric ulcer",
    "Infertility assessment",
    "Emergency contraception",
    "Advance directives",
    "Hallux valgus surgery",
    "Heat stroke in summer",
    "Cannabis use among students",
    "Hyperthyreosis",
    "Carbonated mineral water",
    "Water filters, descalers and jugs for carbonated drinks",
    "Intramural sports",
    "Steak knives",
    "Bathroom shelf",
    "Dog licenses",
    "Wi-Fi hotspots",
    "Memory foam mattress",
    "Absentee ballot request",
]


@pytest.fixture(scope="module")
def graph():
    return tesa.build([{"title": title} for title in TITLES])


@pytest.fixture(scope="module")
def expand(graph):
    return tesa.Expander(graph).expand


@pytest.fixture(scope="module")
def found(expand, catalog_of):
    catalog = catalog_of(*TITLES, analyzer="standard")
    return lambda query: set(catalog.scores(expand(query, operator="and")))


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("pain in my lower back", "Low back pain in adults"),
        ("ulcers stomach", "Gastric ulcer"),
        ("cant get pregnant", "Infertility assessment"),
    ],
)
def test_a_name_is_read_in_another_order_or_form(found, query, title):
    assert title in found(query)


@pytest.mark.parametrize("query", ["ulcers stomach", "pain in my lower back"])
def test_a_rule_on_one_of_its_words_keeps_a_name_from_being_reworded(graph, query, tmp_path):
    (rules := tmp_path / "rules.txt").write_text("synonym: ulcers -> sores\nsynonym: pain -> sores\n")
    graph.save(tmp_path / "graph.tesa")
    expand = tesa.Expander(tesa.load(tmp_path / "graph.tesa", rules=rules)).expand
    assert "sores" in {term.term for term in expand(query)}


def test_a_name_keeps_its_head_word():
    expand = tesa.Expander(tesa.build([{"title": "Nursing homes"}, {"title": "Old folks home"}])).expand
    assert [concept.text for concept in expand("nursing in the home").concepts] == ["nursing", "home"]


def test_a_negation_keeps_its_place_in_a_name():
    expand = tesa.Expander(tesa.build([{"title": "Sugar-free gum"}, {"title": "Sugarless mints"}])).expand
    assert [concept.text for concept in expand("free sugar").concepts] == ["free", "sugar"]


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("morning after pill", "Emergency contraception"),
        ("sunstroke", "Heat stroke in summer"),
        ("vote by mail", "Absentee ballot request"),
    ],
    ids=["a related name", "a kind of it", "the records' related name"],
)
def test_a_link_that_is_no_synonym_stands_in(expand, found, query, title):
    assert found(query) == {title}
    assert expand(query, operator="and").stand_in.lower() in title.lower()


def test_a_name_finds_a_title_that_has_its_words_close_together(expand, found, catalog_of):
    wanted, expansion = {"Carbonated mineral water"}, expand("fizzy water", operator="and")
    assert found("fizzy water") == set(catalog_of(*TITLES).lucene(expansion)) == wanted
    in_memory = MemoryCatalog([tesa.Document(title, title) for title in TITLES])
    assert {hit.id for hit in in_memory.search([tree_of(expansion)], ["title"], 10)[0]} == wanted


def test_a_phrase_whose_own_synonym_no_record_has_is_read_by_word(found):
    assert found("bunion surgery") == {"Hallux valgus surgery"}


@pytest.mark.parametrize("query", ["pot roast", "flower pot", "plant pot"])
def test_an_ambiguous_word_in_a_listed_phrase_keeps_its_other_sense(expand, query):
    assert "cannabis" in {term.term.lower() for term in expand("pot")}
    assert "cannabis" not in {term.term.lower() for term in expand(query)}


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("knife", "Steak knives"),
        ("shelves", "Bathroom shelf"),
        ("licence", "Dog licenses"),
        ("wifi", "Wi-Fi hotspots"),
        ("matress", "Memory foam mattress"),
    ],
)
def test_another_form_or_a_slip_finds_a_word_that_one_record_has(found, query, title):
    assert title in found(query)


def test_two_slips_do_not_lead_to_a_word_that_one_record_has(expand):
    assert expand("intraoral").corrected is None


def test_a_word_is_not_corrected_to_its_opposite(expand):
    assert expand("hyperthyrosis").corrected.lower() == "hyperthyreosis"
    assert not expand("hypothyreosis").terms


CITY = [
    ("Animal shelter intake", "Cats and dogs taken in by the shelter"),
    ("Dog licenses", "Licensed dogs by breed"),
    ("Garbage truck routes", "Routes driven by sanitation crews"),
    ("Fire stations", "Location of fire stations"),
    ("Motor vehicle collisions", "Crashes of motor vehicles"),
    *((f"Ledger{n}x plan{n}x", f"Budget{n}x ledger{n}x by ward{n}x and year{n}x") for n in range(60)),
]


@pytest.fixture(scope="module")
def city():
    return tesa.Expander(tesa.build([{"title": title, "abstract": text} for title, text in CITY])).expand


@pytest.mark.parametrize(("records", "finds"), [(1, False), (20, True)])
def test_a_link_that_was_learned_from_one_record_only_ranks(records, finds):
    network = nx.DiGraph(meta={"corpus": {"documents": 100, "summary": ""}})
    for pair in permutations(["tree", "street"]):
        network.add_edge(*pair, weight=0.9, sources={"cooccurrence": 0.5})
    nx.set_node_attributes(network, records, "document_frequency")
    [street] = tesa.Expander(tesa.from_networkx(network)).expand("tree")
    assert street.finds == finds


@pytest.mark.parametrize("query", ["cat licenses", "fire trucks"])
def test_a_neighbour_of_one_word_stands_in_for_no_whole_query(city, query):
    assert city(query, operator="and").stand_in is None
