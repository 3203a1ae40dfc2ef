"""The query records and events of OpenSearch's User Behavior Insights (UBI)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tesa.clicks.log import LogWriter
from tesa.clicks.table import NOT_OPENED, OPENS, position_of
from tesa.corpus.files import CorpusFile
from tesa.corpus.json_records import items, json_lines
from tesa.index.protocol import Access

Records = Iterable[tuple[int, object]]
"""Pairs of a record's line, or its number in an index, and the record."""

_ID, _POSITION = "event_attributes.object.object_id", "event_attributes.position.ordinal"
_VISITORS = ("session_id", "client_id", "user_id")
FIELDS = ("query_id", "user_query", "action_name", "timestamp", _ID, _POSITION, *_VISITORS)

_JSON = re.compile(r'(?:\[\s*)?\{\s*"[^"]*"\s*:')
_ONE_DOCUMENT = re.compile(r'\[|\{\s*"(?:took|_scroll_id|pit_id|hits)"\s*:')  # an array, or a search's answer
_BULK_ACTIONS = ({"index"}, {"create"})
_PAGE = 5_000


def is_json(file: CorpusFile) -> bool:
    return bool(_JSON.match(file.start))


def file_records(file: CorpusFile) -> Records:
    return _unwrapped(items(file) if _ONE_DOCUMENT.match(file.start) else json_lines(file))


def index_records(url: str, fields: Sequence[str], access: Access) -> Records:
    from tesa.index.elastic.connection import Connection
    from tesa.index.elastic.searching import hits, scroll

    connection = Connection(url, access)
    pages = scroll(connection, connection.address.path, {"size": _PAGE, "sort": ["_doc"], "_source": fields})
    return _unwrapped(enumerate((hit for page in pages for hit in hits(page)), 1))


def _unwrapped(records: Records) -> Iterator[tuple[int, object]]:
    for place, record in records:
        if not isinstance(record, dict):
            yield place, record
        elif record.keys() not in _BULK_ACTIONS:
            yield place, record.get("_source", record)


def read_ubi(records: Records, writer: LogWriter) -> None:
    for _, record in records:
        if not isinstance(record, dict):
            writer.passed_over["that cannot be read"] += 1
            continue
        id, position = "", 1.0
        if "action_name" in record:
            if not (OPENS.match(str(record["action_name"])) and (id := _text(record, _ID))):
                writer.passed_over[NOT_OPENED] += 1
                continue
            position = position_of(_text(record, _POSITION))
        ids = [(kind, _text(record, name)) for kind, name in enumerate(_VISITORS, 1)]
        query, search = _text(record, "user_query"), _text(record, "query_id")
        writer.add(ids, query, id, position, 1, record.get("timestamp"), search if query or id else "")


def _text(record: dict[str, Any], path: str) -> str:
    """The value at a path, whether the objects are nested or the key has the dots."""
    value = record.get(path)
    if value is None and "." in path:
        value = record
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
    return str(value).strip() if isinstance(value, str | int | float) else ""
