"""The networkx graph in which the sources meet while a graph is built."""

from collections.abc import Iterable, Mapping, Sequence

import networkx as nx
import numpy as np
from scipy import sparse

from tesa.builder.thesaurus_links import Link
from tesa.graph.edge_weights import merge
from tesa.graph.freeze import Edges
from tesa.graph.frozen import RELATED


class Network:
    """Nodes are keys. A typed edge holds its relation, its sense, and a score under each source's name.

    The corpus gives millions of edges, so each holds only its `row` in a table of their scores.
    """

    def __init__(self, keys: Sequence[str], learned: Mapping[str, sparse.csr_array]) -> None:
        """`learned` has terms × terms for each source. Its edges are untyped: they never make a synonym."""
        origins, targets = sum(learned.values(), sparse.csr_array((len(keys), len(keys)))).nonzero()
        origins, targets = origins[origins != targets], targets[origins != targets]
        columns = {source: scores[origins, targets] for source, scores in learned.items() if len(origins)}
        self._learned = {source: column for source, column in columns.items() if column.any()}
        self.sources = set(self._learned)

        names = np.array(keys, object)
        self._graph = nx.DiGraph()
        self._graph.add_nodes_from(keys)
        self._graph.add_edges_from(
            zip(names[origins], names[targets], ({"row": n} for n in range(len(origins))), strict=True)
        )

    def keys(self) -> list[str]:
        return sorted(self._graph)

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
        rows = np.array([attributes.get("row", -1) for attributes in data], np.int64)
        senses = [attributes.get("sense") for attributes in data]
        typed = [n for n, sense in enumerate(senses) if sense]
        relations = np.full(len(data), RELATED, np.uint8)
        relations[typed] = [data[n]["relation"] for n in typed]

        sources = sorted(self.sources)
        scores = np.zeros((len(data), len(sources)), np.float32)
        for column, source in enumerate(sources):
            if source in self._learned:
                scores[:, column] = self._learned[source][rows] * (rows >= 0)
            else:
                scores[typed, column] = [data[n].get(source, 0) for n in typed]
        return Edges(
            origins=np.repeat(np.arange(len(number)), [len(neighbours) for neighbours in adjacency]),
            targets=np.array([number[key] for neighbours in adjacency for key in neighbours], np.int32),
            weights=merge(sources, scores),
            relations=relations,
            scores=scores,
            senses=senses,
        )
