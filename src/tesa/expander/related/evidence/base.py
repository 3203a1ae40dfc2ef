"""What every kind of evidence gives."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tesa.frozen.frozen import RELATED
from tesa.storage import Array


class Support(NamedTuple):
    """What one kind of evidence says of one term, for people to read."""

    reason: str
    sources: dict[str, float]
    concepts: tuple[int, ...] = ()
    """The numbers of the query's concepts that led to the term."""
    relation: int = RELATED
    origin: int = -1
    """The node whose edge counts most, if edges led to the term."""


class Evidence(NamedTuple):
    """The proposed nodes, each with a value. A node may recur: its values should add up to at most 1."""

    nodes: Array
    values: Array
    support: Callable[[int], Support]
    """Explains one of the nodes. It is called only for those that are added."""
    listed: Mapping[int, float] = {}
    """The nodes that the vocabulary links to, each with that score times its concept's share of the query."""
