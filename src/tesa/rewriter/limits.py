"""How much of an engine's limits a piece of DSL uses."""

from typing import Any

from tesa.query.budget import most_clauses
from tesa.query.parser import Text, parse
from tesa.query.tree import Bool, Match, Query
from tesa.rewriter.bodies import Json
from tesa.rewriter.places import objects
from tesa.rewriter.query_strings import LONGEST_PARSED, plain_parts
from tesa.rewriter.text_clauses import is_fuzzy, parameters_and_fields

DEEPEST_QUERY = 30
"""Elasticsearch refuses more queries inside one another."""

_FUZZY_TERMS = 10  # that a fuzzy word is taken to match in a field; 50 is the most, and rare
_ANALYSED = ("match", "multi_match", "combined_fields", "query_string", "simple_query_string")
_INNER = ("must", "should", "filter", "must_not", "queries")


def clause_count(query: Any) -> int:
    """An estimate of the leaf clauses that an engine makes of a query of any kind."""
    return sum(_count(kind, body) for each in objects(query) for kind, body in each.items())


def _count(kind: Any, body: Any) -> int:
    if not objects(body):
        return 0
    if str(kind).startswith(_ANALYSED):
        parameters, fields = parameters_and_fields(kind, body)
        count = most_clauses(_as_tree(kind, parameters), list(map(str, fields)) or ["*"])
        return count * (_FUZZY_TERMS if is_fuzzy(kind, parameters) else 1)
    return sum(max(clause_count(each), 1) for each in objects(body))


def _as_tree(kind: str, parameters: Json) -> Query:
    text = str(parameters.get("query"))
    if kind == "query_string" and len(text) <= LONGEST_PARSED:
        parts = plain_parts(parse(text))  # an operator is no clause, and a named field is one field
        return Bool(should=tuple(Match(text[slice(*p)]) if isinstance(p, Text) else p for p in parts))
    return Match(text, "phrase" if parameters.get("type") == "phrase" else "any")


def depth(query: Json) -> int:
    """Of the DSL that tesa writes."""
    inner = [each for body in query.values() for name in _INNER for each in objects(body.get(name))]
    return 1 + max(map(depth, inner), default=0)
