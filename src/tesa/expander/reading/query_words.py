"""A query's tokens, each with its case and its spelling settled."""

import re
from bisect import bisect_left
from operator import attrgetter
from typing import NamedTuple

from tesa.analysis.case import means_other_case
from tesa.analysis.words import Token
from tesa.frozen.frozen import Frozen

_ABBREVIATION = re.compile(r"(?<![\w'’])([A-Za-z]{1,3})\.")
_DOTTED = re.compile(r"(?<![\w.'’])[A-Za-z](?:\.[A-Za-z])+(?![\w'’])")


class Word(NamedTuple):
    start: int
    end: int
    key: str
    """After its case and its spelling were settled."""
    node: int
    """-1 where the graph does not have it."""
    other_key: str
    """A second reading, which a phrase may call for: the `il` of `il-6`."""
    correction: str | None = None
    """What a slip was probably meant to be. `key` and `node` are then those of the correction."""
    confidence: float = 1.0
    """The probability that the correction was meant; 1 where nothing was corrected."""
    guess: tuple[str, float] | None = None
    """A doubtful correction, or the word cut into several, with its probability. The word stays as typed."""
    is_filler: bool = False


def query_tokens(frozen: Frozen, query: str, start: int, end: int) -> list[Token]:
    """The tokens of a stretch of the query, with their places in the whole."""
    typed = query[start:end]
    found = _in_capitals(frozen, typed) if typed.isupper() else frozen.language.tokens(typed)
    if "." in typed:  # `e. coli`, `E.Coli` and `St. John's wort` end no sentence
        listed = frozen.language.conventions.abbreviations
        stops = {
            m.end() - 1 for m in _ABBREVIATION.finditer(typed) if len(m[1]) == 1 or m[1].lower() in listed
        }
        found = [token for token in found if token.start not in stops]
        for dotted in _DOTTED.finditer(typed):
            if dotted[0].isupper() or dotted[0].count(".") > 1:  # not `a.m.` or `e.g.`
                first, last = (bisect_left(found, at, key=attrgetter("start")) for at in dotted.span())
                found[first:last] = [
                    Token(*dotted.span(), frozen.language.fold(dotted[0].replace(".", "").upper()))
                ]
    return [Token(start + token.start, start + token.end, token.key) for token in found] if start else found


def _in_capitals(frozen: Frozen, text: str) -> list[Token]:
    """The tokens of a text in capitals: `HIV AIDS TB COPD` stays acronyms, and `WHAT IS AIDS` does not."""
    language = frozen.language
    found = language.tokens(text)
    written = [token._replace(key=language.fold(text[token.start : token.end])) for token in found]
    ordinary = [
        key.lower()
        for _, _, key in written
        if language.is_word(key)
        and not (key.isupper() and (n := frozen.keys.find(key)) >= 0 and frozen.addable[n])
    ]
    if not ordinary:
        return written
    if len(found) == 1:
        return found
    is_sentence = not language.stop_words.isdisjoint(ordinary)
    # A stop word is an acronym where a phrase would not have it: last, or as a pronoun before a noun.
    return [
        token._replace(key=word)
        if (word := token.key.lower()) in language.stop_words
        and (is_sentence or not (word in language.conventions.pronouns or token is found[-1]))
        else token
        for token in found
    ]


def as_typed(frozen: Frozen, token: Token) -> Word:
    start, end, key = token
    return Word(start, end, key, frozen.keys.find(key) if frozen.language.is_word(key) else -1, key)


def in_its_case(frozen: Frozen, text: str, key: str) -> tuple[str, int, str]:
    """A token's `key`, `node` and `other_key`, in the case that the graph uses: people type `hiv`."""
    if not frozen.language.is_word(key):
        return key, -1, key
    node = frozen.keys.find(key)
    if node >= 0 and not frozen.expandable[node]:
        return key, node, key
    if "." in text[:-1]:  # a thesaurus may list it letter by letter, and so tell `U.S.` from `US`
        letters = " ".join(text.lower().split("."))
        is_safe = node >= 0 and not frozen.exact_only[node]
        return key, listed if (listed := frozen.keys.find(letters)) >= 0 or not is_safe else node, letters
    others = frozen.language.other_cases(text, key)
    twin = next((found for found in map(frozen.keys.find, others) if found >= 0), -1)
    if twin < 0:
        return key, node, others[0] if others else key
    other_key = frozen.keys[twin]
    return (other_key, twin, key) if _means_twin(frozen, key, node, twin) else (key, node, other_key)


def _means_twin(frozen: Frozen, key: str, node: int, twin: int) -> bool:
    if node < 0:
        return key.isupper() or not frozen.in_dictionary(key)
    if key.isupper():
        doubtful = not frozen.addable[node]
    else:
        doubtful = frozen.in_dictionary(frozen.keys[twin]) and not frozen.in_dictionary(key)
    documents = max(frozen.frequency.item(node), 1)
    return means_other_case(key, documents, frozen.frequency.item(twin), doubtful=doubtful)
