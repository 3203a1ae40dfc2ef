"""Telling a thesaurus's names apart."""

from collections.abc import Iterable

from tesa.analysis.language import Language
from tesa.analysis.symbols import LONGEST_LITERAL, has_symbol


def has_key(text: str, language: Language) -> bool:
    """Whether a query can be matched with the name. A lone letter or a stop word would match far too many.

    >>> from tesa.analysis.languages import ENGLISH
    >>> [name for name in ("C++", ".NET", "311", "C", "to be", "A-1", "IL-6") if has_key(name, ENGLISH)]
    ['C++', '.NET', '311', 'IL-6']
    """
    key = language.name_key(text)
    if has_symbol(key):
        return bool(language.term_key(text)) and key.count(" ") < LONGEST_LITERAL
    first, *rest = key.split(" ")
    if language.has_word(key):
        return True
    return len(key) > 1 and len(rest) < LONGEST_LITERAL and (first not in language.stop_words or first == "i")


def distinct(texts: Iterable[str], language: Language, besides: Iterable[str] = ()) -> tuple[str, ...]:
    """The first spelling of each term, and of a word also those that an engine keeps apart.

    >>> from tesa.analysis.languages import ENGLISH
    >>> names = "Heart  Attack", "heart attacks", "&", "MI", "tumor", "tumors", "tumour"
    >>> distinct(names, ENGLISH, besides=["MI"])
    ('Heart Attack', 'tumor', 'tumour')
    """
    first: dict[tuple[str, str], str] = {}
    for text in texts:
        first.setdefault(_identity(text, language), " ".join(text.split()))
    taken = {_identity(text, language) for text in besides} if first else set()
    return tuple(text for identity, text in first.items() if identity[0] and identity not in taken)


def _identity(text: str, language: Language) -> tuple[str, str]:
    key = language.name_key(text) if any(map(str.isalnum, text)) else ""
    return key, "" if " " in key else language.stems(text)
