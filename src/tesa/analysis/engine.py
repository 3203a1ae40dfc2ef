"""The parts of a search engine's analyzers: the standard tokenizer, and the Snowball stemmers."""

import re
import threading
from functools import cache, partial

from Stemmer import Stemmer

# Unicode's word boundaries, as far as our languages need them: 2.5, u.s and don't stay whole.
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
