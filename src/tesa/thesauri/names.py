"""Telling a thesaurus's names apart."""

import re
from collections.abc import Iterable

from tesa.analysis.engine import stems
from tesa.analysis.words import is_word, term_key

_TELLING_SYMBOL = re.compile(r"^[.#][^\W\d]|\w(?:\+\+|#)$")


def has_key(text: str) -> bool:
    """Whether a graph can hold the name. Its keys have no symbols, so `.NET` would stand for every `net`.

    >>> [name for name in ("C++", ".NET", "R&D", "311", "IL-6", "ASP.NET") if has_key(name)]
    ['IL-6', 'ASP.NET']
    """
    return any(map(is_word, term_key(text).split())) and not _TELLING_SYMBOL.search(text)


def distinct(texts: Iterable[str], besides: Iterable[str] = ()) -> tuple[str, ...]:
    """The first spelling of each term, and of a word also those that an engine keeps apart.

    >>> distinct(["Heart  Attack", "heart attacks", "&", "MI", "tumor", "tumors", "tumour"], besides=["MI"])
    ('Heart Attack', 'tumor', 'tumour')
    """
    first: dict[tuple[str, str], str] = {}
    for text in texts:
        first.setdefault(_identity(text), " ".join(text.split()))
    taken = set(map(_identity, besides)) if first else set()
    return tuple(text for identity, text in first.items() if identity[0] and identity not in taken)


def _identity(text: str) -> tuple[str, str]:
    key = term_key(text)
    return key, "" if " " in key else stems(text)
