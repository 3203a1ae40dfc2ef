"""Making a highlighter mark the added terms that find records, and not those that only rank."""

from copy import deepcopy
from typing import Any

from tesa.rewriter.bodies import Json, objects
from tesa.rewriter.places import FUSIONS, Place


class Highlights:
    """Made before the request is changed, since it keeps a copy of the caller's queries."""

    def __init__(self, request: Json, places: list[Place]) -> None:
        self._searches: dict[Place | None, tuple[Json, list[Json], list[Json]]] = {}
        self._keep(None, request, [place.query for place in places if _is_outermost(place)])
        for place in places:
            if place.kind == "nested":
                self._keep(place, place.parameters.get("inner_hits"), objects(place.parameters.get("query")))

    def _keep(self, place: Place | None, search: Any, queries: list[Json]) -> None:
        if isinstance(search, dict) and isinstance(search.get("highlight"), dict):
            self._searches[place] = search["highlight"], deepcopy(queries), []

    def mark(self, place: Place, terms: list[Json]) -> None:
        for around in (None, *place.ancestors()):
            if around in self._searches:
                self._searches[around][2].extend(terms)

    def write(self, *, has_ranking: bool) -> None:
        """With no `highlight_query`, an engine marks all that the query has."""
        for highlight, queries, terms in self._searches.values():
            fields = [own for each in objects(highlight.get("fields")) for own in objects([*each.values()])]
            for settings in (highlight, *fields):
                if terms and "highlight_query" in settings:
                    marked = [settings["highlight_query"], *deepcopy(terms)]
                    settings["highlight_query"] = {"bool": {"should": marked}}
            if has_ranking and queries:
                highlight.setdefault("highlight_query", {"bool": {"should": [*queries, *terms]}})


def _is_outermost(place: Place) -> bool:
    """Of the ordinary queries. A hybrid query may stand only at the top, and a retriever is no query."""
    if place.under or place.kind in FUSIONS or place.role.startswith("retriever"):
        return False
    return place.parent is None or place.parent.kind in FUSIONS
