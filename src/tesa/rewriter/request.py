"""A request with each text clause replaced by its expansion, and the clause itself as an alternative."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from tesa.es_mappings.dsl import to_dsl
from tesa.query.budget import CLAUSE_BUDGET
from tesa.query.tree import Query
from tesa.rewriter.bodies import Json, copied
from tesa.rewriter.limits import DEEPEST_QUERY, clause_count, depth
from tesa.rewriter.places import Place, objects, roots, within
from tesa.rewriter.text_clauses import TextClause, text_clause, with_parameters

MOST_CLAUSES = 32
MOST_CHARACTERS = 20_000
"""Of text that is expanded in one request. Later clauses stay as they are."""

DEFAULT_FIELDS = ("*",)
"""Stands for the index's default fields, which a clause searches by naming none."""

_KEPT_BOOST = 0.01  # the expansion scores the same words, with better weights
_INEXACT_BOOST = 0.3  # a fuzzy word or a prefix may match in the kept clause alone: like a related term
_FUZZY = ("fuzziness", "prefix_length", "max_expansions", "fuzzy_transpositions")
_OF_WHOLE = ("boost", "_name")


class Widening(NamedTuple):
    query: Query
    marked: Query
    """What a highlighter should mark: the typed words and their synonyms."""
    unknown: Collection[str]
    """The typed words that the graph lacks. They may be slips, so they take the clause's fuzziness."""


Widen = Callable[[TextClause, int], Widening | None]
"""Expands a clause into at most so many leaf clauses, or gives None to leave it as it is."""


def rewritten(body: Mapping[str, Any], widen: Widen, text_fields: Sequence[str] = ()) -> Json:
    """With `text_fields`, only clauses that search one of them are widened, and they stand for `*`."""
    request, marking = copied(body), copied(body)
    places, twins = _places(request), _places(marking)
    clauses = _chosen(places, text_fields)
    room = CLAUSE_BUDGET - clause_count([root.query for root in roots(request)])
    room -= clause_count(request.get("post_filter"))
    changed = False
    for done, (n, clause) in enumerate(clauses.items()):
        if not (written := _written(clause, widen, room // (len(clauses) - done))):
            continue
        expansion, marked = written
        count = clause_count(expansion)
        if count <= room and places[n].depth + 1 + depth(expansion) <= DEEPEST_QUERY:
            room -= count
            _replace(places[n], _either(expansion, places[n], clause))
            _replace(twins[n], {"bool": {"should": [dict(twins[n].query), marked]}})
            changed = True
    if changed:
        _highlight(request, _as_one_query(marking))
    for place, twin in zip(places, twins, strict=True):
        if isinstance(nested := place.query.get("nested"), dict) and place.query != twin.query:
            _highlight(nested.get("inner_hits"), twin.query["nested"]["query"])
    return request


def _places(request: Json) -> list[Place]:
    return [place for root in roots(request) for place in within(root)]


def _chosen(places: list[Place], text_fields: Sequence[str]) -> dict[int, TextClause]:
    """The clauses to widen, by the numbers of their places."""
    names = {field.partition("^")[0] for field in text_fields}
    chosen: dict[int, TextClause] = {}
    characters = 0
    for n, place in enumerate(places):
        if len(chosen) == MOST_CLAUSES or not (clause := text_clause(place.query)):
            continue
        if not clause.fields or (text_fields and "*" in clause.field_names):
            clause = clause._replace(fields=tuple(text_fields) or DEFAULT_FIELDS)
        is_text = not names or clause.searches(names)
        if is_text and characters + len(clause.text) <= MOST_CHARACTERS:
            chosen[n] = clause
            characters += len(clause.text)
    return chosen


def _written(clause: TextClause, widen: Widen, share: int) -> tuple[Json, Json] | None:
    """The expansion and what to mark. Where fuzziness takes it past its share, it is made again, smaller."""
    written, budget = None, share
    for _ in range(2):
        if budget <= 0 or not (widening := widen(clause, budget)):
            break
        written = _dsl(widening.query, clause, widening.unknown), _dsl(widening.marked, clause)
        if (excess := clause_count(written[0]) - share) <= 0:
            break
        budget -= excess
    return written


def _dsl(query: Query, clause: TextClause, fuzzy: Collection[str] = ()) -> Json:
    """With the clause's analyzer, and with no fields where the clause names none."""
    dsl = to_dsl(query, clause.fields)
    parts = [dsl]
    while parts:
        part = parts.pop()
        if part.get("fields") == list(clause.fields):
            is_fuzzy_word = part["query"] in fuzzy and part.get("type") == "most_fields"
            names = ("analyzer", *(_FUZZY if is_fuzzy_word and clause.is_fuzzy else ()))
            part |= {
                name: clause.parameters[name] for name in names if name in clause.parameters.keys() - part
            }
            if clause.fields is DEFAULT_FIELDS:
                del part["fields"]
        parts += (inner for value in part.values() for inner in objects(value))
    return dsl


def _either(expansion: Json, place: Place, clause: TextClause) -> Json:
    """Under a `min_score` the clause keeps its whole score, so that none of its hits falls below it."""
    parameters = clause.parameters
    is_inexact = clause.prefix or clause.is_fuzzy
    boost = 1 if place.has_threshold else _INEXACT_BOOST if is_inexact else _KEPT_BOOST
    own = {name: value for name, value in parameters.items() if name not in _OF_WHOLE}
    kept = with_parameters(place.query, own | {"boost": boost})
    of_whole = {name: parameters[name] for name in _OF_WHOLE if name in parameters}
    return {"bool": {"should": [expansion, kept], **of_whole}}


def _replace(place: Place, query: Json) -> None:
    place.query.clear()
    place.query.update(query)


def _as_one_query(request: Json) -> Json:
    """A hybrid query may stand only at the top of a request, and retrievers are no query at all."""
    queries = []
    for root in roots(request):
        parts = [
            part for hybrid in objects(root.query.get("hybrid")) for part in objects(hybrid.get("queries"))
        ]
        queries += parts or [root.query]
    return queries[0] if len(queries) == 1 else {"bool": {"should": queries}}


def _highlight(search: object, query: Json) -> None:
    """A caller's own `highlight_query` stays, and that of a field overrules this one."""
    if isinstance(search, dict) and isinstance(search.get("highlight"), dict):
        search["highlight"].setdefault("highlight_query", query)
