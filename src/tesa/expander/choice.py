"""A term that was chosen, with what the query needs to know of it."""

from typing import NamedTuple

from tesa.expander.expansion import Addition
from tesa.graph.frozen import RELATIONS, SCALE, Frozen


class Choice(NamedTuple):
    addition: Addition
    boost: float
    """The weight, corrected for what an engine makes of a rare word or of a phrase's several words."""
    span: tuple[int, int] | None = None
    """The part of the query that it stands in for; None for a related term."""
    exact: bool = False
    """It goes to the exact fields only."""


def choice_of(
    frozen: Frozen,
    node: int,
    weight: float,
    relation: int,
    names: tuple[str, ...],
    sources: dict[str, float],
    correction: float,
) -> Choice:
    addition = Addition(frozen.labels[node], _rounded(weight), RELATIONS[relation], names, sources)
    return Choice(addition, _rounded(weight * correction) or 1e-4, None, frozen.exact_only.item(node))


def identities(frozen: Frozen, node: int) -> tuple[str, ...]:
    """What makes a term a repeat of another. The last is its own: one that is sent unstemmed goes by name."""
    return (frozen.stems[node], frozen.labels[node]) if frozen.exact_only[node] else (frozen.stems[node],)


def _rounded(weight: float) -> float:
    """To four decimals, several times faster than `round`."""
    return int(weight * SCALE + 0.5) / SCALE
