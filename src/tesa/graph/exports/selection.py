"""The part of a graph that an export holds."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tesa.errors import OptionError
from tesa.frozen.frozen import RELATIONS, SCALE, Frozen
from tesa.storage import Array, gather

_BATCH = 20_000  # edges that are Python objects at one time


Write = Callable[[str], object]


class Exported(NamedTuple):
    """What an export wrote. For an engine, `terms` counts the rules and `links` what they add."""

    terms: int
    links: int
    left_out: int = 0
    """The rules that the format had no room for."""


class Row(NamedTuple):
    origin: int
    target: int
    weight: float
    relation: str
    sense: str | None
    scores: list[float]
    """One for each of the graph's sources, 0 where it is silent."""


@dataclass(frozen=True)
class Selection:
    frozen: Frozen
    relations: Collection[int]
    scope: Array
    """For each node, whether it lies in the chosen neighbourhood."""
    nodes: Array
    edges: Array
    """Positions in the graph's edge arrays, so by origin and then strongest first."""

    @cached_property
    def origins(self) -> Array:
        return np.searchsorted(self.frozen.starts, self.edges, "right") - 1

    @property
    def size(self) -> Exported:
        return Exported(len(self.nodes), len(self.edges))

    def edges_from(self, node: int) -> Array:
        first, last = self.edges.searchsorted(self.frozen.starts[node : node + 2])
        return self.edges[first:last]

    def rows(self) -> Iterator[Row]:
        frozen = self.frozen
        for start in range(0, len(self.edges), _BATCH):
            at = self.edges[start : start + _BATCH]
            yield from map(
                Row,
                self.origins[start : start + _BATCH].tolist(),
                frozen.targets[at].tolist(),
                (frozen.weights[at] / SCALE).tolist(),
                [RELATIONS[relation] for relation in frozen.relations[at].tolist()],
                [frozen.senses[sense] if sense >= 0 else None for sense in frozen.edge_senses[at].tolist()],
                (frozen.scores[at] / SCALE).tolist(),
            )


def select(
    frozen: Frozen, min_weight: float, relations: Collection[int], centres: list[int], depth: int | None
) -> Selection:
    """The edges that pass the filters, among the nodes that `depth` of them lead to from the centres."""
    if not 0 <= min_weight <= 1:
        raise OptionError("min_weight", f"must be between 0 and 1, not {min_weight}")
    if depth is not None and not centres:
        raise OptionError("depth", "needs a term to start from")
    if depth is not None and depth < 1:
        raise OptionError("depth", f"must be at least 1, not {depth}")
    kept = np.isin(frozen.relations, list(relations)) & (frozen.weights / SCALE >= min_weight)
    degrees = np.diff(frozen.starts)
    shown = scope = np.ones(len(degrees), bool)
    if centres:
        shown = scope = _neighbourhood(frozen, kept, centres, depth or 1)
        kept &= np.repeat(scope, degrees) & scope[frozen.targets]
    elif min_weight or len(set(relations)) < len(RELATIONS):
        shown = np.zeros_like(scope)
        shown[frozen.targets[kept]] = shown[np.repeat(np.arange(len(degrees)), degrees)[kept]] = True
    return Selection(frozen, relations, scope, np.flatnonzero(shown), np.flatnonzero(kept))


def _neighbourhood(frozen: Frozen, kept: Array, centres: list[int], depth: int) -> Array:
    reached = np.zeros(len(frozen.keys), bool)
    frontier = np.array(centres)
    reached[frontier] = True
    for _ in range(depth):
        at, _offsets = gather(frozen.starts, frontier)
        targets = np.unique(frozen.targets[at[kept[at]]])
        frontier = targets[~reached[targets]]
        if not len(frontier):
            break
        reached[frontier] = True
    return reached
