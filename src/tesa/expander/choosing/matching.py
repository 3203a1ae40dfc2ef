"""Matching apart from ranking: which added terms may find records, and which only reorder them."""

import math

from tesa.expander.choosing import constants
from tesa.expander.choosing.choice import Choice
from tesa.expander.reading.reader import Reading
from tesa.graph.frozen import RULES


def with_narrower_finders(reading: Reading, choices: list[Choice], match: str) -> list[Choice]:
    """A narrower term that would stand in for a concept, and may not find, becomes a related term."""
    narrower = [choice for choice in choices if choice.span and choice.addition.relation != "synonym"]
    if not narrower:
        return choices
    barred = _barred(reading, choices, narrower, match)
    return [choice._replace(span=None) if choice.node in barred else choice for choice in choices]


def with_related_finders(reading: Reading, choices: list[Choice], match: str) -> list[Choice]:
    """The choices, each saying whether it finds."""
    barred = _barred(reading, choices, [choice for choice in choices if choice.span is None], match)
    return [choice.ranking_only() if choice.node in barred else choice for choice in choices]


def _barred(reading: Reading, choices: list[Choice], wanting: list[Choice], match: str) -> set[int]:
    """Those of `wanting`, which come best first, that may not find. What the rules link is not bounded."""
    if match != "bounded":
        return {choice.node for choice in wanting if match == "synonyms"}
    synonyms = (
        choice.node for choice in choices if choice.addition.relation == "synonym" and choice.node >= 0
    )
    left = max(constants.LEAST_NEW_HITS, constants.NEW_HITS_SHARE * _plain_hits(reading))
    left = max(left - sum(_new_hits(reading, node) for node in synonyms), 0)
    barred = set()
    for choice in wanting:
        if (hits := _new_hits(reading, choice.node)) <= left:
            left -= hits
        elif RULES not in choice.addition.sources:
            barred.add(choice.node)
    return barred


def _new_hits(reading: Reading, node: int) -> int:
    """At most. A term that holds a typed word, as `heart failure` does for `heart attack`, finds none."""
    frozen = reading.frozen
    return int(frozen.stem_hits[node]) if reading.stems.isdisjoint(frozen.stems[node].split()) else 0


def _plain_hits(reading: Reading) -> float:
    """The records that have any typed word, were the words independent."""
    frozen = reading.frozen
    nodes = {word.node for word in reading.words if word.node >= 0}
    missed = math.prod(max(1 - frozen.hits.item(node) / frozen.records, 0) for node in nodes)
    return frozen.records * (1 - missed)
