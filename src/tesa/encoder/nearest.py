"""Finding the vectors nearest to a query's. A shortlist is found by signs, and then scored in full."""

from collections.abc import Mapping

import numpy as np

from tesa.storage import Array

_SHORTLIST = 400  # chosen by their signs, and then compared in full
_WORD_BYTES = 8


def table_arrays(vectors: Array) -> dict[str, Array]:
    """Vectors of length 1 at a byte a number, and their signs about the mean at a bit."""
    scales = np.abs(vectors).max(axis=1, initial=0) / 127
    mean = vectors.sum(axis=0) / max(len(vectors), 1)
    return {
        "values": np.rint(vectors / scales[:, None]).astype(np.int8),
        "scales": scales.astype(np.float32),
        "mean": mean.astype(np.float32),
        "signs": np.ascontiguousarray(_signs(vectors - mean).T),
    }


def _signs(vectors: Array) -> Array:
    packed = np.packbits(vectors > 0, axis=1)
    words = np.zeros((len(packed), -(-packed.shape[1] // _WORD_BYTES) * _WORD_BYTES), np.uint8)
    words[:, : packed.shape[1]] = packed
    return words.view("<u8")


class VectorTable:
    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._values, self._scales = arrays["values"], arrays["scales"]
        self._mean, self._signs = arrays["mean"], arrays["signs"]

    def __len__(self) -> int:
        return len(self._scales)

    def cosines(self, rows: Array, vector: Array) -> Array:
        cosines: Array = self._values.take(rows, axis=0).astype(np.float32) @ vector * self._scales[rows]
        return cosines

    def near(self, vector: Array) -> Array:
        """A few hundred rows, in no order, among which the nearest nearly always are."""
        if len(self) <= _SHORTLIST:
            return np.arange(len(self))
        differing = np.bitwise_count(self._signs ^ _signs((vector - self._mean)[None]).T)
        return np.argpartition(differing.sum(axis=0, dtype=np.uint16), _SHORTLIST)[:_SHORTLIST]
