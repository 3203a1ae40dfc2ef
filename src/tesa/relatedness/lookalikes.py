"""The corpus's words that are spelled like one that it lacks."""

from functools import cached_property

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Postfix, Prefix

from tesa.analysis.language import Language
from tesa.analysis.spelling import Speller
from tesa.storage import Array, Strings

_SHORTEST = 5  # letters: shorter beginnings and endings are like too many others
_MOST_KIN = 5


class Lookalikes:
    def __init__(self, keys: Strings, frequency: Array, language: Language) -> None:
        self._keys, self._frequency, self._language = keys, frequency, language
        self._total = max(int(frequency.sum()), 1)

    @cached_property
    def _shares(self) -> dict[str, float]:
        """The commonest first. A word in one document may be a slip itself."""
        order = np.argsort(-self._frequency, kind="stable")[: np.count_nonzero(self._frequency > 1)]
        shares = zip(self._keys.take(order), (self._frequency[order] / self._total).tolist(), strict=True)
        return {key: share for key, share in shares if key.isalpha() and key.islower()}

    @cached_property
    def _words(self) -> list[str]:
        return list(self._shares)

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self._shares, self._language.conventions.sounds)

    def correction(self, key: str, documents: int) -> str | None:
        """What was probably meant by a key that is in so many documents."""
        return self._speller.correct(key, documents / self._total) if key.islower() else None

    def kin(self, key: str) -> dict[str, float]:
        """The words that share its longest beginning, or ending, weighed by how much of it that covers."""
        found: dict[str, float] = {}
        for scorer in (Prefix.similarity, Postfix.similarity):
            near = process.extract(key, self._words, scorer=scorer, score_cutoff=_SHORTEST, limit=_MOST_KIN)
            best = [word for word, shared, _ in near if shared == near[0][1]]
            found |= {word: near[0][1] / len(key) / len(best) for word in best}
        return found
