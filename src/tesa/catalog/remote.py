"""Pages of readable records from an index on a server."""

import threading
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tesa.analysis.language import Language
from tesa.analysis.languages import stored_language
from tesa.catalog.field_names import FieldNames
from tesa.catalog.protocol import Page, Record
from tesa.catalog.server import ServerCatalog
from tesa.corpus.fields import USUAL_NAMES, WRAPPERS
from tesa.corpus.markup import plain_text
from tesa.es_mappings.corpus import Json
from tesa.es_mappings.dsl import to_dsl
from tesa.index.elastic.connection import Connection, EngineError
from tesa.index.elastic.foreign import first_texts, source_paths
from tesa.index.elastic.generation import mappings, mark
from tesa.index.elastic.searching import by_ids, hits, not_public, total
from tesa.query.fields import name_and_boost
from tesa.query.tree import Query

MOST_SEARCHES = 8
"""At once, in one process. A server that hangs must not hold every thread of the service."""

_PARTS = ("hits.total.value", "hits.hits._index", "hits.hits._source", "hits.hits.matched_queries")
_LINK = "landingPage"
_KEY_FIELDS = {"title": "title_keys", "abstract": "abstract_keys"}


class _Layout(NamedTuple):
    title: list[str]
    abstract: list[str]
    keywords: list[str]
    """Paths in `_source`."""
    keys: Language | None
    """If tesa wrote the index, its text is searchable only as keys, of this language."""


class RemoteCatalog:
    """See `tesa.catalog.protocol.Browsable`. It can be made while the server is down.

    It searches only its title, its abstract and the other `fields`, whatever a query names. As in a file,
    private, draft and deleted records are left out.
    """

    def __init__(
        self, connection: Connection, title_field: str, abstract_field: str, fields: Sequence[str]
    ) -> None:
        self._connection, self._server = connection, ServerCatalog(connection)
        self.name = connection.address.index
        self._shown = title_field, abstract_field
        self._layout: _Layout | None = None
        self._room = threading.Semaphore(MOST_SEARCHES)
        self._names = FieldNames(connection, [*self._shown, *(name_and_boost(f)[0] for f in fields)])

    def lacks(self, field: str) -> bool:
        return self._names.lacks(field)

    def pages(
        self, queries: Sequence[Query], probes: Sequence[Query], fields: Sequence[str], size: int
    ) -> list[Page]:
        if not self._room.acquire(blocking=False):
            raise self._connection.error(f"{MOST_SEARCHES} searches are already waiting for it", 429)
        try:
            layout = self._layout = self._layout or self._read_layout()
            asked, tried = ([to_dsl(query, fields) for query in part] for part in (queries, probes))
            for clause in _text_clauses([asked, tried]):
                self._confine(clause, layout)
            own = (name for name in self._names.every() if name.rpartition(".")[0] in ("", *WRAPPERS))
            if withdrawn := not_public(sorted(own)):
                asked = [{"bool": {"must": query, "must_not": withdrawn}} for query in asked]
            return self._pages(layout, asked, tried, size)
        finally:
            self._room.release()

    def _confine(self, clause: Json, layout: _Layout) -> None:
        """Change a clause in place. One with no field left matches nothing, as if the index lacked them."""
        [body] = clause.values()
        body.pop("_name", None)  # `matched_queries` is to hold only the probes' numbers
        body["fields"] = [
            (_KEY_FIELDS.get(name, name) if layout.keys else name) + caret + boost
            for pattern, caret, boost in (field.partition("^") for field in body["fields"])
            for name in self._names.allowed(pattern)
        ]
        if not body["fields"]:  # which an engine would read as all of them
            clause.clear()
            clause["match_none"] = {}
        elif layout.keys and "type" in body:
            body["query"] = layout.keys.term_key(body["query"])
        elif layout.keys:
            body["query"] = " TO ".join(map(str.lower, body["query"].split(" TO ")))

    def _read_layout(self) -> _Layout:
        try:
            described = mappings(self._connection)
        except EngineError as error:
            if error.status != 403:  # the right to search does not include the mapping
                raise
            described = {}
        title, abstract = (source_paths(name, described) for name in self._shown)
        facts = next(filter(None, map(mark, described.values())), None)
        keys = stored_language(facts) if facts else None
        tags = [name for name in self._names.named if name.partition(".")[0] in USUAL_NAMES["keywords"]]
        keywords = [path for name in tags for path in source_paths(name, described)]
        return _Layout(title, abstract, ["keywords"] if keys else keywords, keys)

    def _pages(self, layout: _Layout, queries: list[Json], probes: list[Json], size: int) -> list[Page]:
        wanted = [*layout.title, *layout.abstract, *layout.keywords, "id" if layout.keys else _LINK]
        options = {"size": size, "_source": wanted, "track_total_hits": True}
        answers = list(self._server.answers([{"query": query} | options for query in queries], _PARTS))
        matched = self._matched([hit for answer in answers for hit in hits(answer)], probes)

        def record(hit: Json) -> Record:
            source = hit.get("_source", {})
            return Record(
                source["id"] if layout.keys else hit["_id"],
                plain_text("; ".join(first_texts(source, layout.title))),
                plain_text("\n\n".join(first_texts(source, layout.abstract)), "\n\n"),
                hit["_score"],
                sorted(matched[hit["_index"], hit["_id"]]),
                tuple(first_texts(source, layout.keywords)),
                next(iter(first_texts(source, [_LINK])), ""),
            )

        return [Page(total(answer), list(map(record, hits(answer)))) for answer in answers]

    def _matched(self, found: list[Json], probes: list[Json]) -> dict[tuple[str, str], list[int]]:
        """The probes that each hit matches. The first may be a whole query, so it is sent by itself."""
        matched: dict[tuple[str, str], list[int]] = {(hit["_index"], hit["_id"]): [] for hit in found}
        if not matched:
            return matched
        named = [{"constant_score": {"filter": probe, "_name": str(n)}} for n, probe in enumerate(probes)]
        bodies = [
            {
                "query": {"bool": {"filter": by_ids(matched), "should": part}},
                "size": len(matched),
                "_source": False,
            }
            for part in (named[:1], named[1:])
            if part
        ]
        for answer in self._server.answers(bodies, _PARTS):
            for hit in hits(answer):
                matched[hit["_index"], hit["_id"]] += map(int, hit.get("matched_queries", ()))
        return matched


def _text_clauses(node: object) -> Iterator[Json]:
    """The clauses of `to_dsl` that name fields."""
    if isinstance(node, dict) and any(isinstance(body, dict) and "fields" in body for body in node.values()):
        yield node
    elif isinstance(node, list | dict):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _text_clauses(child)
