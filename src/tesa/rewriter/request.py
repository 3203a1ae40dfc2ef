"""A body with additions beside each of its searches, and what became of each text clause."""

import re
from collections.abc import Callable, Collection, Iterator
from copy import deepcopy
from typing import Any, Generic, NamedTuple, TypeVar

from tesa.query.additions import Additions
from tesa.rewriter.bodies import Body, Json, objects, requests_in
from tesa.rewriter.highlights import Highlights
from tesa.rewriter.limits import DEEPEST_QUERY, MOST_WORK, clause_count, depth, room_in, work_of
from tesa.rewriter.places import Place, places_in
from tesa.rewriter.search_fields import SearchFields, Target
from tesa.rewriter.searches import MOST_SEARCHES, Host, Search, restrictions_in, searches_in
from tesa.rewriter.text_clauses import TextClause, text_clause
from tesa.rewriter.writing import Writer, Written, name_apart

MOST_CHARACTERS = 8000
MOST_IN_ALL = 100
"""The text that is expanded and the searches that are widened in one body, which may hold many requests."""

_MARK = {"match_none": {"_name": "tesa"}}
"""Stands beside the additions, so that a rewritten request is known. It costs the engine nothing."""

_NO_ROOM = "the request leaves no room under the engine's limit on clauses"
_READS_SCORE = re.compile(r"\b_score\b|'id':")  # a stored script may
_WRAPPERS = 4  # the most queries that are put around a caller's

Detail = TypeVar("Detail")


class Offer(NamedTuple, Generic[Detail]):
    """What the expander has for one search."""

    additions: Additions
    exact: dict[str, Target]
    """The fields for additions that a stemmer would spoil."""
    unknown: Collection[str]
    """The typed words that the graph lacks. They may be slips, so they take the clause's fuzziness."""
    detail: Detail


class Outcome(NamedTuple, Generic[Detail]):
    place: Place
    clause: TextClause
    widened: list[tuple[Detail, Written]]
    """For each text in the clause that has additions."""
    reason: str | None
    """Why it has none."""
    restrictions: list[str]
    """The parts of a query string that name a search field, and only restrict its plain text."""


Widen = Callable[[Search], Offer[Detail] | str]
"""Gives the reason where it has nothing to add."""


def widen_body(body: Body, fields: SearchFields, widen: Widen[Detail]) -> list[Outcome[Detail]]:
    """Changes `body`."""
    requests = [(request, places_in(request, path)) for path, request in requests_in(body)]
    is_rewritten = any(place.query == _MARK for _, places in requests for place in places)
    limited = _limited(widen)
    outcomes, work = [], 0
    for request, places in requests:
        clauses = {place: clause for place in places if (clause := text_clause(place.query))}
        widened: dict[Place, list[tuple[Detail, Written]]] = {place: [] for place in clauses}
        restrictions: dict[Place, list[str]] = {place: [] for place in clauses}
        if is_rewritten:
            reasons = dict.fromkeys(clauses, "all or part of the body has been rewritten already")
        elif (work := work + sum(map(work_of, clauses.values()))) > MOST_WORK:
            reasons = dict.fromkeys(clauses, "the body has too many text clauses, fields or characters")
        else:
            searches, reasons = searches_in(places, fields)
            for place in {place for search in searches for place in search.clauses}:
                restrictions[place] = restrictions_in(clauses[place], fields)
            for search, result in _widen_request(request, places, searches, fields, limited):
                for place in search.clauses:
                    if isinstance(result, str):
                        reasons[place] = result
                    else:
                        widened[place].append(result)
        outcomes += [
            Outcome(
                place, clause, widened[place], None if widened[place] else reasons[place], restrictions[place]
            )
            for place, clause in clauses.items()
        ]
    return outcomes


def _limited(widen: Widen[Detail]) -> Widen[Detail]:
    offers: dict[object, Offer[Detail] | str] = {}
    characters = count = 0

    def limited(search: Search) -> Offer[Detail] | str:
        nonlocal characters, count
        key = search.asked, *search.targets.values()
        new = 0 if key in offers else len(search.asked.text)
        if count == MOST_IN_ALL or characters + new > MOST_CHARACTERS:
            return (
                f"it is past the first {MOST_IN_ALL} searches or {MOST_CHARACTERS:,} characters of the body"
            )
        characters, count = characters + new, count + 1
        if key not in offers:
            offers[key] = widen(search)
        return offers[key]

    return limited


