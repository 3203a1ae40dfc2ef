"""Merging the sources' edges.

The typed links meet in a networkx graph, which settles each edge's relation and sense. The corpus's scores
are then looked up for them. Its other edges, which are millions, have nothing to settle and stay in arrays.
"""

from collections.abc import Container, Iterable, Mapping, Sequence

import networkx as nx
import numpy as np
from scipy import sparse

from tesa.builder.thesauri.thesaurus_links import Link
from tesa.frozen.edge_weights import merge
from tesa.frozen.freeze import Edges
from tesa.frozen.frozen import RELATED
from tesa.storage import Array


class Network:
    """The edges of all sources. A typed one holds its relation, its sense, and each source's score."""

    def __init__(
        self,
        keys: Sequence[str],
        learned: Mapping[str, sparse.csr_array],
        typed: Iterable[tuple[str, Iterable[Link]]],
        deleted: Container[str],
    ) -> None:
        """`learned` has keys × keys for each source. Its edges are untyped: they never make a synonym.

        `typed` has the other sources. In each the strongest link sets the relation; a later one overrules.
        The `deleted` keys become no nodes.
        """
        self._graph = graph = nx.DiGraph()
        sources = set()
        for source, links in typed:
            for origin, target, relation, score, sense in links:
                if score > graph.get_edge_data(origin, target, {}).get(source, 0):
                    graph.add_edge(origin, target, relation=relation, sense=sense, **{source: score})
                    sources.add(source)
        graph.remove_nodes_from([key for key in graph if key in deleted])
        self.keys = sorted(key for key in {*keys, *graph} if key not in deleted)
        self._number = {key: n for n, key in enumerate(self.keys)}
        numbers = [self._number.get(key, -1) for key in keys]
        learned = {source: renumbered(scores, numbers, len(self.keys)) for source, scores in learned.items()}
        self._learned = {source: scores for source, scores in learned.items() if scores.nnz}
        self.sources = sorted({*self._learned, *sources})

    def has_score(self, origin: str, target: str, sources: Iterable[str]) -> bool:
        """Whether one of these typed sources gives the edge."""
        return not self._graph.get_edge_data(origin, target, {}).keys().isdisjoint(sources)

    def edges(self, without: Iterable[tuple[str, str]]) -> Edges:
        """The typed edges and then those that were only learned, except the pairs in `without`."""
        dropped = [pair for pair in without if pair[0] in self._number and pair[1] in self._number]
        self._graph.remove_edges_from(dropped)
        typed = list(self._graph.edges(data=True))
        ends, settled = (
            np.array([[self._number[edge[side]] for edge in edges] for side in (0, 1)], np.int32)
            for edges in (typed, typed + dropped)
        )
        is_settled = sparse.csr_array(
            (np.ones(settled.shape[1], bool), tuple(settled)), (len(self.keys),) * 2
        )
        is_learned = sum(self._learned.values(), sparse.csr_array(is_settled.shape, dtype=np.float32)) > 0
        origins, targets = np.hstack([ends, (is_learned > is_settled).nonzero()])

        scores = np.zeros((len(origins), len(self.sources)), np.float32)
        for column, source in enumerate(self.sources):
            if source in self._learned:
                scores[:, column] = self._learned[source][origins, targets]
            else:
                scores[: len(typed), column] = [data.get(source, 0) for _, _, data in typed]
        relations = np.full(len(origins), RELATED, np.uint8)
        relations[: len(typed)] = [data["relation"] for _, _, data in typed]
        senses = [data["sense"] for _, _, data in typed]
        return Edges(origins, targets, merge(self.sources, scores), relations, scores, senses)


def renumbered(scores: sparse.csr_array, numbers: Sequence[int] | Array, size: int) -> sparse.csr_array:
    """Each term's row and column go to its new number. -1 drops them, and no term keeps an edge to itself."""
    cells, numbers = scores.tocoo(), np.asarray(numbers, np.int32)
    rows, columns = numbers[cells.row], numbers[cells.col]
    kept = (rows >= 0) & (columns >= 0) & (rows != columns) & (cells.data != 0)
    return sparse.csr_array((cells.data[kept], (rows[kept], columns[kept])), (size, size))
