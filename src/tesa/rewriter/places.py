"""Where each query stands in a request, and whether it finds records there or restricts them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tesa.rewriter.bodies import Json, joined
from tesa.rewriter.text_clauses import KINDS

_COMPOUND_QUERIES = {
    "bool": ("must", "should"),
    "dis_max": ("queries",),
    "function_score": ("query",),
    "script_score": ("query",),
    "boosting": ("positive",),
    "nested": ("query",),
    "pinned": ("organic",),
    "rule": ("organic",),
    "rule_query": ("organic",),
}
FUSIONS = ("hybrid", "rrf", "linear", "standard", "text_similarity_reranker", "rescorer", "diversify")
"""They hold queries or retrievers, but cannot stand inside a query."""

_FUSED = ("query", "queries", "retriever", "retrievers")
_OTHER_QUERIES = ("constant_score", "has_child", "has_parent")
_OTHER_PARTS = ("post_filter", "rescore", "knn", "aggs", "aggregations")


@dataclass(eq=False)
class Place:
    query: Json
    """The request's own object, such as `{"match": ...}`, so changing it changes the request."""
    path: str
    parent: "Place | None" = None
    role: str = ""
    """The parent's parameter that holds it, such as `must`."""
    under: str = ""
    """The part that keeps it from being widened, such as `filter`, if it is in one."""

    def __post_init__(self) -> None:
        kind, parameters = next(iter(self.query.items())) if len(self.query) == 1 else ("", None)
        self.kind: str = kind
        self.parameters: Json = parameters if isinstance(parameters, dict) else {}

    def ancestors(self) -> Iterator["Place"]:
        """Nearest first."""
        place = self.parent
        while place:
            yield place
            place = place.parent


def places_in(request: Json, path: str) -> list[Place]:
    """Every query that finds or scores records, each before those inside it, and all other text clauses."""
    if len(request) == 1 and next(iter(request)) in (*KINDS, *_COMPOUND_QUERIES, *_OTHER_QUERIES, "hybrid"):
        return list(_within(request, path))  # a bare query
    places: list[Place] = []
    for name, value in request.items():
        if name in ("query", "retriever", "sub_searches"):
            places += _within(value, joined(path, name), role=name)
        elif name in _OTHER_PARTS:
            places += _text_clauses(value, joined(path, name), name)
    return places


def _within(value: Any, path: str, parent: Place | None = None, role: str = "") -> Iterator[Place]:
    if isinstance(value, list):
        for n, each in enumerate(value):
            yield from _within(each, f"{path}[{n}]", parent, role)
    elif isinstance(value, dict):
        # A retriever may stand beside its weight, and a sub-search's query stands in an object of its own.
        if wrapped := next((name for name in ("retriever", "query") if name in value), None):
            yield from _within(value[wrapped], joined(path, wrapped), parent, role)
            return
        yield (place := Place(value, path, parent, role))
        if place.kind in KINDS:
            return
        entered = _FUSED if place.kind in FUSIONS else (*_COMPOUND_QUERIES.get(place.kind, ()), "retriever")
        for name, inner in place.parameters.items():
            inner_path = joined(path, f"{place.kind}.{name}")
            if name in entered:
                yield from _within(inner, inner_path, place, name)
            else:
                yield from _text_clauses(inner, inner_path, place.kind if name == "query" else name)


def _text_clauses(value: Any, path: str, under: str) -> Iterator[Place]:
    if isinstance(value, list):
        for n, each in enumerate(value):
            if isinstance(each, dict | list):
                yield from _text_clauses(each, f"{path}[{n}]", under)
    elif isinstance(value, dict):
        if len(value) == 1 and next(iter(value)) in KINDS:
            yield Place(value, path, under=under)
        else:
            for name, inner in value.items():
                yield from _text_clauses(inner, joined(path, name), under)