def _widen_request(
    request: Json, places: list[Place], searches: list[Search], fields: SearchFields, widen: Widen[Detail]
) -> Iterator[tuple[Search, tuple[Detail, Written] | str]]:
    offers = []
    for n, search in enumerate(searches):
        if n >= MOST_SEARCHES:
            yield search, f"it is past the first {MOST_SEARCHES} searches of the request"
        elif _is_scripted_under_threshold(request, search.host.place):
            yield search, "a script stands between its score and a min_score"
        elif isinstance(offer := widen(search), str):
            yield search, offer
        else:
            offers.append((search, offer))
    if not offers:
        return
    highlights = Highlights(request, places)
    averaged = {
        place: _without_inner_hits(place.query)
        for search, offer in offers
        if offer.additions.finding and (place := _averaging(search.host.place))
    }
    room = room_in(request, places, fields).less(clause_count(list(averaged.values()), fields))
    beside: dict[Host, list[Written]] = {}
    names: dict[str, list[str]] = {}
    deepest = max(map(_level, places)) + 1
    for done, (search, (additions, exact, unknown, detail)) in enumerate(offers):
        place = search.host.place
        if _has_threshold(request, place):
            additions = additions._replace(ranking=())
        writer = Writer(search, exact, unknown)
        written = writer.within(additions, room.share(len(offers) - done), lambda q: clause_count(q, fields))
        queries = [*written.finding, *written.ranking]
        if not queries:
            yield search, _NO_ROOM if written.is_cut else "none of its additions is of use on these fields"
        elif _WRAPPERS + max(deepest, _level(place) + max(map(depth, queries))) > DEEPEST_QUERY:
            yield search, f"additions would take the request past {DEEPEST_QUERY} levels"
        else:
            room = room.less(clause_count(queries, fields))
            name_apart(queries, names)
            beside.setdefault(search.host, []).append(written)
            highlights.mark(place, written.marks)
            yield search, (detail, written)
    for host, each in beside.items():
        _put_beside(host, [q for w in each for q in w.finding], [q for w in each for q in w.ranking])
    for place in dict.fromkeys(map(_averaging, (host.place for host in beside))):
        if place in averaged:
            _replace(place, {"dis_max": {"queries": [averaged[place], dict(place.query)]}})
    highlights.write(has_ranking=any(written.ranking for each in beside.values() for written in each))


def _put_beside(host: Host, finding: list[Json], ranking: list[Json]) -> None:
    def widened(own: Json) -> Json:
        if not ranking:
            return {"bool": {"should": [own, *finding, deepcopy(_MARK)]}}
        found = {"bool": {"should": [own, *finding]}} if finding else own
        return {"bool": {"must": [found], "should": [*ranking, deepcopy(_MARK)]}}

    if not host.entries:
        _replace(host.place, widened(dict(host.place.query)))
        return
    role, taken = host.entries[0].role, {id(entry.query) for entry in host.entries}
    entries = objects(host.place.parameters[role])
    group = [entry for entry in entries if id(entry) in taken] or [deepcopy(_MARK)]
    others = [entry for entry in entries if id(entry) not in taken]
    host.place.parameters[role] = [widened({"bool": {role: group}}), *others]


def _replace(place: Place, query: Json) -> None:
    place.query.clear()
    place.query.update(query)


def _averaging(place: Place) -> Place | None:
    """The outermost `nested` around it whose score may fall when more of a record's objects match.

    The caller's own goes beside the widened one, and the better of the two counts.
    """
    nested = [each for each in place.ancestors() if each.kind == "nested"]
    modes = ((each, each.parameters.get("score_mode", "avg")) for each in reversed(nested))
    return next((each for each, mode in modes if mode in ("avg", "min")), None)


def _without_inner_hits(value: Any) -> Any:
    """A copy. An engine refuses two `inner_hits` of one name."""
    if isinstance(value, dict):
        return {name: _without_inner_hits(inner) for name, inner in value.items() if name != "inner_hits"}
    return list(map(_without_inner_hits, value)) if isinstance(value, list) else value


def _level(place: Place) -> int:
    return sum(1 for _ in place.ancestors())


def _has_threshold(request: Json, place: Place) -> bool:
    """Whether a `min_score` drops records by a score that this query is part of."""
    return "min_score" in request or any("min_score" in each.parameters for each in place.ancestors())


def _is_scripted_under_threshold(request: Json, place: Place) -> bool:
    """A script may turn a higher score into a lower one, and so a hit could be lost."""
    for each in place.ancestors():
        scripts = [each.parameters.get(name) for name in ("script", "script_score", "functions")]
        if _READS_SCORE.search(str(scripts)) and _has_threshold(request, place):
            return True
    return False
