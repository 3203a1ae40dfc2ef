"""The weights of a term in a document, and keeping the largest entries of sparse rows."""

from itertools import pairwise

import numpy as np
from scipy import sparse

from tesa.storage import Array, largest, offsets_of

K1, B = 1.2, 0.75  # Lucene's defaults
_SAMPLE_STEP = 64


def classic(count: Array, length: Array, frequency: int, documents: int) -> Array:
    """Lucene's classic score without `coord`: √tf · idf² / √length."""
    weights: Array = np.sqrt(count / np.maximum(length, 1)) * classic_idf(frequency, documents) ** 2
    return weights


def classic_idf(frequency: int, documents: int) -> float:
    return float(1 + np.log(documents / (frequency + 1)))


def bm25_idf(frequency: Array | float, documents: int) -> Array:
    idf: Array = np.log1p((documents - frequency + 0.5) / (frequency + 0.5))
    return idf


def bm25_saturation(count: Array, relative_length: Array) -> Array:
    """BM25 without the IDF, in 0..1. The length is relative to the mean."""
    return tf_saturation(count, bm25_norm(relative_length))


def tf_saturation(count: Array, norm: Array) -> Array:
    """The same, for a caller that keeps each document's `bm25_norm`."""
    saturation: Array = count / (count + norm)
    return saturation


def bm25_norm(relative_length: Array) -> Array:
    return K1 * (1 - B + B * relative_length)


def best_hits(scores: Array, limit: int) -> Array:
    """As `largest`, among the scores above 0. A threshold from a sample avoids ranking most of them."""
    sample = scores[::_SAMPLE_STEP]
    bar = np.sort(sample)[-limit] if 0 < limit <= len(sample) else 0
    hits = np.flatnonzero(scores >= bar if bar > 0 else scores > 0)
    best: Array = hits[largest(scores[hits], limit)]
    return best


def keep_largest(matrix: sparse.csr_array, limits: int | Array) -> sparse.csr_array:
    """Each row's largest entries; `limits` is one number, or one for each row."""
    limits = np.broadcast_to(limits, matrix.shape[:1])
    rows = zip(pairwise(matrix.indptr.tolist()), limits.tolist(), strict=True)
    kept = [start + largest(matrix.data[start:end], limit) for (start, end), limit in rows]
    at = np.concatenate([np.zeros(0, np.int64), *kept])
    indptr = offsets_of([len(row) for row in kept]).astype(matrix.indices.dtype)
    return sparse.csr_array((matrix.data[at], matrix.indices[at], indptr), matrix.shape)


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Each row at length 1; an empty row stays empty."""
    lengths = np.sqrt(matrix.multiply(matrix).sum(axis=1))
    return scale_rows(matrix, 1 / np.where(lengths > 0, lengths, 1))


def sum_to_one(matrix: sparse.csr_array) -> sparse.csr_array:
    """Each row scaled so that its entries add up to 1; an empty row stays empty."""
    return scale_rows(matrix, 1 / np.maximum(matrix.sum(axis=1), 1e-9))


def scale_rows(matrix: sparse.csr_array, factors: Array) -> sparse.csr_array:
    return with_values(matrix, matrix.data * np.repeat(factors, np.diff(matrix.indptr)))


def with_values(matrix: sparse.csr_array, values: Array) -> sparse.csr_array:
    """The same cells with other values."""
    return sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape)
