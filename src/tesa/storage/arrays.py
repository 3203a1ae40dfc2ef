"""Small operations on named arrays, and on runs that lie end to end in one array."""

import json
import zlib
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def section(arrays: Mapping[str, Array], name: str) -> dict[str, Array]:
    """The arrays called `name.*`, under their short names."""
    return {key[len(name) + 1 :]: array for key, array in arrays.items() if key.startswith(name + ".")}


def named(name: str, arrays: Mapping[str, Array]) -> dict[str, Array]:
    """The inverse of `section`."""
    return {f"{name}.{key}": array for key, array in arrays.items()}


def packed(content: Any) -> Array:
    """JSON, compressed with zlib.

    >>> unpacked(packed({"terms": ("flu", 3)}))
    {'terms': ['flu', 3]}
    """
    return np.frombuffer(zlib.compress(json.dumps(content, separators=(",", ":")).encode(), 4), np.uint8)


def unpacked(array: Array) -> Any:
    return json.loads(zlib.decompress(array.data))


def offsets_of(lengths: Sequence[int] | Array) -> Array:
    """Where runs of these lengths start when laid end to end, and then where the last one ends."""
    return np.concatenate([np.zeros(1, np.int64), np.cumsum(lengths, dtype=np.int64)])


def gather(offsets: Array, rows: Array) -> tuple[Array, Array]:
    """The positions that the chosen runs cover, end to end, and the runs' offsets among them."""
    starts = offsets[rows]
    lengths = offsets[rows + 1] - starts
    gathered = offsets_of(lengths)
    return np.repeat(starts - gathered[:-1], lengths) + np.arange(gathered[-1]), gathered


def intersection(sets: Sequence[Array]) -> Array:
    """What sorted arrays have in common. The cost follows the shortest."""

    def within(few: Array, many: Array) -> Array:
        kept: Array = few[many.take(many.searchsorted(few), mode="clip") == few] if len(few) else few
        return kept

    return reduce(within, sorted(sets, key=len))


def largest(values: Array, limit: int) -> Array:
    """The positions, in order, of the `limit` largest values. Ties go to the earlier position."""
    if not 0 < limit < len(values):
        return np.arange(min(len(values), limit))
    bar = np.partition(values, -limit)[-limit]
    kept = np.flatnonzero(values >= bar)
    if excess := len(kept) - limit:
        kept = np.delete(kept, np.flatnonzero(values[kept] == bar)[-excess:])
    return kept
