"""Merging the sources' edges in networkx.

A corpus gives millions of edges, and networkx takes 300 bytes for each. So it holds those of a few
thousand terms at a time.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import networkx as nx
import numpy as np
from scipy import sparse

from tesa.builder.thesaurus_links import Link
from tesa.graph.edge_weights import merge
from tesa.graph.freeze import Edges
from tesa.graph.frozen import RELATED
from tesa.storage import Array

_BLOCK_TERMS = 2_000


class Network:
    """A typed edge holds its relation, its sense, and a score under each source's name.

    A learned edge holds only its `row` in a table of their scores.
    """

    def __init__(
        self,
        keys: Sequence[str],
        learned: Mapping[str, sparse.csr_array],
        typed: Iterable[tuple[str, Iterable[Link]]],
    ) -> None:
        """`learned` has keys × keys for each source. Its edges are untyped: they never make a synonym.

        `typed` has the other sources. In each the strongest link sets the relation; a later one overrules.
        """
        links = [(source, link) for source, found in typed for link in found]
        self.keys = sorted({*keys, *(key for _, link in links for key in (link.origin, link.target))})
        self._number = {key: n for n, key in enumerate(self.keys)}
        self._links: dict[int, list[tuple[str, Link]]] = defaultdict(list)
        for each in links:
            self._links[self._number[each[1].origin] // _BLOCK_TERMS].append(each)

        numbers = [self._number[key] for key in keys]
        learned = {source: renumbered(scores, numbers, len(self.keys)) for source, scores in learned.items()}
        self._learned = {source: scores for source, scores in learned.items() if scores.nnz}
        self.sources = sorted({*self._learned, *(source for source, _ in links)})

    def edges(self) -> Edges:
        blocks = [self._block(start) for start in range(0, len(self.keys), _BLOCK_TERMS)]
        origins, targets, weights, relations, scores = (
            np.concatenate([block[column] for block in blocks]) for column in range(5)
        )
        senses = list(chain.from_iterable(block.senses for block in blocks))
        return Edges(origins, targets, weights, relations, scores, senses)

    def _block(self, start: int) -> Edges:
        """The edges that leave one block of terms."""
        terms = range(start, min(start + _BLOCK_TERMS, len(self.keys)))
        origins, targets, table = self._learned_edges(terms)
        graph = nx.DiGraph()
        graph.add_nodes_from(terms)
        rows = ({"row": row} for row in range(len(origins)))
        graph.add_edges_from(zip(origins.tolist(), targets.tolist(), rows, strict=True))
        for source, link in self._links[start // _BLOCK_TERMS]:
            ends = self._number[link.origin], self._number[link.target]
            if link.score > graph.get_edge_data(*ends, {}).get(source, 0):
                graph.add_edge(*ends, relation=link.relation, sense=link.sense, **{source: link.score})

        adjacency = [neighbours for _, (_, neighbours) in zip(terms, graph.adjacency(), strict=False)]
        data = list(chain.from_iterable(neighbours.values() for neighbours in adjacency))
        scores = table[[attributes.get("row", -1) for attributes in data]]
        senses = [attributes.get("sense") for attributes in data]
        typed = [n for n, sense in enumerate(senses) if sense]
        relations = np.full(len(data), RELATED, np.uint8)
        relations[typed] = [data[n]["relation"] for n in typed]
        for column, source in enumerate(self.sources):
            if source not in self._learned:
                scores[typed, column] = [data[n].get(source, 0) for n in typed]
        return Edges(
            origins=np.array(terms, np.int32).repeat(list(map(len, adjacency))),
            targets=np.fromiter(chain.from_iterable(adjacency), np.int32),
            weights=merge(self.sources, scores),
            relations=relations,
            scores=scores,
            senses=senses,
        )

    def _learned_edges(self, terms: range) -> tuple[Array, Array, Array]:
        """Their origins, their targets, and a table of their scores that ends in a row of zeros."""
        blocks = {source: scores[terms.start : terms.stop] for source, scores in self._learned.items()}
        rows, targets = sum(blocks.values(), sparse.csr_array((len(terms), len(self.keys)))).nonzero()
        table = np.zeros((len(rows) + 1, len(self.sources)), np.float32)
        for source, scores in blocks.items():
            if scores.nnz:
                table[:-1, self.sources.index(source)] = scores[rows, targets]
        return rows + terms.start, targets, table


def renumbered(scores: sparse.csr_array, numbers: Sequence[int] | Array, size: int) -> sparse.csr_array:
    """Each term's row and column go to its new number. -1 drops them, and no term keeps an edge to itself."""
    cells, numbers = scores.tocoo(), np.asarray(numbers, np.int32)
    rows, columns = numbers[cells.row], numbers[cells.col]
    kept = (rows >= 0) & (columns >= 0) & (rows != columns) & (cells.data != 0)
    return sparse.csr_array((cells.data[kept], (rows[kept], columns[kept])), (size, size))
