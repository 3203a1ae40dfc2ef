"""What a click log taught. It names terms by key, so that it outlasts any change to the graph's nodes."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from tesa.storage import Array, Strings, named, section

CLICKS = "clicks"
"""The source of its edges, and its name in a graph's `meta` and arrays."""
MOST_CLICKED_TERMS = 8
"""The most for one query, typed words included. Each costs the engine a clause for each field."""

_GAIN = 2  # sets the scale, so that 1 is a usual weight for a log


def clicked_weights(evidence: Array, words: int | Array) -> Array:
    """The terms' weights in a query of so many words. A longer one takes more to move.

    A term's evidence is the log's weight × the mean score of its links from the words, each by its IDF.
    """
    weights: Array = np.minimum(_GAIN * np.sqrt(words) * evidence, 1)
    return weights


class ClickLink(NamedTuple):
    word: str
    term: str
    """It may be the word itself, which has no edge: the score then says how much the typed word matters."""
    score: float
    visitors: int
    """How many typed the word, and opened a record that has the term."""


class ClickLinks:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._arrays = arrays
        self.words, self._links = Strings(section(arrays, "words")), Strings(section(arrays, "links"))

    def __iter__(self) -> Iterator[ClickLink]:
        return (self.between(*link.split("\t")) for link in self._links)

    def between(self, word: str, term: str) -> ClickLink:
        if (n := self._links.find(f"{word}\t{term}")) < 0:
            return ClickLink(word, term, 0, 0)
        return ClickLink(word, term, self._arrays["scores"].item(n), self._arrays["visitors"].item(n))


def click_arrays(links: list[ClickLink]) -> dict[str, Array]:
    return {
        **named("words", Strings.of(sorted({link.word for link in links}), findable=True).arrays),
        **named("links", Strings.of((f"{link.word}\t{link.term}" for link in links), findable=True).arrays),
        "scores": np.array([link.score for link in links], np.float32),
        "visitors": np.array([link.visitors for link in links], np.int32),
    }
