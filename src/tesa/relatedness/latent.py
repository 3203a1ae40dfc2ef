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
    of_documents = latent_document_vectors(counts, basis, sample, dimensions)
    of_documents -= (weights @ of_documents) / weights.sum()
    of_documents *= weights[:, None]
    vectors = np.zeros((counts.shape[1], of_documents.shape[1]), np.float32)
    for rows in row_blocks(counts):
        vectors += _log_counts(counts[rows]).T @ of_documents[rows]
    return unit(vectors)


def latent_document_vectors(counts: sparse.csr_array, basis: Array, sample: Array, dimensions: int) -> Array:
    """A vector for each document (row of `counts`), less their mean. A tiny corpus has no dimensions."""
    frequency = document_frequency(counts)
    idf = np.log((counts.shape[0] + 1) / (frequency + 0.5)).astype(np.float32)
    columns = np.flatnonzero(basis & (frequency > 1))
    columns = columns[largest(frequency[columns], _BASIS_TERMS)]
    dimensions = min(dimensions, len(sample) // 2, len(columns) // 2)
    if dimensions < 2:
        return np.zeros((counts.shape[0], 0), np.float32)

    def documents(rows: slice | Array) -> sparse.csr_array:
        weights = _log_counts(counts[rows][:, columns])
        weights.data *= idf[columns][weights.indices]
        return unit_rows(weights)

    axes, singular_values = _principal_axes(documents(sample[:_BASIS_DOCUMENTS]), dimensions + 1)
    axes = (axes / np.sqrt(singular_values))[:, 1:].copy()  # the first axis is what all documents share
    of_documents = np.empty((counts.shape[0], axes.shape[1]), np.float32)
    for rows in row_blocks(counts):
        of_documents[rows] = unit(documents(rows) @ axes)
    of_documents -= of_documents.mean(axis=0, dtype=np.float64)
    return of_documents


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
