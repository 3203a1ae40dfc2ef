"""Pages of readable records from an index on a server."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

from tesa.analysis.words import term_key
from tesa.catalog.field_names import FieldNames
from tesa.catalog.protocol import Page, Record
from tesa.catalog.server import ServerCatalog
from tesa.es_mappings.corpus import Json
from tesa.es_mappings.dsl import to_dsl
from tesa.index.elastic.connection import Connection, EngineError
from tesa.index.elastic.foreign import first_texts, source_paths
from tesa.index.elastic.generation import mappings, mark
from tesa.index.elastic.searching import hits, total
from tesa.query.tree import Query

MOST_SEARCHES = 8
"""At once, in one process. A server that hangs must not hold every thread of the service."""

_PARTS = ("hits.total.value", "hits.hits._index", "hits.hits._source", "hits.hits.matched_queries")
_KEY_FIELDS = {"title": "title_keys", "abstract": "abstract_keys"}


class _Layout(NamedTuple):
    title: list[str]
    abstract: list[str]
    """Paths in `_source`."""
    is_corpus: bool
    """Whether tesa wrote the index. Its text is then searchable only as keys."""


class RemoteCatalog:
    """See `tesa.catalog.protocol.Browsable`. It can be made while the server is down."""

    def __init__(self, connection: Connection, title_field: str, abstract_field: str) -> None:
        self._connection, self._server = connection, ServerCatalog(connection)
        self._shown = title_field, abstract_field
        self._layout: _Layout | None = None
        self._room = threading.Semaphore(MOST_SEARCHES)
        self._names = FieldNames(connection)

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
            if layout.is_corpus:
                _use_keys([asked, tried])
            return self._pages(layout, asked, tried, size)
        finally:
            self._room.release()

    def _read_layout(self) -> _Layout:
        try:
            described = mappings(self._connection)
        except EngineError as error:
            if error.status != 403:  # the right to search does not include the mapping
                raise
            described = {}
        title, abstract = (source_paths(name, described) for name in self._shown)
        return _Layout(title, abstract, any(map(mark, described.values())))

    def _pages(self, layout: _Layout, queries: list[Json], probes: list[Json], size: int) -> list[Page]:
        wanted = [*layout.title, *layout.abstract, *(["id"] if layout.is_corpus else [])]
        options = {"size": size, "_source": wanted, "track_total_hits": True}
        answers = list(self._server.answers([{"query": query} | options for query in queries], _PARTS))
        matched = self._matched([hit for answer in answers for hit in hits(answer)], probes)

        def record(hit: Json) -> Record:
            source = hit.get("_source", {})
            title, abstract = ("; ".join(first_texts(source, at)) for at in (layout.title, layout.abstract))
            id = source["id"] if layout.is_corpus else hit["_id"]
            return Record(id, title, abstract, hit["_score"], sorted(matched[hit["_index"], hit["_id"]]))

        return [Page(total(answer), list(map(record, hits(answer)))) for answer in answers]

    def _matched(self, found: list[Json], probes: list[Json]) -> dict[tuple[str, str], list[int]]:
        """The first probe may be a whole query, so it is sent alone to stay within the limit on clauses."""
        matched: dict[tuple[str, str], list[int]] = {(hit["_index"], hit["_id"]): [] for hit in found}
        if not matched:
            return matched
        by_index: dict[str, list[str]] = {}
        for index, id in matched:
            by_index.setdefault(index, []).append(id)
        among = [
            {"bool": {"filter": [{"term": {"_index": index}}, {"ids": {"values": ids}}]}}
            for index, ids in by_index.items()
        ]
        named = [{"constant_score": {"filter": probe, "_name": str(n)}} for n, probe in enumerate(probes)]
        bodies = [
            {
                "query": {"bool": {"filter": {"bool": {"should": among}}, "should": part}},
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


def _use_keys(node: object) -> None:
    """Change DSL in place to search the fields of an index that tesa wrote."""
    if isinstance(node, list):
        for item in node:
            _use_keys(item)
    elif isinstance(node, dict) and "fields" in node:
        parts = (field.partition("^") for field in node["fields"])
        node["fields"] = [_KEY_FIELDS.get(name, name) + caret + boost for name, caret, boost in parts]
        text = node["query"]
        node["query"] = term_key(text) if "type" in node else " TO ".join(map(str.lower, text.split(" TO ")))
    elif isinstance(node, dict):
        _use_keys(list(node.values()))
