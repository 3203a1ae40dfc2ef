"""Telling verbs and adverbs from the words that name things, with no tagger."""

import re
from collections.abc import Container, Iterable
from itertools import compress

import numpy as np

from tesa.analysis.stream import Stream, Vocabulary
from tesa.builder import constants

_CLAUSE_ENDS = frozenset(".,;)")
_PARTICIPLE = re.compile(r"[a-z]{2,}[a-df-z]ed")
_ADVERB = re.compile(r"[a-z]{2,}(?:al|[edgnst]|ul|ar)ly|highly")
_HOW_OFTEN = frozenset({"hourly", "daily", "weekly", "monthly", "quarterly", "yearly"})
_DAY = re.compile(
    r"(?:January|February|March|April|May|June|July|August|September|October|November|December) \d+"
)


def learn_verbs(samples: Iterable[Stream], vocabulary: Vocabulary) -> set[str]:
    """The words, in lower case, that often come before an article, as `represents` does.

    A word that also follows articles and `of`, or ends clauses, is a noun too, and is left out.
    """
    spellings, tokens = vocabulary.spelling_list, np.concatenate([sample.tokens for sample in samples])
    articles, connectors = vocabulary.language.conventions.articles, vocabulary.language.connectors
    is_article = np.array([spelling in articles for spelling in spellings])
    opens = np.array([spelling.lower() in articles or spelling in connectors for spelling in spellings])
    closes = np.array([spelling in _CLAUSE_ENDS for spelling in spellings])
    number: dict[str, int] = {}
    words = np.array([number.setdefault(text.lower(), len(number)) for text in spellings], np.int32)[tokens]
    uses, as_verb, opened, closed = (
        np.bincount(found, minlength=len(number))
        for found in (
            words,
            words[:-1][is_article[tokens[1:]]],
            words[1:][opens[tokens[:-1]]],
            words[:-1][closes[tokens[1:]]],
        )
    )
    least = np.maximum(constants.LEAST_VERB_SHARE * uses, constants.VERB_ODDS * (opened + closed + 1))
    return set(compress(number, as_verb > least)) - vocabulary.language.stop_words


def is_clause_piece(text: str, verbs: Container[str]) -> bool:
    """Whether a text, as it is usually written, is part of a sentence and names nothing.

    >>> is_clause_piece("row represents", {"represents"}), is_clause_piece("data collected", set())
    (True, True)
    """
    first, *rest = text.split(" ")
    if not rest:
        return first.lower() in verbs
    return bool(
        (first.lower() in verbs and not _PARTICIPLE.fullmatch(first.lower()))  # not `estimated cost`
        or any(word in verbs for word in rest)
        or _PARTICIPLE.fullmatch(rest[-1])
        or _ADVERB.fullmatch(rest[-1])
        or rest[-1] in _HOW_OFTEN
        or (len(rest) == 1 and _ADVERB.fullmatch(first))  # not `sexually transmitted disease`
        or _DAY.fullmatch(text)
    )
