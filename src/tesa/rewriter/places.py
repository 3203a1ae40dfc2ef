"""Where in a request a query finds and scores records. Filters and exclusions are not entered."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tesa.rewriter.bodies import Json

_INNER_QUERIES = {
    "bool": ("must", "should"),
    "dis_max": ("queries",),
    "function_score": ("query",),
    "script_score": ("query",),
    "boosting": ("positive",),
    "nested": ("query",),
    "hybrid": ("queries",),
}


class Place(NamedTuple):
    query: Json
    """The request's own object, such as `{"match": ...}`, so changing it changes the request."""
    depth: int
    """The number of queries around it."""
    has_threshold: bool
    """Whether a `min_score` drops records by a score that it is part of."""


def roots(body: Json) -> Iterator[Place]:
    """The request's query, and that of each standard retriever."""
    has_threshold = "min_score" in body
    if isinstance(body.get("query"), dict):
        yield Place(body["query"], 0, has_threshold)
    yield from _retrieved(body.get("retriever"), has_threshold)


def within(place: Place) -> Iterator[Place]:
    """A query and the queries inside it, each before its own."""
    yield place
    for kind, parameters in _entries(place.query):
        has_threshold = place.has_threshold or "min_score" in parameters
        for name in _INNER_QUERIES.get(kind, ()):
            for inner in objects(parameters.get(name)):
                yield from within(Place(inner, place.depth + 1, has_threshold))


def objects(value: Any) -> list[Json]:
    """Engines take one object in place of a list of them."""
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]


def _retrieved(retrievers: Any, has_threshold: bool) -> Iterator[Place]:
    """A compound retriever holds others under `retriever` or `retrievers`, some beside a weight."""
    for retriever in objects(retrievers):
        yield from _retrieved(retriever.get("retriever"), has_threshold)
        for kind, parameters in _entries(retriever):
            inside = has_threshold or "min_score" in parameters
            if kind == "standard" and isinstance(parameters.get("query"), dict):
                yield Place(parameters["query"], 0, inside)
            elif kind != "retriever":
                yield from _retrieved(parameters.get("retriever") or parameters.get("retrievers"), inside)


def _entries(query: Json) -> list[tuple[str, Json]]:
    return [(kind, parameters) for kind, parameters in query.items() if isinstance(parameters, dict)]
