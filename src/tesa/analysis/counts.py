"""Matrices of texts × terms, made and read in blocks, so that a large one is never copied whole."""

from array import array
from collections.abc import Iterable, Iterator

import numpy as np
from scipy import sparse

from tesa.storage import Array, offsets_of

_BLOCK_ROWS = 20_000


def tally(rows: Array, columns: Array, shape: tuple[int, int]) -> sparse.csr_array:
    """Count each (row, column) pair. One flat sort is several times faster than scipy's own summing."""
    cells, counts = np.unique(rows.astype(np.int64) << 32 | columns, return_counts=True)
    indptr = np.searchsorted(cells, np.arange(shape[0] + 1) << 32).astype(np.int32)
    return sparse.csr_array((counts.clip(max=65535).astype(np.uint16), cells.astype(np.int32), indptr), shape)


def stacked(blocks: Iterable[sparse.csr_array], columns: int) -> sparse.csr_array:
    """Counts, one block below another. `sparse.vstack` would hold them all twice."""
    counts, indices, lengths = array("H"), array("i"), array("i")
    for block in blocks:
        for whole, part in ((counts, block.data), (indices, block.indices), (lengths, np.diff(block.indptr))):
            whole.frombytes(part.astype(whole.typecode).tobytes())
    indptr = offsets_of(np.asarray(lengths)).astype(sparse.get_index_dtype(maxval=len(counts)))
    return sparse.csr_array((np.asarray(counts), np.asarray(indices), indptr), (len(lengths), columns))


def row_blocks(counts: sparse.csr_array) -> Iterator[slice]:
    return (slice(at, at + _BLOCK_ROWS) for at in range(0, counts.shape[0], _BLOCK_ROWS))


def document_frequency(counts: sparse.csr_array) -> Array:
    frequency = np.zeros(counts.shape[1], np.int64)
    for rows in row_blocks(counts):
        frequency += np.bincount(counts[rows].indices, minlength=len(frequency))
    return frequency


def text_lengths(counts: sparse.csr_array) -> Array:
    ones = np.ones(counts.shape[1], np.int32)
    return np.concatenate([counts[rows] @ ones for rows in row_blocks(counts)])
