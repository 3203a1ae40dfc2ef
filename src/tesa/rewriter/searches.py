"""From a request's text clauses to its searches. A search is one text, however many clauses repeat it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby, islice
from typing import Any, NamedTuple

from tesa.rewriter.bodies import Json, objects
from tesa.rewriter.places import Place
from tesa.rewriter.query_strings import Needs, QueryString, Stretch, UnreadableError
from tesa.rewriter.search_fields import NO_SEARCH_FIELD, SearchFields, Target
from tesa.rewriter.text_clauses import STRINGS, TextClause, number, text_clause

MOST_SEARCHES = 32
"""That are widened in one request, and that are read from one query string."""

_WORD_TYPES = ("best_fields", "most_fields", "cross_fields", "bool_prefix")
_FUZZY = ("fuzziness", "prefix_length", "max_expansions", "fuzzy_transpositions")


class Asked(NamedTuple):
    """A text, and the options under which it is expanded."""

    text: str
    operator: str
    minimum_should_match: str | None
    prefix: bool
    needs: Needs = ()
    is_demanded: bool = False
    """These two are a query string's. See `Stretch`."""


class Host(NamedTuple):
    """What additions are put beside: a query, or some of the entries of a `bool`."""

    place: Place
    entries: tuple[Place, ...] = ()


@dataclass(frozen=True)
class Search:
    asked: Asked
    host: Host
    clauses: tuple[Place, ...]
    targets: dict[str, Target]
    tie_breaker: float
    across: tuple[str, ...] | None
    """The clause's named fields, if each required word may be in another. None if one field needs all."""
    fuzziness: Json
    rest: Json | None = None
    """A query string's other conditions, which a record must meet too."""


def searches_in(places: list[Place], fields: SearchFields) -> tuple[list[Search], dict[Place, str]]:
    """With the reason for each text clause that is part of none."""
    searches: list[Search] = []
    reasons: dict[Place, str] = {}
    for place in places:
        if clause := text_clause(place.query):
            found = _read(place, clause, fields)
            if isinstance(found, str):
                reasons[place] = found
            else:
                searches += found
    return _once(_merged(list(_with_words_joined(searches)))), reasons


def field_names(clause: TextClause) -> list[str]:
    """Those in which a clause searches for words."""
    with suppress(UnreadableError):
        named = [stretch.field for stretch in _stretches(clause)[0]]
        if all(named):
            return list(map(str, named))
    return list(clause.fields)


def restrictions_in(clause: TextClause, fields: SearchFields) -> list[str]:
    """The parts of a query string that are left alone although they name a search field."""
    with suppress(UnreadableError):
        return [
            f"{each.field}:({each.text})"
            for each in _stretches(clause)[1]
            if not isinstance(fields.targets({str(each.field): 1.0}), str)
        ]
    return []


def _stretches(clause: TextClause) -> tuple[list[Stretch], list[Stretch]]:
    """Those that are searched for, and those that restrict.

    Beside plain text, `title:draft` is a restriction. By itself, it is what is searched for.
    """
    if clause.kind not in STRINGS:
        return [Stretch(clause.text, None, clause.operator, False, 1.0, None)], []
    found = list(islice(QueryString(clause).stretches(), MOST_SEARCHES))
    plain = [stretch for stretch in found if stretch.field is None]
    return (plain, [stretch for stretch in found if stretch.field]) if plain else (found, [])


def _read(place: Place, clause: TextClause, fields: SearchFields) -> list[Search] | str:
    if place.under:
        return f"it is under {place.under}"
    parameters, minimum = clause.parameters, clause.parameters.get("minimum_should_match")
    try:
        stretches, restrictions = _stretches(clause)
    except UnreadableError as error:
        return str(error)
    if minimum is not None and stretches and not _is_only_words(clause, stretches + restrictions):
        return "its minimum_should_match counts other parts than words"
    searches = []
    reason = "it has only phrases, wildcards, ranges or exclusions"
    for stretch in stretches:
        named = clause.fields if stretch.field is None else {stretch.field: 1.0}
        targets = fields.targets(named, parameters.get("analyzer"))
        if isinstance(targets, str):
            reason = targets
            continue
        optional = len(stretch.text.split()) * (stretch.operator == "or")
        # Of one word, most clauses make no `bool`, and then an engine applies no minimum.
        is_counted = optional != 1 or clause.kind == "combined_fields"
        if is_counted and number(minimum, 0) > optional:
            return "its minimum_should_match is more than its number of optional words"
        own_minimum = None if minimum is None or stretch.operator == "and" else str(minimum)
        needs = stretch.needs if minimum is None else ()  # a minimum may ask for the optional words too
        is_prefix = clause.type == "bool_prefix"
        is_across = stretch.is_joined or clause.type == "cross_fields"
        searches.append(
            Search(
                Asked(stretch.text, stretch.operator, own_minimum, is_prefix, needs, stretch.is_demanded),
                Host(place),
                (place,),
                _scaled(targets, stretch.boost * number(parameters.get("boost"))),
                clause.tie_breaker,
                tuple(name for name in named if "*" not in name) if is_across else None,
                {name: parameters[name] for name in _FUZZY if name in parameters and clause.is_fuzzy},
                None if stretch.rest is None else _with_text(clause, stretch.rest),
            )
        )
    if clause.type not in _WORD_TYPES and (searches or reason != NO_SEARCH_FIELD):
        return "it asks for a phrase"
    return searches or reason


def _is_only_words(clause: TextClause, stretches: list[Stretch]) -> bool:
    """Whether a clause is one run of words, with no range, phrase or condition beside it."""
    if len(stretches) > 1 or stretches[0].rest:
        return False
    return clause.kind not in STRINGS or all(word is not None for _, word in QueryString(clause).terms())


