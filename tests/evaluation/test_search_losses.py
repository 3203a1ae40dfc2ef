import pytest

import tesa
from tesa.catalog.memory import MemoryCatalog
from tesa.evaluation.search.collection import Topic
from tesa.evaluation.search.judging import Judge
from tesa.evaluation.search.losses import explain, without
from tesa.evaluation.search.metrics import NDCG
from tesa.expander.expansion import Addition, Expansion, tree_of
from tesa.expander.writing.composer import Written
from tesa.query.additions import Additions
from tesa.query.tree import Bool, Match, leaves

TOPIC = Topic("q", "cold", {"right": 1})


def loss_of(typed, added, titles):
    documents = [tesa.Document("right", "cold"), *(tesa.Document(title, title) for title in titles)]
    judge = Judge(MemoryCatalog(documents), [TOPIC])
    terms = [Addition(term, 0.5, "related", ("cold",), {}) for term in added]
    tree = Bool(should=(*typed, *(Match(term, boost=9, priority=0.5, name=term) for term in added)))
    expansion = Expansion(
        TOPIC.text, [], terms, False, "graph", None, None, None, Written(tree, Additions(), {}), judge.fields
    )
    return explain(judge, TOPIC, expansion, 1.0)


def test_only_the_harmful_terms_are_blamed():
    loss = loss_of([Match("cold")], ["cough", "ice", "frost"], ["ice", "frost", "frost bite"])
    assert [term.term for term in loss.blamed] == ["frost", "ice"]
    assert loss.expanded < loss.without_blamed == loss.without_any == 1


def test_terms_that_share_the_harm_are_all_blamed():
    words = ["ice", "frost", "snow", "hail", "sleet", "rime", "slush"]
    loss = loss_of([Match("cold")], words, [" ".join(words)])
    assert (len(loss.blamed), loss.without_blamed) == (len(words), 1)


def test_no_term_is_blamed_for_what_the_typed_words_did():
    loss = loss_of([Match("cold"), Match("ice", boost=9)], ["cough"], ["ice"])
    assert loss.blamed == []
    assert loss.expanded == loss.without_any < 1


@pytest.mark.parametrize("text", ["heart attack", "tumor tumour", "high blood pressure diet"])
def test_leaving_out_the_added_terms_leaves_what_was_typed(graph, text):
    expansion = tesa.Expander(graph).expand(text)
    before, after = (list(leaves(without(tree_of(expansion), terms))) for terms in ([], expansion.terms))
    added = {term.term for term in expansion.terms}
    assert added and added <= {leaf.name for leaf in before}
    assert added.isdisjoint(leaf.name for leaf in after)
    assert after[0].text == text


def test_a_live_expansion_that_fell_back_is_an_error(graph):
    class Down:
        def doc_vectors(self, *_):
            raise tesa.TesaError("down")

    judge = Judge(MemoryCatalog([tesa.Document("right", "cold")]), [TOPIC])
    with pytest.raises(tesa.TesaError, match="query 'q' was not expanded live"):
        judge.expanded(tesa.Expander(graph, Down()), [NDCG])
