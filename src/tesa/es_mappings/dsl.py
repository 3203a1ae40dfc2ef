"""The query tree as Elasticsearch and OpenSearch query DSL."""

from collections.abc import Sequence
from typing import Any

from tesa.query.fields import name_and_boost
from tesa.query.tree import AtLeast, Best, Bonus, Match, Query

_MATCHES: dict[str, dict[str, Any]] = {
    "any": {"type": "most_fields"},
    "all": {"type": "cross_fields", "operator": "and", "tie_breaker": 1},
    "phrase": {"type": "phrase", "tie_breaker": 1},
}


def to_dsl(query: Query, fields: Sequence[str]) -> dict[str, Any]:
    if isinstance(query, Match):
        text, kind, boost, own_fields = query[:4]
        # Lenient, so that a number or a date among the fields does not fail the search.
        body = {"query": text, "fields": [*(own_fields or fields)], "lenient": True}
        if boost != 1:
            body["boost"] = boost
        if query.name:
            body["_name"] = text
        if kind not in _MATCHES:  # the parser lets through only what is well formed
            return {"query_string": body}
        body |= {} if query.counts_once else _MATCHES[kind]
        if query.slop:
            body["slop"] = query.slop
        if query.is_value:
            body["analyzer"] = "keyword"
        return {"multi_match": body}
    if isinstance(query, Best):
        return {"dis_max": {"queries": [to_dsl(option, fields) for option in query.options]}}
    if isinstance(query, AtLeast):
        options = [to_dsl(option, fields) for option in query.options]
        return {"bool": {"filter": [{"bool": {"should": options, "minimum_should_match": query.least}}]}}
    if isinstance(query, Bonus):
        scale = sum(name_and_boost(field)[1] for field in fields)
        return {
            "constant_score": {
                "filter": to_dsl(query.condition, fields),
                "boost": round(query.score * scale, 4),
            }
        }
    parts = {
        name: [to_dsl(child, fields) for child in part]
        for name, part in zip(query._fields, query, strict=True)
        if part
    }
    return {"bool": parts or {"must": [{"match_none": {}}]}}
