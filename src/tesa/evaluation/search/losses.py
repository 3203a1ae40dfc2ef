"""Finding the added terms that made a query worse, by searching again without them."""

from collections.abc import Sequence
from typing import NamedTuple

from tesa.evaluation.search.collection import Topic
from tesa.evaluation.search.judging import Judge, measured
from tesa.evaluation.search.metrics import NDCG, Metric, ndcg
from tesa.expander.expansion import Addition, Expansion, tree_of
from tesa.query.budget import without_leaves
from tesa.query.tree import Query, leaves

_ENOUGH_TERMS = 5  # more are dropped only while none has helped, and dropping them all would
# Where several terms share the harm, dropping one moves nothing in the top ten. It does further down.
_GUIDES = (NDCG, Metric("nDCG@100", ndcg, 100))


class Loss(NamedTuple):
    """The scores are nDCG@10."""

    topic: Topic
    plain: float
    expanded: float
    blamed: list[Addition]
    """The worst first. Empty where the added terms are not the cause."""
    without_blamed: float
    without_any: float
    """With no added term. What this lacks of `plain` comes from what typed words earn on top."""


def explain(judge: Judge, topic: Topic, expansion: Expansion, plain: float) -> Loss:
    """Drop the term whose absence helps most, then the next, until the loss is made good."""

    def scores(choices: Sequence[Sequence[Addition]]) -> list[list[float]]:
        queries = [without(tree_of(expansion), dropped) for dropped in choices]
        found = judge.catalog.search(queries, judge.fields, _GUIDES[-1].depth)
        rows: list[list[float]] = measured(found, [topic] * len(found), _GUIDES).tolist()
        return rows

    (expanded, _), (without_any, _) = scores([[], expansion.terms])
    best, left = expanded, list(expansion.terms)
    dropped: list[Addition] = []
    blamed: list[Addition] = []
    while left and best < plain:
        if len(dropped) >= _ENOUGH_TERMS and (blamed or without_any <= expanded):
            break
        trials = scores([[*dropped, term] for term in left])
        dropped.append(left.pop(trials.index(max(trials))))
        if max(trials)[0] > best:
            best, blamed = max(trials)[0], list(dropped)
    return Loss(topic, plain, expanded, blamed, best, without_any)


def without(query: Query, terms: Sequence[Addition]) -> Query:
    names = {term.term for term in terms}
    return without_leaves(query, (leaf for leaf in leaves(query) if leaf.name in names))
