"""A query log as JSON: OpenSearch's User Behavior Insights (UBI) records, or any with a query in them."""

from tesa.audit.log import Log
from tesa.audit.log_table import add_counted
from tesa.clicks.ubi import Records, index_records
from tesa.index.elastic.address import shown

_QUERY_KEYS = ("user_query", "query", "q")


def read_index(url: str, query: str | None, count: str | None) -> Log:
    log = Log(shown(url), unit="record")
    wanted = [*([query] if query else _QUERY_KEYS), count or "count", "query_id", "action_name"]
    read(log, index_records(url, wanted, {}), query, count)
    return log


def read(log: Log, records: Records, query: str | None, count: str | None) -> None:
    used: set[str] = set()
    for place, record in records:
        if not isinstance(record, dict):
            log.pass_over("not one whole JSON object", place)
        elif "action_name" in record:  # a click repeats the query that led to it
            log.pass_over("a UBI event, which is no search", place)
            log.has_clicks = True
        else:
            # In a UBI record, `query` is the request that the engine ran.
            log.is_ubi |= "query_id" in record
            keys = [query] if query else _QUERY_KEYS[:1] if "query_id" in record else _QUERY_KEYS
            key = next((key for key in keys if key in record), "")
            if isinstance(text := record.get(key), str):
                used.add(key)
                add_counted(log, place, text, record.get(count) if count else record.get("count", 1))
            else:
                log.pass_over(f"no text under {key or ' or '.join(keys)}", place)
    log.form = "JSON records" + (f" with queries in {' and '.join(map(repr, sorted(used)))}" if used else "")
