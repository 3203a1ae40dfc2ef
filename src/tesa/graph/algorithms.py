"""Paths and clusters, by networkx's algorithms over the frozen arrays."""

from collections.abc import Iterator, Mapping
from itertools import combinations, pairwise

import networkx as nx
import numpy as np

from tesa.frozen.frozen import SCALE, VECTOR_SCALE, Frozen
from tesa.storage import Array

_LEAST_COSINE = 0.3  # below this, two neighbours' vectors say nothing of a shared topic


class _Adjacency(Mapping[int, dict[int, dict[str, float]]]):
    """Reads a node's edges when networkx asks for them, so that a search copies only what it visits."""

    def __init__(self, frozen: Frozen, *, backwards: bool) -> None:
        self._frozen, self._backwards = frozen, backwards

    def __getitem__(self, node: int) -> dict[int, dict[str, float]]:
        others, weights = self._edges(node)
        costs = np.log(SCALE / weights) + 1e-9  # of equal chains, the shorter wins
        return {n: {"cost": c} for n, c in zip(others.tolist(), costs.tolist(), strict=True)}

    def _edges(self, node: int) -> tuple[Array, Array]:
        frozen = self._frozen
        if self._backwards:
            numbers, starts = frozen.incoming
            at = numbers[starts[node] : starts[node + 1]]
        else:
            at = np.arange(frozen.starts[node], frozen.starts[node + 1])
        if frozen.blocks.names:
            at = at[~frozen.blocks.hide(at)]
        others = frozen.starts.searchsorted(at, "right") - 1 if self._backwards else frozen.targets[at]
        return others, frozen.weights[at]

    def __iter__(self) -> Iterator[int]:
        return iter(range(len(self)))

    def __len__(self) -> int:
        return len(self._frozen.keys)


class _LazyDiGraph(nx.DiGraph):  # type: ignore[misc]
    """Enough of a graph for a search between `ends`, through networkx's factories for custom storage."""

    def __init__(self, frozen: Frozen, ends: tuple[int, int]) -> None:
        nodes: dict[int, dict[str, float]] = {node: {} for node in ends}
        # A DiGraph asks its factory for the successors, and then for the predecessors.
        adjacencies = iter([_Adjacency(frozen, backwards=False), _Adjacency(frozen, backwards=True)])
        self.adjlist_outer_dict_factory = lambda: next(adjacencies)
        self.node_dict_factory = lambda: nodes
        super().__init__()


def strongest_path(frozen: Frozen, source: int, target: int) -> list[tuple[int, int]]:
    """Each step's node, and the number of the edge that leaves it."""
    view = _LazyDiGraph(frozen, (source, target))
    try:
        chain = nx.bidirectional_dijkstra(view, source, target, weight="cost")[1]
    except nx.NetworkXNoPath:
        return []
    return [
        (a, frozen.starts[a] + frozen.targets[frozen.edges(a)].tolist().index(b)) for a, b in pairwise(chain)
    ]


def clusters(frozen: Frozen, nodes: list[int], senses: list[str | None]) -> list[list[int]]:
    """Positions in `nodes`, grouped by the edges among them, their vectors and their senses."""
    vectors = frozen.vectors[nodes].astype(np.float32) / VECTOR_SCALE
    ties = np.where((cosines := vectors @ vectors.T) >= _LEAST_COSINE, cosines**2, 0)
    place = {node: n for n, node in enumerate(nodes)}
    for n, node in enumerate(nodes):
        edges = frozen.edges(node)
        for other, weight in zip(frozen.targets[edges].tolist(), frozen.weights[edges].tolist(), strict=True):
            if other in place:
                ties[n, place[other]] += weight / SCALE
    network = nx.empty_graph(len(nodes))
    for a, b in combinations(range(len(nodes)), 2):
        if tie := float(ties[a, b] + ties[b, a]) + (senses[a] is not None and senses[a] == senses[b]):
            network.add_edge(a, b, weight=tie)
    return sorted(map(sorted, nx.community.louvain_communities(network, seed=0)))
