"""Matching apart from ranking: which added terms may find records, and which only reorder them."""

import math

from tesa.expander import constants
from tesa.expander.choice import Choice
from tesa.expander.query_model import QueryModel
from tesa.graph.frozen import RULES


def with_finders(model: QueryModel, choices: list[Choice], match: str) -> list[Choice]:
    """The choices, each saying whether it finds. One that stands for typed words always does."""
    if match == "any":
        return choices
    finding = _within_budget(model, choices) if match == "bounded" else set()
    return [choice if choice.span or choice.node in finding else choice.ranking_only() for choice in choices]


def _within_budget(model: QueryModel, choices: list[Choice]) -> set[int]:
    """What the rules link, and the best of the other terms whose records fit. `choices` come best first."""
    related = [choice for choice in choices if choice.span is None]
    finding = {choice.node for choice in related if RULES in choice.addition.sources}
    left = max(constants.LEAST_NEW_HITS, constants.NEW_HITS_SHARE * _plain_hits(model))
    left -= sum(_new_hits(model, choice.node) for choice in choices if choice.span and choice.node >= 0)
    for choice in related:
        if (hits := _new_hits(model, choice.node)) <= max(left, 0):
            left -= hits
            finding.add(choice.node)
    return finding


def _new_hits(model: QueryModel, node: int) -> int:
    """At most. A term that holds a typed word, as `heart failure` does for `heart attack`, finds none."""
    frozen = model.frozen
    return int(frozen.stem_hits[node]) if model.stems.isdisjoint(frozen.stems[node].split()) else 0


def _plain_hits(model: QueryModel) -> float:
    """The records that have any typed word, were the words independent."""
    frozen = model.frozen
    nodes = {word.node for word in model.words if word.node >= 0}
    missed = math.prod(max(1 - frozen.hits.item(node) / frozen.records, 0) for node in nodes)
    return frozen.records * (1 - missed)
