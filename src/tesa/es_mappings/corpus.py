"""The index that holds a corpus: its definition, and the queries that count and score its documents.

The engine's own IDF counts deleted documents and adds up a phrase's words, and its lengths are rounded.
So the `tesa` similarity gives boost · √tf, the boost brings the IDF from exact counts, and the length
comes from a field.
"""

import json
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

Json = dict[str, Any]

MAX_CLAUSES = 1024
"""The most words in one query that every supported server takes."""

_CLASSIC = "_score / Math.sqrt(Math.max(doc['abstract_length'].value, 1))"
_BM25 = (
    "double tf = Math.rint(_score * _score); "
    "return params.weight * tf / (tf + params.base + params.slope * doc[params.length].value);"
)


def settings() -> Json:
    return _load("corpus_settings.json")


def mappings() -> Json:
    return _load("corpus_mappings.json")


def _load(name: str) -> Json:
    loaded: Json = json.loads(files("tesa.es_mappings").joinpath(name).read_text(encoding="utf-8"))
    return loaded


def holding(terms: Sequence[str], fields: Sequence[str]) -> Json:
    """The documents that hold every term, each in any of the fields."""
    return {"bool": {"filter": [any_of([_root_tf(term, field) for field in fields]) for term in terms]}}


def about(term: str) -> Json:
    """The documents that hold a term, by √tf in the title and in the abstract."""
    return any_of([_root_tf(term, field) for field in ("title", "abstract")])


def any_of(queries: Sequence[Json]) -> Json:
    """Matches what any of the queries does, and adds up their scores."""
    return queries[0] if len(queries) == 1 else {"bool": {"should": list(queries)}}


def classic(weights: Mapping[str, float]) -> Json:
    """Σ weight · √tf / √length over abstracts."""
    terms = any_of([_root_tf(term, "abstract", weight) for term, weight in weights.items()])
    return {"script_score": {"query": terms, "script": {"source": _CLASSIC}}}


def bm25(term: str, field: str, weight: float, base: float, slope: float) -> Json:
    """weight · tf / (tf + base + slope · length)."""
    params = {"weight": weight, "base": base, "slope": slope, "length": f"{field}_length"}
    return {"script_score": {"query": _root_tf(term, field), "script": {"source": _BM25, "params": params}}}


def _root_tf(term: str, field: str, boost: float = 1) -> Json:
    if " " not in term:
        return {"term": {f"{field}_keys": {"value": term, "boost": boost}}}
    # The engine runs a scripted similarity once for each word of a phrase, and adds up the results.
    return {"match_phrase": {f"{field}_keys": {"query": term, "boost": boost / len(term.split(" "))}}}
