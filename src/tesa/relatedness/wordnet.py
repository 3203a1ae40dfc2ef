"""WordNet connectivity: terms are related when few links of the hierarchy lie between them."""

import sys
from collections.abc import Iterable

import numpy as np

from tesa.analysis.languages import ENGLISH
from tesa.cache import MemoryCache
from tesa.errors import OptionError
from tesa.index.protocol import Index
from tesa.relatedness.base import Measure, Pair
from tesa.relatedness.lexicon import Lexicon
from tesa.storage import Array

_CACHED_BYTES = 64 << 20
_NUMBER_BYTES = 32


class WordNet(Measure):
    """1 for a shared synset or one hypernym or hyponym link, 0.5 for two links, and otherwise 0."""

    name = "wordnet"

    def __init__(self, index: Index | None) -> None:
        if index is not None and (language := index.language()).code != ENGLISH.code:
            raise OptionError("measure", f"wordnet knows only English, and the index is in {language.name}")
        self._lexicon = Lexicon.of_wordnet()
        self._cache: MemoryCache[tuple[frozenset[int], frozenset[int]]] = MemoryCache(_CACHED_BYTES)

    def scores(self, pairs: Iterable[Pair]) -> Array:
        return np.array([self._score(a, b) for a, b in pairs], float)

    def knows(self, texts: Iterable[str]) -> Array:
        return np.array([bool(self._synsets(text)[0]) for text in texts], bool)

    def _score(self, a: str, b: str) -> float:
        (own, near_a), (_, near_b) = self._synsets(a), self._synsets(b)
        return 1 if own & near_b else 0.5 if near_a & near_b else 0

    def _synsets(self, text: str) -> tuple[frozenset[int], frozenset[int]]:
        """A text's own synsets, and all those within one link."""
        if (found := self._cache.get(text)) is None:
            lexicon = self._lexicon
            own = frozenset(lexicon.senses(ENGLISH.term_key(text)))
            found = own, own.union(*map(lexicon.broader, own), *map(lexicon.narrower, own))
            self._cache.keep(text, found, sum(map(sys.getsizeof, found)) + _NUMBER_BYTES * len(found[1]))
        return found
