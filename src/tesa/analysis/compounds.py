"""The ways in which one term may be written: joined, split, or with a Greek letter's name."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau "
    "upsilon phi chi psi omega"
)
GREEK_NAMES = dict(zip("αβγδεζηθικλμνξοπρστυφχψω", _NAMES.split(), strict=True))
GREEK_LETTERS = {name: letter for letter, name in GREEK_NAMES.items()}
_OTHER_WAY = GREEK_NAMES | GREEK_LETTERS
# Shorter names (`eta`, `chi`) are found inside too many words.
_LONG_NAME = "|".join(name for name in GREEK_NAMES.values() if len(name) > len("eta"))
_PIECE = re.compile(rf"(\d+|[α-ω]|{_LONG_NAME})")
_MOST_PIECES = 4  # each one more doubles the number of forms


def is_symbolic(word: str) -> bool:
    """Whether a word in lower case has a number or a Greek letter in it."""
    return word in _OTHER_WAY or bool(_PIECE.search(word))


def symbol_forms(words: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Words in lower case, joined and split at each number and Greek letter, with the letter or its name.

    >>> sorted(symbol_forms(["tnfα"]))
    [('tnf', 'alpha'), ('tnf', 'α'), ('tnfalpha',), ('tnfα',)]
    """
    pieces = [piece for word in words for piece in _PIECE.split(word) if piece]
    if len(pieces) > _MOST_PIECES:
        return
    spellings = [(piece, _OTHER_WAY[piece]) if piece in _OTHER_WAY else (piece,) for piece in pieces]
    gaps = [(" ",) if _stay_apart(*pair) else (" ", "") for pair in pairwise(pieces)]
    for spelled, chosen in product(product(*spellings), product(*gaps, [""])):
        yield tuple("".join(map(str.__add__, spelled, chosen)).split())


def _stay_apart(first: str, second: str) -> bool:
    """`1 2` is not `12`, and two plain words need more evidence than their spelling."""
    return (first.isdigit() and second.isdigit()) or not (is_symbolic(first) or is_symbolic(second))


def splits(word: str) -> Iterator[tuple[str, str]]:
    """Each cut in two that leaves more than an ending on the right.

    >>> list(splits("xray"))
    [('x', 'ray'), ('xr', 'ay')]
    """
    return ((word[:at], word[at:]) for at in range(1, len(word) - 1))
