"""What is known of each term by itself: how to show it, and whether it is safe and useful to add."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Container, Iterable

import numpy as np

from tesa.analysis.engine import engine_tokens, stems
from tesa.analysis.english import STOP_WORDS
from tesa.analysis.words import FILLER_KEYS, other_case
from tesa.graph.terms import Terms
from tesa.storage import Array

_FRAGMENT_SHARE = 0.8  # a term is a fragment if one longer phrase has this share of its documents
_LOWER_CASE_SHARE = 0.1  # headings and sentence starts capitalise words; names are hardly ever lower case
_MOST_VARIANTS = 3
_FOCUS_PRIOR = 5  # documents' worth of the corpus's mean that a term's own evidence is mixed with


def readable(spellings: Counter[str]) -> str:
    """The usual way to write a term."""
    bar = _LOWER_CASE_SHARE * max(spellings.values())
    usual = min(spellings, key=lambda text: (-spellings[text], text)).lower()
    cased = [text for text, count in spellings.items() if count >= bar and text.lower() == usual]
    return min(cased, key=lambda text: (sum(word.istitle() for word in text.split()), -spellings[text], text))


def variants(spellings: Iterable[str]) -> tuple[str, ...]:
    """Of a word's spellings, best first, those that an engine would not take for one another."""
    distinct: dict[str, str] = {}
    for spelling in spellings:
        for text in (spelling, unaccented(spelling)):
            distinct.setdefault(stems(text), text)
    return tuple(distinct.values())[:_MOST_VARIANTS] if len(distinct) > 1 else ()


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    plain = "".join(char for char in unicodedata.normalize("NFD", text) if not unicodedata.combining(char))
    return plain if plain.isascii() else text


def addable(terms: Terms, listed: Container[str]) -> Array:
    """False for fillers, for capitals that only shout (`CASE`), and for fragments (`mellitus`)."""
    number, frequency = terms.number, terms.frequency.tolist()
    result = np.array([key not in FILLER_KEYS for key in terms.keys], bool)
    for n, key in enumerate(terms.keys):
        words = key.split(" ")
        if len(words) > 1:
            for part in {*words, " ".join(words[1:]), " ".join(words[:-1])}:
                whole_of_it = part in number and frequency[n] >= _FRAGMENT_SHARE * frequency[number[part]]
                if whole_of_it and frequency[n] >= 3 and part not in listed:
                    result[number[part]] = False
        elif key not in listed and (twin := other_case(key)) != key:
            if twin in STOP_WORDS or (twin in number and frequency[number[twin]] > frequency[n]):
                result[n] = result[n] and not key.isupper()
    return result


def is_fragile(label: str, ordinary: Collection[str]) -> bool:
    """Whether an `english` analyzer changes what the term means. `ordinary` holds the stems of plain words.

    >>> [is_fragile(term, {"aid"}) for term in ("AIDS", "HIV", "vitamin A", "vitamin D", "quality of life")]
    [True, False, True, False, False]
    """
    tokens = engine_tokens(label)
    words = label.replace("-", " ").split()
    if not tokens or not tokens[0] or not tokens[-1] or "A" in words:
        return True
    is_acronym = len(tokens) == 1 and label.rstrip("s").isupper()
    return is_acronym and (tokens[0] in ordinary or label.lower() in STOP_WORDS)


def focus(terms: Terms) -> Array:
    """In 0..1: how often a document that uses a term comes back to it, as it does with its subject."""
    repeated = np.zeros(len(terms.keys))
    np.add.at(repeated, terms.texts.indices[terms.texts.data > 1], 1)
    mean = repeated.sum() / max(terms.frequency.sum(), 1)
    share: Array = (repeated + _FOCUS_PRIOR * mean) / (terms.frequency + _FOCUS_PRIOR)
    return share
