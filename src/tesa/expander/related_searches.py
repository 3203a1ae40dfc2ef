"""Other things that someone who typed a query might search for."""

from typing import NamedTuple

from tesa.expander.choosing.choice import rounded
from tesa.expander.expansion import Expansion
from tesa.frozen.frozen import Frozen

_LONE_WORD = 0.5  # against a phrase; a word that ranks well, as `admission` may, is a vague search


class RelatedSearch(NamedTuple):
    query: str
    weight: float


def related_searches(frozen: Frozen, expansion: Expansion) -> list[RelatedSearch]:
    """The related terms that records have, best first. A synonym would only repeat the same search."""
    found = []
    for addition in expansion.terms:
        node = frozen.find(frozen.language.term_key(addition.term))
        if addition.relation != "synonym" and node >= 0 and frozen.hits[node]:
            share = 1 if " " in addition.term else _LONE_WORD
            found.append(RelatedSearch(addition.term, rounded(addition.weight * share)))
    return sorted(found, key=lambda search: -search.weight)
