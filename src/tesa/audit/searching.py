"""One query, searched plain and expanded."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import NamedTuple

from tesa.analysis.language import Language
from tesa.catalog.protocol import Browsable
from tesa.expander import Expander, Expansion
from tesa.expander.expansion import tree_of
from tesa.expander.options import Options
from tesa.graph.graph import Graph, frozen_of
from tesa.query.budget import fit
from tesa.query.minimum import required_count
from tesa.query.plain import plain_query
from tesa.query.tree import AtLeast, Bool, Match, Query, by_name

PAGE = 10


class Added(NamedTuple):
    """An added term, and what it did to one search."""

    term: str
    origin: str
    """The concept that led to it."""
    relation: str
    weight: float
    sources: tuple[str, ...]
    new_hits: int
    """The records with this term that only the expanded search finds. Two terms may share one."""
    new_on_page: int
    """The records with this term that are on the first page only in the expanded search."""
    example: str
    """The title of one of them."""


class Search(NamedTuple):
    query: str
    count_: int
    plain_hits: int
    expanded_hits: int
    page: tuple[str, ...]
    """The ids on the expanded search's first page."""
    new_on_page: int
    added: tuple[Added, ...]
    """Most new hits first."""
    concepts: tuple[str, ...]
    unknown: tuple[tuple[str, str | None], ...]
    """Each word that the graph lacks, and the term that it was read as."""


@dataclass(frozen=True)
class Searcher:
    graph: Graph
    catalog: Browsable
    options: Options
    settings: str | None = None

    @cached_property
    def _expander(self) -> Expander:
        return Expander(self.graph, settings=self.settings, **asdict(self.options))

    @property
    def language(self) -> Language:
        return frozen_of(self.graph).language

    def search(self, query: str, count: int) -> Search:
        expansion, fields = self._expander.expand(query), self.options.fields
        plain, expanded = self.plain(query), tree_of(expansion)
        sent = by_name(expanded)
        terms = [term for term in expansion.terms if term.term in sent]
        probes = [sent[term.term] for term in terms]
        before, after = self.catalog.pages([plain, expanded], probes, fields, PAGE)
        old = {record.id for record in before.records}
        entered = [record for record in after.records if record.id not in old]

        finders = [n for n, term in enumerate(terms) if term.finds and after.total > before.total]
        brought = [fit(Bool((probes[n], expanded), (), (plain,)), fields)[0] for n in finders]
        new_hits = dict(zip(finders, self.count(brought), strict=True))
        added = []
        for n, term in enumerate(terms):
            titles = [record.title for record in entered if n in record.matched]
            about = term.term, next(iter(term.from_), query), term.relation, term.weight, tuple(term.sources)
            added.append(Added(*about, new_hits.get(n, 0), len(titles), titles[0] if titles else ""))
        return Search(
            query,
            count,
            before.total,
            after.total,
            tuple(record.id for record in after.records),
            len(entered),
            tuple(sorted(added, key=lambda each: -each.new_hits)),
            tuple(concept.term for concept in expansion.concepts),
            self._unknown(expansion),
        )

    def count(self, queries: Sequence[Query]) -> list[int]:
        return [page.total for page in self.catalog.pages(queries, [], self.options.fields, 0)]

    def expanded(self, query: str) -> Query:
        return tree_of(self._expander.expand(query))

    def plain(self, query: str) -> Query:
        """The query with no expansion. As in an engine, a minimum counts its optional words and phrases."""
        options = self.options
        tree = plain_query(query, options.syntax, options.operator, self.language)
        if options.minimum_should_match is not None and len(tree.should) == 1:
            [only] = tree.should
            parts = tuple(
                part for child in getattr(only, "should", ()) for part in _counted(child, self.language)
            )
            if parts:
                tree = tree._replace(
                    must=(only, AtLeast(required_count(options.minimum_should_match, len(parts)), parts)),
                    should=(),
                )
        return fit(tree, options.fields)[0]

    def _unknown(self, expansion: Expansion) -> tuple[tuple[str, str | None], ...]:
        found: dict[str, str | None] = {}
        for concept in expansion.concepts:
            known = concept.term in self.graph
            if known and concept.text in (expansion.corrected or expansion.query):
                continue
            for start, end, key in self.language.tokens(concept.text):
                if self.language.is_word(key) and (word := concept.text[start:end]) not in self.graph:
                    found[word.lower()] = concept.term if known else None
        return tuple(found.items())


def _counted(query: Query, language: Language) -> list[Query]:
    if isinstance(query, Match) and query.kind == "any":
        return [query._replace(text=word) for word in language.engine_words(query.text)]
    return [query]
