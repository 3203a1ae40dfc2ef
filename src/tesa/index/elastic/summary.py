"""Figures about a draft that holds all its documents."""

from tesa.es_mappings.corpus import Json
from tesa.index.elastic.connection import Connection, tries
from tesa.index.elastic.searching import MAX_HITS, counting, search, total

_FIELDS = ("title", "abstract")


def sizes(connection: Connection, index: str) -> tuple[int, dict[str, float]]:
    """The number of documents, and each field's mean length where it is not empty."""
    _refresh(connection, index)
    means = {
        field: {
            "filter": {"range": {f"{field}_length": {"gt": 0}}},
            "aggs": {"length": {"avg": {"field": f"{field}_length"}}},
        }
        for field in _FIELDS
    }
    answer = search(connection, index, counting({"match_all": {}}) | {"aggs": means})
    return total(answer), {field: answer["aggregations"][field]["length"]["value"] or 1 for field in _FIELDS}


def _refresh(connection: Connection, index: str) -> None:
    for _ in tries():
        if not connection.request("POST", f"/{index}/_refresh")["_shards"]["failed"]:
            return
    raise connection.error("some shards could not be made searchable")


def shared_ids(connection: Connection, index: str) -> int:
    """How many documents have an id that one from another file has too."""
    ids: Json = {"size": MAX_HITS, "sources": [{"id": {"terms": {"field": "stated_id"}}}]}
    shared = 0
    while True:
        answer = search(connection, index, {"size": 0, "aggs": {"ids": {"composite": ids}}})
        found = answer["aggregations"]["ids"]
        shared += sum(bucket["doc_count"] - 1 for bucket in found["buckets"])
        if len(found["buckets"]) < MAX_HITS:
            return shared
        ids["after"] = found["after_key"]
