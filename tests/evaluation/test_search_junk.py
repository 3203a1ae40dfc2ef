import pytest
from junk_share import junk_share

from tesa import Document
from tesa.catalog.memory import MemoryCatalog
from tesa.evaluation.search.collection import Topic
from tesa.expander.expansion import Addition

CATALOG = MemoryCatalog(
    [
        Document("a", "Gingivitis and plaque", "Patients who avoid chewing gum"),
        Document("b", "Chewing gum after surgery"),
        Document("c", "Arterial plaques"),
        Document("d", "Gum pain when chewing"),
    ]
)
GUMS = Topic("1", "gum disease", {"a": 2, "d": 1})
ARTERIES = Topic("2", "hard arteries", {"c": 1})


def term(text, weight, source="wordnet"):
    return Addition(term=text, weight=weight, relation="related", from_=(), sources={source: 1.0})


def test_it_is_the_weight_on_phrases_that_find_nothing_relevant():
    added = [term("gingivitis", 0.6), term("chewing gum", 0.2)]
    assert junk_share([added], [GUMS], CATALOG) == pytest.approx(0.25)


def test_weight_is_pooled_over_the_queries():
    added = [[term("gingivitis", 0.9)], [term("gingivitis", 0.1)]]
    assert junk_share(added, [GUMS, ARTERIES], CATALOG) == pytest.approx(0.1)


def test_spellings_and_terms_that_no_record_has_are_left_out():
    added = [term("gingivitis", 0.5), term("arterial", 0.5), term("surgery", 1, "spelling"), term("zebra", 1)]
    assert junk_share([added], [GUMS], CATALOG) == 0.5


@pytest.mark.parametrize(("min_precision", "share"), [(0.5, 0), (0.51, 1)])
def test_a_term_is_junk_only_below_the_threshold(min_precision, share):
    assert junk_share([[term("plaque", 1)]], [GUMS], CATALOG, min_precision=min_precision) == share


def test_only_the_given_fields_count():
    assert junk_share([[term("chewing gum", 1)]], [GUMS], CATALOG, ["title", "abstract"]) == 0


def test_adding_nothing_adds_no_junk():
    assert junk_share([[]], [GUMS], CATALOG) == 0
