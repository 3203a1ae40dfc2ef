"""Latent semantic analysis: short dense vectors for terms and documents, from a truncated SVD of tf-idf."""

import numpy as np
from scipy import linalg, sparse

from tesa.analysis.counts import document_frequency, row_blocks
from tesa.index.scoring import unit_rows, with_values
from tesa.storage import Array, largest

_BASIS_TERMS = 30_000  # the most frequent terms span the space; rarer ones get vectors from their documents
_BASIS_DOCUMENTS = 60_000  # the SVD is of a sample, which bounds its time and memory
_POWER_STEPS = 2  # of the randomised SVD; each makes it more exact, and takes a pass over the sample


def latent_vectors(
    counts: sparse.csr_array, weights: Array, basis: Array, sample: Array, dimensions: int
) -> Array:
    """A unit vector for each term (column of `counts`): the weighted sum of the vectors of its documents.

    Each document counts in proportion to its entry in `weights`.
    The space is learned from the terms marked in `basis`, in the first documents of the ordering `sample`.
    """
    space = _Space(counts, basis, sample, dimensions)
    total = np.zeros((counts.shape[1], space.dimensions), np.float32)
    mass, centre = np.zeros(len(total), np.float32), np.zeros(space.dimensions, np.float32)
    for rows in row_blocks(counts):
        block = counts[rows]
        placed, by_term = space.place(block) * weights[rows, None], _log_counts(block).T
        total += by_term @ placed
        mass += by_term @ weights[rows]
        centre += placed.sum(axis=0, dtype=np.float64) / weights.sum()
    total -= np.outer(mass, centre)  # as if the mean had been taken off each document
    return unit(total)


def latent_document_vectors(counts: sparse.csr_array, basis: Array, sample: Array, dimensions: int) -> Array:
    """A vector for each document (row of `counts`), less their mean."""
    space = _Space(counts, basis, sample, dimensions)
    of_documents = np.empty((counts.shape[0], space.dimensions), np.float32)
    for rows in row_blocks(counts):
        of_documents[rows] = space.place(counts[rows])
    of_documents -= of_documents.mean(axis=0, dtype=np.float64)
    return of_documents


class _Space:
    """A tiny corpus's has no dimensions."""

    def __init__(self, counts: sparse.csr_array, basis: Array, sample: Array, dimensions: int) -> None:
        frequency = document_frequency(counts)
        columns = np.flatnonzero(basis & (frequency > 1))
        self._columns = columns[largest(frequency[columns], _BASIS_TERMS)]
        self._idf = np.log((counts.shape[0] + 1) / (frequency[self._columns] + 0.5)).astype(np.float32)
        self._axes: Array = np.zeros((len(self._columns), 0), np.float32)
        if (dimensions := min(dimensions, len(sample) // 2, len(self._columns) // 2)) >= 2:
            documents = self._tf_idf(counts[sample[:_BASIS_DOCUMENTS]])
            axes, singular_values = _principal_axes(documents, dimensions + 1)
            self._axes = (axes / np.sqrt(singular_values))[:, 1:].copy()  # all documents share the first
        self.dimensions: int = self._axes.shape[1]

    def place(self, documents: sparse.csr_array) -> Array:
        return unit(self._tf_idf(documents) @ self._axes)

    def _tf_idf(self, documents: sparse.csr_array) -> sparse.csr_array:
        weights = _log_counts(documents[:, self._columns])
        weights.data *= self._idf[weights.indices]
        return unit_rows(weights)


def _log_counts(counts: sparse.csr_array) -> sparse.csr_array:
    return with_values(counts, np.log1p(counts.data, dtype=np.float32))


def _principal_axes(matrix: sparse.csr_array, count: int) -> tuple[Array, Array]:
    """The first right singular vectors and values, by seeded subspace iteration."""
    width = min(count + 20, *matrix.shape)
    axes = np.random.default_rng(0).standard_normal((matrix.shape[1], width), np.float32)
    for _ in range(_POWER_STEPS + 1):
        axes = linalg.qr(matrix.T @ (matrix @ axes), mode="economic", check_finite=False)[0]
    projected = matrix @ axes
    variances, rotation = np.linalg.eigh(projected.T @ projected)
    singular_values = np.sqrt(np.maximum(variances[::-1][:count], 1e-4))
    return axes @ rotation[:, ::-1][:, :count], singular_values


def unit(vectors: Array) -> Array:
    """Each vector at length 1; a zero vector stays zero."""
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled
