"""The graph as scripts see it."""

from collections.abc import Collection, Iterable
from copy import deepcopy
from typing import IO, TYPE_CHECKING, Any, NamedTuple, Unpack

import numpy as np

from tesa.analysis.symbols import has_symbol
from tesa.errors import OptionError, UnknownTermError
from tesa.frozen.frozen import RELATIONS, SCALE, Frozen
from tesa.graph.display import html_table, text_table
from tesa.graph.file import read_graph, write_graph
from tesa.progress import Progress, silent
from tesa.storage import Array, StrPath

if TYPE_CHECKING:
    import networkx as nx

    from tesa.graph.exports.selection import Exported, Selection
    from tesa.index.targets import SourceOptions, Sources
    from tesa.relatedness.base import Measure


class Edge(NamedTuple):
    """A link from `source` to `term`. `narrower` means that `term` is the narrower of the two."""

    source: str
    term: str
    weight: float
    relation: str
    sources: dict[str, float]
    sense: str | None


class Edges(list[Edge]):
    """A list that prints as a table."""

    def __repr__(self) -> str:
        return text_table(Edge._fields, self) if self else "[]"

    def _repr_html_(self) -> str:
        return html_table(Edge._fields, self)


class Group(NamedTuple):
    """Neighbours that share a sense or a topic, named after the strongest."""

    label: str
    terms: list[Edge]


class Suggestion(NamedTuple):
    term: str
    document_frequency: int


class Graph:
    """A read-only graph of terms, safe to share between threads. Get one from `build` or `load`."""

    def __init__(self, frozen: Frozen) -> None:
        self._frozen = frozen

    def __len__(self) -> int:
        return len(self._frozen.keys)

    def __contains__(self, term: str) -> bool:
        return self._find(term) >= 0

    def __repr__(self) -> str:
        return f"<tesa.Graph: {len(self):,} terms, {len(self._frozen.targets):,} edges>"

    def related(
        self, term: str, limit: int = 10, *, relations: Collection[str] | None = None, min_weight: float = 0.0
    ) -> Edges:
        """A term's strongest edges, best first. An unknown term has none."""
        if limit < 0:
            raise OptionError("limit", f"must not be negative, not {limit}")
        if not 0 <= min_weight <= 1:
            raise OptionError("min_weight", f"must be between 0 and 1, not {min_weight}")
        wanted = relation_codes(relations)
        node = self._find(term)
        if node < 0:
            return Edges()
        edges = self._frozen.edges(node)
        at = np.arange(edges.start, edges.stop)
        if self._frozen.blocks.names:
            at = at[~self._frozen.blocks.hide(at)]
        if relations is not None or min_weight:
            at = at[
                np.isin(self._frozen.relations[at], wanted) & (self._frozen.weights[at] / SCALE >= min_weight)
            ]
        return self._edges(node, at[:limit])

    def path(self, source: str, target: str) -> Edges:
        """The chain of edges whose weights have the greatest product; empty where there is none."""
        from tesa.graph.algorithms import strongest_path

        steps = strongest_path(self._frozen, self._node(source), self._node(target))
        return Edges(self._edges(node, np.array([edge]))[0] for node, edge in steps)

    def groups(self, term: str, limit: int = 40) -> list[Group]:
        """A term's `limit` strongest neighbours, clustered by sense or topic, the strongest group first."""
        from tesa.graph.algorithms import clusters

        edges = self.related(term, limit)
        found = clusters(
            self._frozen, [self._node(edge.term) for edge in edges], [edge.sense for edge in edges]
        )
        return [Group(edges[members[0]].term, Edges(edges[n] for n in members)) for members in found]

    def suggest(self, start: str, limit: int = 10) -> list[Suggestion]:
        """The terms that complete `start`: itself if it is one, and then the most frequent."""
        from tesa.graph.completion import completions

        if limit < 0:
            raise OptionError("limit", f"must not be negative, not {limit}")
        frozen = self._frozen
        nodes = completions(frozen, start, limit)
        return [Suggestion(frozen.labels[node], int(frozen.frequency[node])) for node in nodes]

    def info(self) -> dict[str, Any]:
        """The graph's size, its sources, and the settings that it was built with."""
        frozen = self._frozen
        meta = deepcopy({name: value for name, value in frozen.meta.items() if name != "literals"})
        for collection in meta.keys() & {"corpus", "catalog"}:
            meta[collection].pop("mapping", None)
        return meta | {
            "terms": len(self),
            "edges": len(frozen.targets),
            "definitions": len(frozen.definitions),
            "relations": dict(
                zip(RELATIONS, np.bincount(frozen.relations, minlength=4).tolist(), strict=True)
            ),
            "sources": dict(
                zip(frozen.sources, np.count_nonzero(frozen.scores, axis=0).tolist(), strict=True)
            ),
        }

    def to_networkx(self, *, terms: Collection[str] = (), depth: int | None = None) -> "nx.DiGraph":
        """A copy with readable terms as nodes, which `tesa.from_networkx` turns back.

        With `terms`, it is only what lies within `depth` edges (1) of them, with the attributes of a
        GraphML export.
        """
        from tesa.graph.convert import neighbourhood, to_networkx

        chosen = self._select(0.0, None, terms, depth)
        return neighbourhood(chosen) if terms else to_networkx(chosen.frozen)

    @staticmethod
    def from_networkx(network: "nx.Graph") -> "Graph":
        """The same as `tesa.from_networkx`."""
        return from_networkx(network)

    def export(
        self,
        path: StrPath | IO[bytes],
        format: str,
        *,
        min_weight: float = 0.0,
        relations: Collection[str] | None = None,
        terms: Collection[str] = (),
        depth: int | None = None,
    ) -> "Exported":
        """Write the graph, or what lies within `depth` edges (1) of `terms`, for another tool to read.

        The formats are `solr`, `elasticsearch`, `querqy`, `graphml`, `gexf`, `json`, `skos` and `csv`.
        """
        from tesa.graph.exports.formats import export

        return export(self._select(min_weight, relations, terms, depth), path, format)

    def adapt(
        self,
        catalog: "Sources",
        *,
        thesauri: StrPath | Iterable[StrPath] = (),
        clicks: StrPath | Iterable[StrPath] | None = None,
        progress: Progress = silent,
        **options: Unpack["SourceOptions"],
    ) -> "Graph":
        """A graph of the same corpus and thesauri, for a changed or another catalogue. It reads neither.

        `thesauri` are added to the graph's own. `clicks` replace what an earlier log taught, which stays
        without them. All the arguments are as for `tesa.build`.
        """
        from tesa.builder.adapting import adapt

        return Graph(adapt(self._frozen, catalog, thesauri, clicks, progress, **options))

    def with_terms(self, terms: str | Iterable[str], measure: "Measure", limit: int = 10) -> "Graph":
        """A graph with these terms too, each linked to the `limit` terms that `measure` scores best."""
        from tesa.graph.term_insertion import with_terms

        return Graph(with_terms(self._frozen, terms, measure, limit))

    @staticmethod
    def from_terms(terms: Iterable[str], measure: "Measure", limit: int = 10) -> "Graph":
        """A graph over these terms alone, linked as by `with_terms`."""
        from tesa.graph.term_insertion import empty

        return Graph(empty()).with_terms(terms, measure, limit)

    def save(self, path: StrPath) -> None:
        """Write one file. What was at `path` stays whole until the new file is."""
        write_graph(path, self._frozen)

    def _select(
        self, min_weight: float, relations: Collection[str] | None, terms: Collection[str], depth: int | None
    ) -> "Selection":
        from tesa.graph.exports.selection import select
        from tesa.graph.rules import without_blocked_edges

        centres = [self._node(term) for term in ([terms] if isinstance(terms, str) else terms)]
        return select(
            without_blocked_edges(self._frozen), min_weight, relation_codes(relations), centres, depth
        )

    def _find(self, term: str) -> int:
        """A term's node, or -1. Only a rule or a thesaurus makes a term with a symbol, such as `C++`."""
        if has_symbol(term) and (node := self._frozen.keys.find(self._frozen.language.name_key(term))) >= 0:
            return node
        return self._frozen.find(self._frozen.language.term_key(term))

    def _node(self, term: str) -> int:
        node = self._find(term)
        if node < 0:
            raise UnknownTermError(f"the graph has no term {term!r}")
        return node

    def _edges(self, node: int, at: Array) -> Edges:
        frozen = self._frozen
        source = frozen.labels[node]
        columns = (frozen.targets, frozen.weights, frozen.relations, frozen.scores, frozen.edge_senses)
        return Edges(
            Edge(
                source,
                frozen.labels[target],
                weight / SCALE,
                RELATIONS[relation],
                frozen.edge_sources(scores),
                frozen.senses[sense] if sense >= 0 else None,
            )
            for target, weight, relation, scores, sense in zip(
                *(c[at].tolist() for c in columns), strict=True
            )
        )


def load(path: StrPath, *, rules: StrPath | None = None) -> Graph:
    """Open a saved graph, with any file of rules applied. It does not depend on the file afterwards."""
    frozen = read_graph(path)
    if rules is not None:
        from tesa.graph.rules import apply_rules
        from tesa.graph.rules_check import log_warnings
        from tesa.graph.rules_file import parse_rules, rules_text

        text = rules_text(rules)
        log_warnings(frozen, text, str(rules))
        frozen = apply_rules(frozen, parse_rules(text, str(rules), frozen.language))
    frozen.prepare()
    return Graph(frozen)


def from_networkx(network: "nx.Graph") -> Graph:
    """A graph from networkx's, whose nodes are terms. An undirected edge goes both ways.

    An edge may have a `weight` in (0, 1], a `relation`, `sources` and a `sense`.
    """
    from tesa.graph import convert

    return Graph(convert.from_networkx(network))


def frozen_of(graph: Graph) -> Frozen:
    """The arrays behind a graph, for the layers above. They are no part of the public API."""
    return graph._frozen


def relation_codes(relations: Collection[str] | None) -> list[int]:
    names = RELATIONS if relations is None else [relations] if isinstance(relations, str) else relations
    for name in names:
        if name not in RELATIONS:
            raise OptionError("relations", f"{name!r} is not one of {', '.join(RELATIONS)}")
    return [RELATIONS.index(name) for name in names]
