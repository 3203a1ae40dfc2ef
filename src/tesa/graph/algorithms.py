"""Paths and clusters, by networkx's algorithms over the frozen arrays."""

from collections.abc import Iterator, Mapping
from itertools import combinations, pairwise

import networkx as nx
import numpy as np

from tesa.graph.frozen import SCALE, VECTOR_SCALE, Frozen
from tesa.storage import Array, offsets_of

_LEAST_COSINE = 0.3  # below this, two neighbours' vectors say nothing of a shared topic


class _Adjacency(Mapping[int, dict[int, dict[str, float]]]):
    """Reads a node's edges when networkx asks for them, so that a search copies only what it visits."""

    def __init__(self, starts: Array, others: Array, weights: Array) -> None:
        self._starts, self._others, self._weights = starts, others, weights

    def __getitem__(self, node: int) -> dict[int, dict[str, float]]:
        edges = slice(self._starts[node], self._starts[node + 1])
        costs = np.log(SCALE / self._weights[edges]) + 1e-9  # of equal chains, the shorter wins
        return {n: {"cost": c} for n, c in zip(self._others[edges].tolist(), costs.tolist(), strict=True)}

    def __iter__(self) -> Iterator[int]:
        return iter(range(len(self)))

    def __len__(self) -> int:
        return len(self._starts) - 1


def strongest_path(frozen: Frozen, source: int, target: int) -> list[tuple[int, int]]:
    """Each step's node, and the number of the edge that leaves it."""
    nodes = len(frozen.keys)
    owners = np.repeat(np.arange(nodes, dtype=np.int32), np.diff(frozen.starts))
    incoming = np.argsort(frozen.targets)
    view = nx.DiGraph()  # filled in the way that networkx makes its own graph views
    view._node = dict.fromkeys((source, target), {})  # noqa: RUF024
    view._succ = _Adjacency(frozen.starts, frozen.targets, frozen.weights)
    view._pred = _Adjacency(
        offsets_of(np.bincount(frozen.targets, minlength=nodes)), owners[incoming], frozen.weights[incoming]
    )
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
