"""What a search engine's `english` analyzer makes of a text: the catalogue's view, not ours."""

import re
import threading
from collections.abc import Collection
from functools import cache, partial

from Stemmer import Stemmer

from tesa.analysis.english import ENGINE_STOP_WORDS, STOP_WORDS
from tesa.analysis.word_cache import word_cache

# Unicode's word boundaries, as far as English needs them: 2.5, u.s and don't stay whole.
_WORD = re.compile(r"\w+(?:(?:(?<=\d)[.,](?=\d)|(?<=[^\W\d])[.:'’](?=[^\W\d]))\w+)*")


class _Stemmers(threading.local):
    """A stemmer keeps state, so each thread has its own."""

    def __init__(self) -> None:
        self.named = cache(partial(Stemmer, maxCacheSize=0))  # its own cache costs more than it saves


_stemmers = _Stemmers()


def snowball(algorithm: str, word: str) -> str:
    stem: str = _stemmers.named(algorithm).stemWord(word)
    return stem


def standard_words(text: str) -> list[str]:
    """The words that the standard tokenizer finds, as they were written, stop words too."""
    return _WORD.findall(text)


def engine_tokens(text: str) -> list[str]:
    """The stems of a text, with an empty string where a stop word stood.

    >>> engine_tokens("Crohn's disease of the colon")
    ['crohn', 'diseas', '', '', 'colon']
    """
    stem = _stemmers.named("porter").stemWord
    words = (word[:-2] if word.endswith(("'s", "’s")) else word for word in _WORD.findall(text.lower()))
    return ["" if word in ENGINE_STOP_WORDS else stem(word) if len(word) > 2 else word for word in words]


def engine_words(text: str) -> list[str]:
    """The words that an engine counts, as they were written.

    >>> engine_words("COVID-19 in the U.S.")
    ['COVID', '19', 'U.S']
    """
    return [word for word in _WORD.findall(text) if stems(word)]


@word_cache
def stems(text: str) -> str:
    """Two terms with the same stems find the same documents."""
    if text.isalpha() and text.islower() and len(text) > 2:  # one plain word, as most are
        return "" if text in ENGINE_STOP_WORDS else snowball("porter", text)
    return " ".join(filter(None, engine_tokens(text)))


def needs_exact_field(label: str, ordinary: Collection[str]) -> bool:
    """Whether an `english` analyzer changes what the term means. `ordinary` holds the stems of plain words.

    >>> terms = "AIDS", "HIV", "vitamin A", "vitamin D", "quality of life"
    >>> [needs_exact_field(term, {"aid"}) for term in terms]
    [True, False, True, False, False]
    >>> needs_exact_field("in vitro", ()), needs_exact_field("in vitro fertilization", ())
    (True, False)
    """
    tokens = engine_tokens(label)
    words = label.replace("-", " ").split()
    if not tokens or not tokens[-1] or "A" in words or (not tokens[0] and sum(map(bool, tokens)) < 2):
        return True
    is_acronym = len(tokens) == 1 and label.rstrip("s").isupper()
    return is_acronym and (tokens[0] in ordinary or label.lower() in STOP_WORDS)
