"""The text of a `query_string` or a `simple_query_string`, where tesa can read it as the engine does.

Where it cannot, a widened clause could lose an exclusion or a requirement. So the readers then give None.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tesa.query.parser import Group, Text, parse
from tesa.query.tree import Match
from tesa.rewriter.bodies import Json

LONGEST_PARSED = 8000  # characters; no longer text is expanded, so none is parsed
_QUOTATION = re.compile(r'("[^"]*")')
_MODIFIER = re.compile(r"[~^\\]")
# What the engine obeys, were it left among plain words. A question mark that ends a word is punctuation.
_OPERATOR = re.compile(r"""[:!<>{}\[\]/*"]|\?\w|&&|\|\||(?<![^\s(])[-+]|\b(?:AND|OR|NOT)\b""")
_SIMPLE_OPERATOR = re.compile(r'[+|"*()~\\]|(?<!\S)-')
_SIMPLE_TEXT = re.compile(r"\b(?:AND|OR|NOT)\b|[:!<>{}\[\]/?&^]")
_EXACT_QUOTES = ("quote_field_suffix", "quote_analyzer")


class Reading(NamedTuple):
    text: str
    syntax: str


def read_query_string(text: str, parameters: Json) -> Reading | None:
    """
    >>> read_query_string("flu -swine", {}), read_query_string("flu !swine", {})
    (Reading(text='flu -swine', syntax='default'), None)
    """
    if str(parameters.get("escape")).lower() == "true":
        return Reading(text, "plain")
    if len(text) > LONGEST_PARSED or _MODIFIER.search(text):
        return None
    if '"' in text and any(name in parameters for name in _EXACT_QUOTES):
        return None
    return Reading(text, "default") if _is_read_alike(text, parse(text)) else None


def read_simple_query_string(text: str, parameters: Json) -> Reading | None:
    """
    >>> read_simple_query_string('flu + (shot | "a + b")', {}).text
    'flu  AND  (shot  OR  "a + b")'
    """
    flags = str(parameters.get("flags", "ALL")).upper()
    if flags == "NONE" or not _SIMPLE_OPERATOR.search(text):
        return Reading(text, "plain")
    if flags != "ALL":
        return None
    parts = _QUOTATION.split(text)
    parts[::2] = map(_in_full_syntax, parts[::2])
    return read_query_string("".join(parts).strip().removeprefix("AND "), parameters)


def _in_full_syntax(text: str) -> str:
    text = _SIMPLE_TEXT.sub(lambda found: found[0].lower() if found[0].isalpha() else " ", text)
    return text.replace("+", " AND ").replace("|", " OR ")


def _is_read_alike(text: str, parsed: Group) -> bool:
    """To Lucene, `a AND b OR c` does not mean `(a AND b) OR c`."""
    choices = (group.alternatives for group in _groups(parsed) if len(group.alternatives) > 1)
    if any(clause.required for choice in choices for clauses in choice for clause in clauses):
        return False
    words = (text[slice(*part)] for part in plain_parts(parsed) if isinstance(part, Text))
    return not any(map(_OPERATOR.search, words))


def plain_parts(parsed: Group) -> list[Text | Match]:
    """All that is searched for or excluded, brackets opened."""
    return [part for group in _groups(parsed) for part in _parts(group) if not isinstance(part, Group)]


def _groups(group: Group) -> Iterator[Group]:
    yield group
    for part in _parts(group):
        if isinstance(part, Group):
            yield from _groups(part)


def _parts(group: Group) -> list[Text | Match | Group]:
    return [clause.content for clauses in (*group.alternatives, group.excluded) for clause in clauses]
