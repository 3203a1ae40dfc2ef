"""The likely spelling of a word, by a noisy channel: P(meant | typed) ∝ P(meant) × P(typed | meant).

The typed word competes too, since it may be a real word that the vocabulary lacks.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from math import exp, log
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from tesa.analysis.slips import first_letters, slip_cost

SHORTEST_SLIP = 4  # letters: a shorter word is one edit from too many others
_TWO_EDITS_FROM = 6  # letters
_THREE_EDITS_FROM = 9
_MOST_CANDIDATES = 6  # are scored in full, so that a word's time is bounded
_TYPICAL_EDIT = 6.0  # the cost by which candidates are chosen for that
_UNKNOWN_SHARE = 0.005  # the prior of a real word that the vocabulary lacks; see benchmarks/spelling.py
_MEANT_SHARE = 0.2  # of a rare word's uses in a corpus are meant; the rest are slips too
_LEAST_CONFIDENCE = 0.5  # a correction must be likelier than all other readings together
_NAME_ODDS = 5  # a capital makes an unknown word this much likelier
_FLATTENING = 0.8  # new words are often foreign, so odd letters count less against them
_SMOOTHING = 5  # a pair of letters seen this often is trusted as much as its last letter alone
_PLAIN = re.compile(r"[a-z]+")
_EDGE = "`"  # the character before `a`, which stands for the start and the end of a word
_LETTERS = ord("z") - ord(_EDGE) + 1


class Correction(NamedTuple):
    word: str
    confidence: float
    """The probability that it was meant."""


class Speller:
    """
    >>> speller = Speller({"medicaid": 0.001, "medicare": 0.001, "insulin": 0.002})
    >>> speller.correct("medicade").word, speller.correct("asthma")
    ('medicaid', None)
    """

    def __init__(self, shares: Mapping[str, float]) -> None:
        """`shares` gives each word, in lower case, its probability."""
        self._shares = {word: share for word, share in shares.items() if _PLAIN.fullmatch(word)}
        self._words: dict[tuple[str, int], list[str]] = defaultdict(list)
        for word in self._shares:
            if len(word) >= SHORTEST_SLIP:
                self._words[word[0], len(word)].append(word)
        self._trigrams = _trigram_logs(_EDGE * 2 + (_EDGE * 2).join(self._shares) + _EDGE)

    def correct(self, text: str, own_share: float = 0.0) -> Correction | None:
        """Another word, if it is likely. `own_share` is the share of the typed word in the same texts."""
        typed = text.lower()
        if len(typed) < SHORTEST_SLIP or not _PLAIN.fullmatch(typed):
            return None
        likelihoods = {
            word: self._shares[word] * exp(-slip_cost(typed, word)) for word in self._candidates(typed)
        }
        if not likelihoods:
            return None
        unknown = _UNKNOWN_SHARE * (1 if text.islower() else _NAME_ODDS) * self._as_new_word(typed)
        best = max(likelihoods, key=likelihoods.__getitem__)
        confidence = likelihoods[best] / (sum(likelihoods.values()) + _MEANT_SHARE * own_share + unknown)
        return Correction(best, confidence) if confidence >= _LEAST_CONFIDENCE else None

    def _candidates(self, typed: str) -> list[str]:
        most = 1 + (len(typed) >= _TWO_EDITS_FROM) + (len(typed) >= _THREE_EDITS_FROM)
        ranked = []
        for letter in first_letters(typed):
            # Another first letter is unlikely enough without many other edits.
            edits, spread = (most, most) if letter == typed[0] else (min(most, 2), 1)
            for length in range(len(typed) - spread, len(typed) + spread + 1):
                words = self._words.get((letter, length), ())
                near = process.extract(typed, words, scorer=OSA.distance, score_cutoff=edits, limit=None)
                ranked += [(_TYPICAL_EDIT * n - log(self._shares[word]), word) for word, n, _ in near if n]
        return [word for _, word in sorted(ranked)[:_MOST_CANDIDATES]]

    def _as_new_word(self, word: str) -> float:
        """The probability of its letters, each given the two before it."""
        codes = _codes(_EDGE * 2 + word + _EDGE)
        return exp(_FLATTENING * self._trigrams[codes[:-2], codes[1:-1], codes[2:]].sum())


def _codes(text: str) -> np.ndarray:
    return np.frombuffer(text.encode(), np.uint8).astype(np.intp) - ord(_EDGE)


def _trigram_logs(text: str) -> np.ndarray:
    codes, shape = _codes(text), (_LETTERS,) * 3
    cells = np.ravel_multi_index((codes[:-2], codes[1:-1], codes[2:]), shape)
    triples = np.bincount(cells, minlength=_LETTERS**3).reshape(shape)
    pairs = triples.sum(axis=0) + 1
    shorter = pairs / pairs.sum(axis=1, keepdims=True)
    logs: np.ndarray = np.log(
        (triples + _SMOOTHING * shorter) / (triples.sum(axis=2)[..., None] + _SMOOTHING)
    )
    return logs
