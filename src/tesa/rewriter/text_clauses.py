"""Reading the five kinds of text clause into one form."""

from collections.abc import Collection
from fnmatch import fnmatchcase
from itertools import product
from typing import Any, NamedTuple

from tesa.rewriter.bodies import Json
from tesa.rewriter.query_strings import Reading, read_query_string, read_simple_query_string

_WORD_TYPES = ("best_fields", "most_fields", "cross_fields", "bool_prefix")
_KEYWORD_SUFFIXES = (".keyword", ".raw")
_READERS = {"query_string": read_query_string, "simple_query_string": read_simple_query_string}
_KINDS = ("match", "multi_match", "combined_fields", *_READERS)


class TextClause(NamedTuple):
    text: str
    syntax: str
    """The option of that name under which the text means what it means to the engine."""
    fields: tuple[str, ...]
    """With their boosts. Empty where the index's default fields are searched."""
    operator: str
    minimum_should_match: Any
    prefix: bool
    is_fuzzy: bool
    parameters: Json
    """All of them, as the caller wrote them."""

    @property
    def field_names(self) -> set[str]:
        return {field.partition("^")[0] for field in self.fields}

    def searches(self, names: Collection[str]) -> bool:
        """Whether it searches one of these fields. Either side may have patterns, such as `title.*`."""
        pairs = product(self.field_names, names)
        return any(fnmatchcase(own, name) or fnmatchcase(name, own) for own, name in pairs)


def text_clause(query: Json) -> TextClause | None:
    """None for any other query, and for one that asks for a phrase or for a keyword's exact value."""
    if len(query) != 1 or (kind := next(iter(query))) not in _KINDS:
        return None
    parameters, fields = parameters_and_fields(kind, query[kind])
    text = parameters.get("query")
    operator = str(parameters.get("operator", parameters.get("default_operator", "or"))).lower()
    if not isinstance(text, str) or parameters.get("type", "best_fields") not in _WORD_TYPES:
        return None
    reading = _READERS[kind](text, parameters) if kind in _READERS else Reading(text, "plain")
    if reading is None or not all(isinstance(field, str) for field in fields):
        return None
    minimum, prefix = parameters.get("minimum_should_match"), parameters.get("type") == "bool_prefix"
    clause = TextClause(
        *reading, tuple(fields), operator, minimum, prefix, is_fuzzy(kind, parameters), parameters
    )
    is_exact = fields and all(name.endswith(_KEYWORD_SUFFIXES) for name in clause.field_names)
    return None if is_exact else clause


def parameters_and_fields(kind: str, body: Any) -> tuple[Json, list[Any]]:
    """
    >>> parameters_and_fields("match", {"title": "flu"})
    ({'query': 'flu'}, ['title'])
    >>> parameters_and_fields("query_string", {"query": "flu", "default_field": "title"})[1]
    ['title']
    """
    if not isinstance(body, dict):
        return {}, []
    if kind.startswith("match"):
        if len(body) != 1:
            return {}, []
        [(field, value)] = body.items()
        return value if isinstance(value, dict) else {"query": value}, [field]
    fields = body.get("fields") or body.get("default_field") or []
    return body, fields if isinstance(fields, list) else [fields]


def is_fuzzy(kind: str, parameters: Json) -> bool:
    """In a `query_string`, fuzziness applies only to the words that have a tilde."""
    return kind not in _READERS and str(parameters.get("fuzziness", 0)) != "0"


def with_parameters(query: Json, parameters: Json) -> Json:
    """A text clause of the same kind, on the same fields."""
    [(kind, body)] = query.items()
    return {kind: dict.fromkeys(body, parameters) if kind == "match" else parameters}
