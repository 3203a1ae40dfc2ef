"""The graph's terms of several words, and how they begin."""

from collections.abc import Iterable

import numpy as np

from tesa.graph.frozen import Frozen
from tesa.storage import Array


def phrase_nodes(frozen: Frozen) -> Array:
    spaces = np.flatnonzero(frozen.keys.arrays["text"] == ord(" "))
    return np.flatnonzero(np.bincount(frozen.keys.arrays["offsets"].searchsorted(spaces, "right") - 1))


def beginnings(keys: Iterable[str]) -> set[str]:
    """The runs of words that some key goes on from.

    >>> sorted(beginnings(["high blood pressure", "flu"]))
    ['high', 'high blood']
    """
    shorter = {key.rpartition(" ")[0] for key in keys} - {""}
    return shorter | beginnings(shorter) if shorter else shorter