def _with_text(clause: TextClause, text: str) -> Json:
    kept = {name: v for name, v in clause.parameters.items() if name not in ("boost", "_name", "escape")}
    return {clause.kind: kept | {"query": text}}


def _scaled(targets: dict[str, Target], factor: float) -> dict[str, Target]:
    return {name: target._replace(boost=target.boost * factor) for name, target in targets.items()}


def _with_words_joined(searches: list[Search]) -> Iterator[Search]:
    """Some applications send a clause for each typed word. Those of one `bool` are one text."""

    def shape(search: Search) -> Any:
        [place] = search.clauses
        is_word = place.kind not in STRINGS and len(search.asked.text.split()) == 1
        is_entry = place.role == "must" or (place.role == "should" and _is_alternative(place))
        return (place.parent, place.role, search.targets) if is_word and is_entry else id(search)

    for _, group in groupby(searches, shape):
        run = list(group)
        words = [search.asked.text.strip() for search in run]
        entries = tuple(search.clauses[0] for search in run)
        if len(set(words)) < max(len(words), 2) or not entries[0].parent:
            yield from run
            continue
        asked = Asked(
            " ".join(words), "and" if entries[0].role == "must" else "or", None, run[-1].asked.prefix
        )
        clause = text_clause(entries[0].query)
        across = tuple(name for name in (clause.fields if clause else ()) if "*" not in name)
        yield replace(
            run[0], asked=asked, host=Host(entries[0].parent, entries), clauses=entries, across=across
        )


def _is_alternative(place: Place) -> bool:
    """Whether a match of it does for its list what a match of any other entry does."""
    if not place.parent:
        return False
    if place.parent.kind == "bool":
        minimum = str(place.parent.parameters.get("minimum_should_match", 1))
        return place.role == "should" and minimum in ("0", "1")
    return place.parent.kind == "dis_max"


def _is_choice(place: Place) -> bool:
    """Whether it matches wherever one of its alternatives does."""
    return not any(objects(place.parameters.get(name)) for name in ("must", "filter", "must_not"))


def _is_optional(place: Place) -> bool:
    """Whether it only changes the score of records that other clauses find."""
    for each in (place, *place.ancestors()):
        if each.role == "should" and each.parent:
            parameters = each.parent.parameters
            has_required = objects(parameters.get("must")) or objects(parameters.get("filter"))
            if has_required and str(parameters.get("minimum_should_match", 0)) == "0":
                return True
    return False


def _chain(search: Search) -> list[Place]:
    """Its host, and each query around it of whose alternatives it is one."""
    chain = [search.host.place]
    while not search.host.entries and _is_alternative(chain[-1]) and (parent := chain[-1].parent):
        chain.append(parent)
        if not _is_choice(parent):
            break
    return chain


def _merged(searches: list[Search]) -> list[Search]:
    """Alternatives with the same text become one search, beside the smallest query that holds them all."""
    groups: dict[object, list[Search]] = {}
    for search in searches:
        key = _chain(search)[-1], search.host.entries, search.asked._replace(prefix=False), repr(search.rest)
        groups.setdefault(key, []).append(search)
    return [group[0] if len(group) == 1 else _as_one(group) for group in groups.values()]


def _as_one(group: list[Search]) -> Search:
    chains = [_chain(search) for search in group]
    common = next(place for place in chains[0] if all(place in chain for chain in chains))
    host = Host(common)
    if not _is_choice(common):
        host = Host(common, tuple(dict.fromkeys(chain[-2] for chain in chains if len(chain) > 1)))
    targets: dict[str, Target] = {}
    for search, chain in zip(group, chains, strict=True):
        factor = 1.0
        for place in chain[1 : chain.index(common) + (not host.entries)]:
            factor *= number(place.parameters.get("boost"))
        for name, target in _scaled(search.targets, factor).items():
            targets[name] = max(targets.get(name, target), target, key=lambda each: each.boost)
    tie_breaker = max(search.tie_breaker for search in group)
    if all(len(search.targets) == 1 for search in group):  # a clause for each field
        tie_breaker = number(common.parameters.get("tie_breaker"), 0) if common.kind == "dis_max" else 1.0
    return replace(
        group[0],
        asked=group[0].asked._replace(prefix=any(search.asked.prefix for search in group)),
        host=host,
        clauses=tuple(dict.fromkeys(place for search in group for place in search.clauses)),
        targets=targets,
        tie_breaker=min(tie_breaker, 1),
        across=next(
            (s.across for s in group if s.across is not None and s.targets.keys() == targets.keys()), None
        ),
        fuzziness=next((search.fuzziness for search in group if search.fuzziness), {}),
    )


def _once(searches: list[Search]) -> list[Search]:
    """A search that only favours some hits of another with its text shares that one's additions."""

    def favours(one: Search, other: Search) -> bool:
        if one is other or _is_optional(other.clauses[0]):
            return False
        if _is_optional(one.clauses[0]):
            return True
        is_looser = other.asked[1:3] == ("or", None) != one.asked[1:3] and not other.rest
        return (
            is_looser and _chain(one)[-1] is _chain(other)[-1] and one.targets.keys() <= other.targets.keys()
        )

    searches, later = searches[:MOST_SEARCHES], searches[MOST_SEARCHES:]
    kept = dict(enumerate(searches))
    for n, one in enumerate(searches):
        same = (m for m, other in kept.items() if other.asked.text == one.asked.text)
        if (m := next((m for m in same if m != n and favours(one, searches[m])), None)) is not None:
            kept[m] = replace(kept[m], clauses=kept[m].clauses + kept.pop(n).clauses)
    return [*kept.values(), *later]
