"""Reading each kind of text clause into one form."""

import math
from typing import Any, NamedTuple

from tesa.rewriter.bodies import Json

_ON_ONE_FIELD = ("match", "match_bool_prefix", "match_phrase", "match_phrase_prefix")
STRINGS = ("query_string", "simple_query_string")
KINDS = (*_ON_ONE_FIELD, "multi_match", "combined_fields", *STRINGS)

_TYPES = {"simple_query_string": "most_fields", "combined_fields": "cross_fields"}


class TextClause(NamedTuple):
    kind: str
    text: str
    fields: dict[str, float]
    """Each name or pattern with its boost. Empty where the index's default fields are searched."""
    parameters: Json
    """All of them, as the caller wrote them."""

    @property
    def type(self) -> str:
        """As `multi_match` names it."""
        if self.kind in _ON_ONE_FIELD[1:]:
            return self.kind.removeprefix("match_")
        return str(self.parameters.get("type", _TYPES.get(self.kind, "best_fields"))).lower()

    @property
    def operator(self) -> str:
        return str(self.parameters.get("operator", self.parameters.get("default_operator", "or"))).lower()

    @property
    def is_fuzzy(self) -> bool:
        """In a query string, fuzziness applies only to the words that have a tilde."""
        return self.kind not in STRINGS and str(self.parameters.get("fuzziness", 0)) != "0"

    @property
    def tie_breaker(self) -> float:
        """How much a match counts in the fields beside the best one."""
        adds_up = self.type in ("most_fields", "bool_prefix")
        return min(number(self.parameters.get("tie_breaker"), float(adds_up)), 1)


def text_clause(query: Json) -> TextClause | None:
    """None for any other query.

    >>> text_clause({"match": {"title": "flu"}})
    TextClause(kind='match', text='flu', fields={'title': 1.0}, parameters={'query': 'flu'})
    >>> text_clause({"query_string": {"query": "flu", "fields": ["title^2", "notes"]}}).fields
    {'title': 2.0, 'notes': 1.0}
    """
    if len(query) != 1 or (kind := next(iter(query))) not in KINDS or not isinstance(query[kind], dict):
        return None
    parameters = query[kind]
    fields = parameters.get("fields") or parameters.get("default_field") or []
    if kind in _ON_ONE_FIELD:
        if len(parameters) != 1:
            return None
        [(fields, value)] = parameters.items()
        if "*" in str(fields):  # such a clause takes no pattern, so it matches nothing
            return None
        parameters = value if isinstance(value, dict) else {"query": value}
    if not isinstance(parameters.get("query"), str):
        return None
    named = (str(field).partition("^") for field in (fields if isinstance(fields, list) else [fields]))
    return TextClause(
        kind, parameters["query"], {name: number(boost) for name, _, boost in named}, parameters
    )


def number(value: Any, default: float = 1.0) -> float:
    """A boost or a weight, which engines take as a string too."""
    try:
        found = float(value)
    except (TypeError, ValueError, OverflowError):
        return default
    return found if math.isfinite(found) and found >= 0 else default
