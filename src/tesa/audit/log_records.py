"""A query log as JSON: OpenSearch's User Behavior Insights (UBI) records, or any with a query in them."""

import re
from collections.abc import Iterable

from tesa.audit.log import Log
from tesa.audit.log_table import add_counted
from tesa.corpus.files import CorpusFile
from tesa.corpus.json_records import items, json_lines
from tesa.index.elastic.address import shown

_QUERY_KEYS = ("user_query", "query", "q")
_BULK_ACTIONS = ({"index"}, {"create"})
_ONE_DOCUMENT = re.compile(r'\[|\{\s*"(?:took|_scroll_id|pit_id|hits)"\s*:')  # an array, or a search's answer
_PAGE = 5_000


def read_file(file: CorpusFile, log: Log, query: str | None, count: str | None) -> None:
    if _ONE_DOCUMENT.match(file.start):
        _read(log, items(file), query, count)
    else:
        _read(log, json_lines(file), query, count)


def read_index(url: str, query: str | None, count: str | None) -> Log:
    from tesa.index.elastic.connection import Connection
    from tesa.index.elastic.searching import hits, scroll

    connection, log = Connection(url, {}), Log(shown(url), unit="record")
    wanted = [*([query] if query else _QUERY_KEYS), count or "count", "query_id", "action_name"]
    pages = scroll(connection, connection.address.path, {"size": _PAGE, "sort": ["_doc"], "_source": wanted})
    _read(log, enumerate((hit for page in pages for hit in hits(page)), 1), query, count)
    return log


def _read(log: Log, records: Iterable[tuple[int, object]], query: str | None, count: str | None) -> None:
    used: set[str] = set()
    for place, record in records:
        record = record.get("_source", record) if isinstance(record, dict) else record
        if not isinstance(record, dict):
            log.pass_over("not one whole JSON object", place)
        elif "action_name" in record:  # a click repeats the query that led to it
            log.pass_over("a UBI event, which is no search", place)
        elif set(record) not in _BULK_ACTIONS:
            # In a UBI record, `query` is the request that the engine ran.
            keys = [query] if query else _QUERY_KEYS[:1] if "query_id" in record else _QUERY_KEYS
            key = next((key for key in keys if key in record), "")
            if isinstance(text := record.get(key), str):
                used.add(key)
                add_counted(log, place, text, record.get(count) if count else record.get("count", 1))
            else:
                log.pass_over(f"no text under {key or ' or '.join(keys)}", place)
    log.form = "JSON records" + (f" with queries in {' and '.join(map(repr, sorted(used)))}" if used else "")
