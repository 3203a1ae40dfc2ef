"""The networkx graph in which the sources meet while a graph is built."""

from collections.abc import Iterable, Sequence

import networkx as nx
import numpy as np
from scipy import sparse

from tesa.graph.freezing import Edges
from tesa.graph.frozen import RELATED
from tesa.graph.links import Link
from tesa.graph.merging import merge


class Network:
    """Nodes are keys. An edge holds a score under each source's name, and any relation and sense."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._graph = nx.DiGraph()
        self._graph.add_nodes_from(keys)
        self.sources: set[str] = set()

    def keys(self) -> list[str]:
        return sorted(self._graph)

    def add_scores(self, source: str, keys: Sequence[str], scores: sparse.csr_array) -> None:
        """Untyped edges from a matrix of terms × terms. Co-occurrence never makes a synonym."""
        cells = scores.tocoo()
        kept = (cells.row != cells.col) & (cells.data > 0)
        names = np.array(keys, object)
        rows = zip(names[cells.row[kept]], names[cells.col[kept]], cells.data[kept].tolist(), strict=True)
        self._graph.add_weighted_edges_from(rows, weight=source)
        if kept.any():
            self.sources.add(source)

    def add_links(self, source: str, links: Iterable[Link]) -> None:
        """Typed edges. Within a source the strongest link sets the relation; a later source overrules."""
        for link in links:
            if link.score > self._graph.get_edge_data(link.origin, link.target, {}).get(source, 0):
                self._graph.add_edge(link.origin, link.target, relation=link.relation, sense=link.sense)
                self._graph[link.origin][link.target][source] = link.score
                self.sources.add(source)

    def edges(self) -> Edges:
        number = {key: n for n, key in enumerate(self.keys())}
        adjacency = [neighbours for _, neighbours in sorted(self._graph.adjacency())]
        data = [attributes for neighbours in adjacency for attributes in neighbours.values()]
        sources = sorted(self.sources)
        scores = np.zeros((len(data), len(sources)), np.float32)
        for column, source in enumerate(sources):
            scores[:, column] = [attributes.get(source, 0) for attributes in data]
        return Edges(
            origins=np.repeat(np.arange(len(number)), [len(neighbours) for neighbours in adjacency]),
            targets=np.array([number[key] for neighbours in adjacency for key in neighbours], np.int32),
            weights=merge(sources, scores),
            relations=np.array([attributes.get("relation", RELATED) for attributes in data], np.uint8),
            scores=scores,
            senses=[attributes.get("sense") for attributes in data],
        )
