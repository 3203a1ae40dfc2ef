"""How much of an engine's limits a piece of DSL uses."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from tesa.query.budget import CLAUSE_BUDGET
from tesa.rewriter.bodies import Json, objects
from tesa.rewriter.places import Place
from tesa.rewriter.query_strings import QueryString, UnreadableError
from tesa.rewriter.search_fields import SearchFields
from tesa.rewriter.text_clauses import STRINGS, TextClause, number, text_clause

DEEPEST_QUERY = 30
"""Elasticsearch refuses more queries inside one another."""

MOST_WORK = 60_000
"""That is spent on reading one body's text clauses, counted as characters of text."""

_FIELD_WORK, _PATTERN_WORK = 20, 150
_PATTERN_FIELDS = 4  # that such a pattern covers at least
_FUZZY_TERMS = 10  # that a fuzzy word is taken to match in a field; 50 is the most, and rare
_TOKEN = re.compile(r"[0-9A-Za-z\u00c0-\u024f\u0370-\u04ff]+|[^\x00-\x7f]")  # Chinese has one a character
_INNER = ("must", "should", "filter", "must_not", "queries")


class Room(NamedTuple):
    """How many leaf clauses may be added."""

    usual: int
    most: int
    """Where not even one term fits in the usual room."""

    def share(self, among: int) -> "Room":
        return Room(self.usual // among, self.most // among)

    def less(self, count: int) -> "Room":
        return Room(self.usual - count, self.most - count)


_UNSEEN = Room(64, 256)
"""Beside a pattern that covers an unknown number of fields."""


def work_of(clause: TextClause) -> int:
    patterns = sum("*" in name for name in clause.fields) + clause.text.count("\\*")
    return len(clause.text) + _FIELD_WORK * (len(clause.fields) + 1) + _PATTERN_WORK * patterns


def room_in(request: Json, places: list[Place], fields: SearchFields) -> Room:
    parts = [place.query for place in places if not (place.parent or place.under)]
    room = CLAUSE_BUDGET - clause_count([*parts, request.get("post_filter")], fields)
    clauses = filter(None, (text_clause(place.query) for place in places))
    has_unseen = any(_is_unseen(clause, fields) for clause in clauses)
    return Room(min(room, _UNSEEN.usual), min(room, _UNSEEN.most)) if has_unseen else Room(room, room)


def _is_unseen(clause: TextClause, fields: SearchFields) -> bool:
    """Whether a pattern, among its fields or in its query string, covers an unknown number of fields."""
    names = [*(clause.fields or fields.index.default_fields), *(name for name, _ in _terms(clause) if name)]
    return not fields.index.fields and any("*" in name for name in names)


def clause_count(query: Any, fields: SearchFields) -> int:
    """An estimate of the leaf clauses that an engine makes of a query of any kind."""
    count = 0
    for each in objects(query):
        if clause := text_clause(each):
            count += _text_count(clause, fields)
        else:
            count += max(sum(clause_count(inner, fields) for inner in each.values()), 1)
    return count


def depth(query: Json) -> int:
    """Of the DSL that tesa writes."""
    inner = [each for body in query.values() for name in _INNER for each in objects(body.get(name))]
    return 1 + max(map(depth, inner), default=0)


def _terms(clause: TextClause) -> list[tuple[str | None, str | None]]:
    if clause.kind in STRINGS:
        with suppress(UnreadableError):
            return list(QueryString(clause).terms())
    return [(None, None if clause.type == "phrase" else clause.text)]


def _text_count(clause: TextClause, fields: SearchFields) -> int:
    own = list(clause.fields or fields.index.default_fields)
    texts: dict[str | None, list[str | None]] = {}
    for name, text in _terms(clause):
        texts.setdefault(name, []).append(text)
    count = 0
    for name, each in texts.items():
        words = sum(max(len(_TOKEN.findall(text or "")), 1) for text in each)
        letters = sum(len(text or "a") for text in each)
        for field in [name] if name else own:
            known = fields.index.fields.get(field)
            width = 1 if "*" not in field else _PATTERN_FIELDS if (n := fields.width(field)) is None else n
            count += width * (letters if known and known.kind == "fragments" else words)
    expansions = min(number(clause.parameters.get("max_expansions"), _FUZZY_TERMS), _FUZZY_TERMS)
    return count * (int(expansions) if clause.is_fuzzy else 1)
