"""The corpus's words that are spelled like one that it lacks."""

from functools import cached_property

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA, Postfix, Prefix

from tesa.storage import Array, Strings

_SHORTEST = 5  # letters: shorter words, beginnings and endings are like too many others
_TWO_EDITS_FROM = 9
_MOST_KIN = 5


class Lookalikes:
    def __init__(self, keys: Strings, frequency: Array) -> None:
        self._keys, self._frequency = keys, frequency

    @cached_property
    def _words(self) -> list[str]:
        """The commonest first. A word in one document may be a slip itself."""
        order = np.argsort(-self._frequency, kind="stable")[: np.count_nonzero(self._frequency > 1)]
        return [key for key in map(self._keys.__getitem__, order.tolist()) if key.isalpha() and key.islower()]

    def correction(self, key: str) -> str | None:
        """The commonest of the words that are fewest edits away."""
        if len(key) < _SHORTEST or not key.isalpha():
            return None
        edits = 2 if len(key) >= _TWO_EDITS_FROM else 1
        near = process.extract(key, self._words, scorer=OSA.distance, score_cutoff=edits, limit=2)
        return next((word for word, _, _ in near if word != key), None)

    def kin(self, key: str) -> dict[str, float]:
        """The words that share its longest beginning, or ending, weighed by how much of it that covers."""
        found: dict[str, float] = {}
        for scorer in (Prefix.similarity, Postfix.similarity):
            near = process.extract(key, self._words, scorer=scorer, score_cutoff=_SHORTEST, limit=_MOST_KIN)
            best = [word for word, shared, _ in near if shared == near[0][1]]
            found |= {word: near[0][1] / len(key) / len(best) for word in best}
        return found
