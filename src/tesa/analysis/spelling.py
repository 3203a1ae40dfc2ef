"""The likely spelling of a word, by a noisy channel: P(meant | typed) ∝ P(meant) × P(typed | meant).

The typed word competes too, since it may be a real word that the vocabulary lacks.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice
from math import exp, inf, log

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from tesa.analysis.slips import SOUND, Slips, consonants, first_letters

SHORTEST_SLIP = 4  # letters: a shorter word is one edit from too many others
MOST_SCORED = 6  # of a word's candidates are scored in full, so that its time is bounded
MEANT_SHARE = 0.2  # of a rare word's uses in a corpus are meant; the rest are slips too
SURE = 0.5  # a correction must be likelier than all other readings together
_LETTERS_AN_EDIT = 3  # a word may have an edit for so many letters, up to three
_TYPICAL_EDIT = 6.0  # the cost by which candidates are ranked before they are scored
_HEARD_WORDS = 20_000  # the commonest are found by their sound too; more would slow the loading
_UNKNOWN_SHARE = 0.005  # the prior of a real word that the vocabulary lacks
_FLATTENING = 0.8  # new words are often foreign, so odd letters count less against them
_SMOOTHING = 5  # a pair of letters seen this often is trusted as much as its last letter alone
_EDGE = "`"  # the character before `a`, which stands for the start and the end of a word
_LETTERS = ord("z") - ord(_EDGE) + 1
_OTHER_LETTER = re.compile("[^`-z]")


class Speller:
    """
    >>> speller = Speller({"medicaid": 0.001, "insulin": 0.002})
    >>> speller.correct("insulen"), speller.correct("asthma")
    ('insulin', None)
    """

    def __init__(self, shares: Mapping[str, float], sounds: Iterable[tuple[str, str]] = ()) -> None:
        """`shares` gives each word, in lower case and commonest first, its probability."""
        self.shares, self.slips = shares, Slips(sounds)
        self._by_start: dict[tuple[str, int], list[str]] = defaultdict(list)
        for word in shares:
            self._by_start[word[0], len(word)].append(word)
        heard = list(islice(filter(str.isascii, shares), _HEARD_WORDS))
        spoken = self.slips.respelled(" ".join(heard))  # all at once is several times faster
        self._by_sound: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for word, sound, key in zip(heard, spoken.split(" "), consonants(spoken).split(" "), strict=False):
            self._by_sound[key].append((word, sound))
        self._trigrams = _trigram_logs(_EDGE * 2 + (_EDGE * 2).join(shares) + _EDGE)

    def correct(self, typed: str, own_share: float = 0.0) -> str | None:
        """Another word, if it is likely. `own_share` is the share of the typed word in the same texts."""
        near = self.near(typed)[:MOST_SCORED] if len(typed) >= SHORTEST_SLIP and typed.isalpha() else []
        likelihoods = {word: self.shares[word] * exp(-self.slips.cost(typed, word)) for _, word in near}
        total = sum(likelihoods.values()) + MEANT_SHARE * own_share + _UNKNOWN_SHARE * self.as_new_word(typed)
        return next((word for word, likelihood in likelihoods.items() if likelihood > SURE * total), None)

    def near(self, typed: str, most_edits: int = 3) -> list[tuple[float, str]]:
        """The words that look or sound like it, likeliest first, each after its rough cost."""
        most, costs = min(len(typed) // _LETTERS_AN_EDIT, most_edits), {}
        for letter in first_letters(typed) if most_edits > 1 else typed[0]:
            # Another first letter is unlikely enough without many other edits.
            edits, spread = (most, most) if letter == typed[0] else (min(most, 2), 1)
            for length in range(len(typed) - spread, len(typed) + spread + 1):
                words = self._by_start.get((letter, length), ())
                for word, n, _ in process.extract(
                    typed, words, scorer=OSA.distance, score_cutoff=edits, limit=None
                ):
                    costs[word] = _TYPICAL_EDIT * n
        sound = self.slips.sounds(typed)
        for word, its_sound in self._by_sound.get(consonants(sound), ()):
            if (edits := OSA.distance(sound, its_sound)) < most_edits and len(word) >= SHORTEST_SLIP:
                costs[word] = min(SOUND + _TYPICAL_EDIT * edits, costs.get(word, inf))
        return sorted((cost - log(self.shares[word]), word) for word, cost in costs.items() if word != typed)

    def as_new_word(self, word: str) -> float:
        """The probability of a word's letters, each given the two before it."""
        codes = _codes(_EDGE * 2 + word + _EDGE)
        return exp(_FLATTENING * self._trigrams[codes[:-2], codes[1:-1], codes[2:]].sum())


def _codes(text: str) -> np.ndarray:
    """Letters beyond a to z count as z, which is as rare."""
    return np.frombuffer(_OTHER_LETTER.sub("z", text).encode(), np.uint8).astype(np.intp) - ord(_EDGE)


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
