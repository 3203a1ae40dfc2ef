"""How likely a typing mistake, or slip, is. A cost is minus the natural logarithm of a probability."""

import re
from collections.abc import Iterable

from rapidfuzz.distance import Postfix, Prefix

from tesa.analysis.word_cache import word_cache

SOUND = 4.5  # another spelling of the same sounds: `medicade`, `newmonia`
_DOUBLED = 4.0  # a letter once for twice, or twice for once
_VOWEL = 5.5  # a vowel for another
_SWAP = 5.0  # two neighbours in the wrong order
_OMITTED = 6.0  # there are fewer ways to leave a letter out than to put one in
_ALIKE = 7.0  # a consonant for one that sounds like it, a key for its neighbour, or an extra vowel
CUT_SHORT = 9.0  # a word that stops before its last consonant
ONE_SLIP = 9.5  # the most that one costs, after the first letter
_FIRST_LETTER = 2.0  # more, since a slip seldom hits it

_VOWELS = "aeiouy"
_UNHEARD = str.maketrans("", "", _VOWELS + "Ahw")
_SOUND_ALIKE = ("ck", "cs", "sz", "gj", "mn", "dt", "bp", "fv", "kq", "xz")
_ALSO_FIRST = {
    "a": "e", "c": "ks", "e": "ai", "f": "p", "g": "j", "i": "e", "j": "g", "k": "c", "n": "kp", "r": "w",
    "s": "cp", "z": "sx",
}  # fmt: skip
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NEAR = frozenset(
    pair for row in (*_SOUND_ALIKE, *_KEYBOARD) for at in range(len(row)) for pair in [row[at : at + 2]]
)


class Slips:
    """The costs of slips in a language whose `sounds` are spelled in these ways.

    >>> slips = Slips([("ph", "f")])
    >>> slips.cost("fosfate", "phosphate") < slips.cost("fosfate", "sulfate")
    True
    """

    def __init__(self, sounds: Iterable[tuple[str, str]]) -> None:
        self._rules = [(re.compile(pattern), sound) for pattern, sound in sounds]
        self.sounds = word_cache(self.respelled)

    def cost(self, typed: str, meant: str) -> float:
        """The cost of the cheapest edits, to the letters or to the sounds."""
        by_letter = _edit_cost(typed, meant)
        if by_letter <= SOUND:
            return by_letter
        return min(by_letter, SOUND + _edit_cost(self.sounds(typed), self.sounds(meant)))

    def respelled(self, text: str) -> str:
        """The text with one spelling for each sound."""
        for pattern, sound in self._rules:
            text = pattern.sub(sound, text)
        return text


def consonants(sounds: str) -> str:
    """The consonants that are heard. People who spell by ear mostly get these right."""
    return sounds.translate(_UNHEARD)


def first_letters(typed: str) -> set[str]:
    """Those that the meant word may start with: the first two typed, and what sounds like the first."""
    return {*typed[:2], *_ALSO_FIRST.get(typed[0], "")}


def _edit_cost(typed: str, meant: str) -> float:
    """A weighted edit distance with swaps, over the stretch in which the words differ."""
    start = Prefix.similarity(typed, meant)
    shared = Postfix.similarity(typed[start:], meant[start:])
    extra = [
        _gap(typed, at, _ALIKE if typed[at] in _VOWELS else ONE_SLIP)
        for at in range(start, len(typed) - shared)
    ]
    missing = [
        _gap(meant, at, _OMITTED if at + 1 < len(meant) or meant[at] in _VOWELS else CUT_SHORT)
        for at in range(start, len(meant) - shared)
    ]
    a, b = typed[start : len(typed) - shared], meant[start : len(meant) - shared]
    rows = [[sum(missing[:j]) for j in range(len(b) + 1)]]
    for i, letter in enumerate(a):
        above = rows[-1]
        row = [above[0] + extra[i]]
        for j, wanted in enumerate(b):
            cost = min(above[j] + _substitution(letter, wanted), above[j + 1] + extra[i], row[j] + missing[j])
            if i and j and letter == b[j - 1] and a[i - 1] == wanted:
                cost = min(cost, rows[-2][j - 1] + _SWAP)
            row.append(cost)
        rows.append(row)
    return rows[-1][-1] + (0 if start else _FIRST_LETTER)


def _gap(word: str, at: int, otherwise: float) -> float:
    """The cost of a letter that only one of the two words has."""
    return _DOUBLED if word[at] in (word[at - 1 : at], word[at + 1 : at + 2]) else otherwise


def _substitution(typed: str, meant: str) -> float:
    if typed == meant:
        return 0.0
    if typed in _VOWELS and meant in _VOWELS:
        return _VOWEL
    return _ALIKE if typed + meant in _NEAR or meant + typed in _NEAR else ONE_SLIP
