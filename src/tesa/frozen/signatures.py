"""A bit for each word of a term. Terms whose signatures share no bit share no word."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from tesa.storage import Array, Strings


def signature(words: Iterable[str]) -> int:
    return sum({1 << _bit(data[0], data[-1]) for word in words if (data := word.encode())})


def signatures(terms: Strings) -> Array:
    """The signature of the words of each term.

    >>> terms = ["heart attack", "", "é", "a b"]
    >>> signatures(Strings.of(terms)).tolist() == [signature(term.split(" ")) for term in terms]
    True
    """
    text, offsets = terms.arrays["text"], terms.arrays["offsets"]
    in_word = text != ord(" ")
    is_edge = np.zeros(len(text) + 1, bool)
    is_edge[offsets] = True
    is_edge[1:] |= ~in_word
    is_edge[:-1] |= ~in_word
    firsts, lasts = np.flatnonzero(in_word & is_edge[:-1]), np.flatnonzero(in_word & is_edge[1:])
    bits = _bit(text[firsts].astype(np.uint32), text[lasts].astype(np.uint32))
    found = np.zeros(len(terms), np.uint32)
    np.bitwise_or.at(found, offsets.searchsorted(firsts, "right") - 1, np.uint32(1) << bits)
    return found


def _bit(first: int | Array, last: int | Array) -> Any:
    """A word's bit, from its first byte and its last."""
    return (7 * first + last) % 32
