"""Telling a thesaurus's names apart."""

from collections.abc import Iterable

from tesa.analysis.engine import stems
from tesa.analysis.english import STOP_WORDS
from tesa.analysis.symbols import LONGEST_LITERAL, has_symbol, name_key
from tesa.analysis.words import is_word, term_key


def has_key(text: str) -> bool:
    """Whether a query can be matched with the name. A lone letter or a stop word would match far too many.

    >>> [name for name in ("C++", ".NET", "311", "C", "to be", "A-1", "IL-6") if has_key(name)]
    ['C++', '.NET', '311', 'IL-6']
    """
    key = name_key(text)
    if has_symbol(key):
        return bool(term_key(text)) and key.count(" ") < LONGEST_LITERAL
    first, *rest = key.split(" ")
    if any(map(is_word, key.split())):
        return True
    return len(key) > 1 and len(rest) < LONGEST_LITERAL and (first not in STOP_WORDS or first == "i")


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
    key = name_key(text) if any(map(str.isalnum, text)) else ""
    return key, "" if " " in key else stems(text)
