"""What every kind of evidence gives."""

from collections.abc import Callable
from typing import NamedTuple

from tesa.frozen.frozen import RELATED
from tesa.storage import Array


class Support(NamedTuple):
    """What one kind of evidence says of one term, for people to read."""

    reason: str
    sources: dict[str, float]
    concepts: tuple[int, ...] = ()
    """The numbers of those that led to it."""
    relation: int = RELATED


class Evidence(NamedTuple):
    """A node may come several times. Its values are summed, to at most 1."""

    nodes: Array
    values: Array
    support: Callable[[int], Support]
    """Of one of the nodes. It is asked only about those that are added."""
