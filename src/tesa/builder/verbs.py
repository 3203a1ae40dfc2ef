"""Telling verbs and adverbs from the words that name things, with no tagger."""

import re
from collections.abc import Container

import numpy as np

from tesa.analysis.stream import Stream, Vocabulary
from tesa.builder import constants

_ARTICLES = frozenset({"a", "an", "the"})
_PARTICIPLE_OR_ADVERB = re.compile(r"[a-z]{2,}[a-df-z]ed|[a-z]{2,}(?:al|[edgnst]|ul|ar)ly")


def learn_verbs(sample: Stream, vocabulary: Vocabulary) -> set[str]:
    """The spellings that often come before an article, as `represents` does, and seldom after one or `of`."""
    spellings, tokens = vocabulary.spelling_list, sample.tokens
    is_article = np.array([spelling in _ARTICLES for spelling in spellings])
    opens_noun = np.array([spelling.lower() in _ARTICLES or spelling == "of" for spelling in spellings])
    uses, before, after = (
        np.bincount(found, minlength=len(spellings))
        for found in (tokens, tokens[:-1][is_article[tokens[1:]]], tokens[1:][opens_noun[tokens[:-1]]])
    )
    least = np.maximum(constants.LEAST_VERB_SHARE * uses, constants.VERB_ODDS * (after + 1))
    return {
        spellings[n]
        for n in np.flatnonzero((before >= least) & vocabulary.is_word[vocabulary.key_of]).tolist()
    }


def is_clause_piece(text: str, verbs: Container[str]) -> bool:
    """Whether a text, as it is usually written, is part of a sentence and names nothing.

    >>> is_clause_piece("row represents", {"represents"}), is_clause_piece("data collected", set())
    (True, True)
    """
    first, *rest = text.split(" ")
    if not rest:
        return first in verbs
    opens_with_verb = first in verbs and not first.endswith("ed")  # `estimated cost` is a noun phrase
    return (
        opens_with_verb
        or any(word in verbs for word in rest)
        or bool(_PARTICIPLE_OR_ADVERB.fullmatch(rest[-1]))
    )
