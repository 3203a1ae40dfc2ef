"""The other number of a word. What it finds on a real server is in tests/rewriter."""

import networkx as nx
import pytest

import tesa
from tesa.expander.expansion import tree_of
from tesa.query.tree import leaves

WORDS = ["overdose", "injuries", "headache", "diabetes", "Texas", "STD", "virus", "study", "pneumonia"]
WORDS += ["trial", "aid", "AIDS"]


def forms_of(expansion):
    return [leaf.text for leaf in leaves(tree_of(expansion)) if leaf.is_form]


@pytest.fixture(scope="module")
def expand():
    network = nx.Graph()
    network.add_nodes_from(WORDS)
    network.add_edge("overdose", "drug poisoning", relation="synonym")
    network.add_nodes_from(["drug", "poisoning"])
    return tesa.Expander(tesa.from_networkx(network)).expand


@pytest.mark.parametrize(
    ("word", "other"),
    [
        ("injury", "injuries"),
        ("trial", "trials"),
        ("Injuries", "injury"),
        ("headaches", "headache"),
        ("STDs", "STD"),
    ],
)
def test_a_word_gets_its_other_number(expand, word, other):
    assert forms_of(expand(word)) == [other]


def test_an_acronym_gets_its_plural_and_its_dotted_form(expand):
    assert {leaf.text for leaf in leaves(tree_of(expand("STD")))} == {"STD", "STDs", "S.T.D."}


@pytest.mark.parametrize("word", ["diabetes", "texas", "virus", "study", "pneumonia", "unknowns", "aid"])
def test_a_name_a_filler_and_an_uncounted_or_unknown_word_get_none(expand, word):
    assert not forms_of(expand(word))


def test_the_forms_are_sent_but_are_no_terms(expand):
    expansion = expand("overdoses")
    assert [addition.term for addition in expansion.terms] == ["drug poisoning"]
    assert all(f"'{form}'" in str(expansion.to_elasticsearch()) for form in ("overdose", "drug poisonings"))


@pytest.mark.parametrize("operand", ['"injury"', "-injury", "title:injury", "injury*"])
def test_what_is_quoted_or_excluded_stays_as_typed(expand, operand):
    assert set(forms_of(expand(f"trial {operand}"))) == {"trials"}


def test_the_forms_take_no_room_from_the_query(expand):
    expansion = expand(" ".join(["injury", *(f"w{n}" for n in range(498))]))
    assert not expansion.truncated
    assert "injuries" not in str(expansion.to_elasticsearch())


@pytest.mark.parametrize(("analyzer", "is_sent"), [("english", False), ("standard", True)])
def test_fields_that_are_known_to_stem_get_no_forms(analyzer, is_sent):
    mapping = {"mappings": {"properties": {"title": {"type": "text", "analyzer": analyzer}}}}
    expander = tesa.Expander(tesa.from_networkx(nx.empty_graph(WORDS)), fields=["title"], mapping=mapping)
    assert ("injuries" in str(expander.expand("injury").to_elasticsearch())) == is_sent
    assert "injuries" in str(expander.expand("injury").to_elasticsearch(["notes"]))
