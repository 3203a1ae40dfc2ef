"""Searches whose answers are whole, or else errors: the server calls a partial answer a success."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from tesa.corpus.privacy import marking_values
from tesa.es_mappings.corpus import Json
from tesa.index.elastic.connection import Connection, EngineError, json_lines

MAX_HITS = 10_000
"""The most that one search may return."""

_HEALTH = ("status", "error", "timed_out", "_shards")
_RESULTS = ("aggregations", "hits.total.value", "hits.hits.sort", "hits.hits._source")
# What one request may ask for, so that it neither fills the server's queue nor outlasts the timeout.
_SEARCHES_AT_ONCE = 256
_HITS_AT_ONCE = 50_000
_SCROLL_LIFE = "5m"


def search(connection: Connection, index: str, body: Json) -> Json:
    return next(search_all(connection, index, [body]))


def search_all(connection: Connection, index: str, bodies: Sequence[Json]) -> Iterator[Json]:
    """The answers to many searches, in order, in few requests. Each body states its `size`."""
    limit = {"timeout": f"{math.ceil(connection.timeout * 1000)}ms"}
    for batch in _batches(bodies):
        yield from multi_search(connection, f"/{index}", [body | limit for body in batch], _RESULTS)


def multi_search(
    connection: Connection, path: str, bodies: Sequence[Json], parts: Sequence[str], at_once: int = 0
) -> Iterator[Json]:
    """One request, and these parts of each search's answer. `at_once` limits how many run side by side."""
    wanted = ",".join(f"responses.{part}" for part in (*_HEALTH, *parts))
    lines = b"".join(json_lines({}, body) for body in bodies)
    parameters = f"filter_path={wanted}" + (f"&max_concurrent_searches={at_once}" if at_once else "")
    answers = connection.request("POST", f"{path}/_msearch?{parameters}", lines).get("responses", ())
    if len(answers) != len(bodies):
        raise connection.error("the server left out the answers to some searches")
    return (whole(connection, answer) for answer in answers)


def _batches(bodies: Sequence[Json]) -> Iterator[list[Json]]:
    batch: list[Json] = []
    asked = 0
    for body in bodies:
        if len(batch) == _SEARCHES_AT_ONCE or asked + body["size"] > _HITS_AT_ONCE:
            yield batch
            batch, asked = [], 0
        batch.append(body)
        asked += body["size"]
    if batch:
        yield batch


def scroll(connection: Connection, path: str, body: Json) -> Iterator[Json]:
    """Every page of a search, from one snapshot. Points in time would need a path for each engine."""
    answer = connection.request("POST", f"{path}/_search?scroll={_SCROLL_LIFE}", body)
    try:
        while hits(whole(connection, answer)):
            yield answer
            # A page that was lost on its way cannot be had again: asking twice would skip it.
            following = {"scroll": _SCROLL_LIFE, "scroll_id": answer["_scroll_id"]}
            answer = connection.request("POST", "/_search/scroll", following, retry=False)
    finally:
        with suppress(EngineError, KeyError):
            connection.request("DELETE", "/_search/scroll", {"scroll_id": answer["_scroll_id"]}, retry=False)


def whole(connection: Connection, answer: Json) -> Json:
    if "error" in answer:
        raise connection.refusal(answer.get("status", 500), answer["error"])
    if "_shards" not in answer:
        raise connection.not_an_engine()
    if answer.get("timed_out"):
        raise connection.error("the search timed out on the server, so its answer is incomplete")
    shards = answer["_shards"]
    # A shard that has no live copy is not always counted as failed.
    if missing := max(shards["failed"], shards["total"] - shards["successful"]):
        failures = shards.get("failures")
        cause = connection.reason(failures[0].get("reason")) if failures else "no copy is available"
        raise connection.error(f"{missing} of {shards['total']} shards failed to answer ({cause})")
    return answer


def hits(answer: Json) -> list[Json]:
    found: list[Json] = answer.get("hits", {}).get("hits", [])
    return found


def total(answer: Json) -> int:
    return int(answer["hits"]["total"]["value"])


def by_ids(documents: Iterable[Sequence[str]]) -> Json:
    """A query for documents, each given as (index, id). Fetching them would need each one's routing."""
    ids: dict[str, list[str]] = {}
    for index, id in documents:
        ids.setdefault(index, []).append(id)
    each = [{"bool": {"filter": [{"term": {"_index": at}}, {"ids": {"values": ids[at]}}]}} for at in ids]
    return {"bool": {"should": each}}


def not_public(fields: Iterable[str]) -> list[Json]:
    """Queries for the records that one of these fields marks as private, draft or deleted."""
    return [{"match": {name: {"query": v, "lenient": True}}} for name in fields for v in marking_values(name)]


def counting(query: Json) -> Json:
    return {"query": query, "size": 0, "track_total_hits": True}
