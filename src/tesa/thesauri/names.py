"""Telling a thesaurus's names apart."""

from collections.abc import Iterable

from tesa.analysis.engine import stems
from tesa.analysis.words import term_key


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
