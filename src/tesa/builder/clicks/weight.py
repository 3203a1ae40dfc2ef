"""Choosing how much clicks weigh, by what they do for queries that were held out."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from tesa.builder.clicks import constants
from tesa.builder.clicks.opened import Opened
from tesa.builder.clicks.vectors import word_vectors
from tesa.frozen.clicks import MOST_CLICKED_TERMS, clicked_weights
from tesa.index.scoring import keep_largest, sum_to_one, with_values
from tesa.storage import Array

_WEIGHTS = np.array(constants.WEIGHTS)
_DISCOUNTS = 1 / np.log2(np.arange(constants.SHOWN) + 2)
_QUERIES_AT_ONCE = 50  # each may match most of the records


@dataclass(frozen=True)
class Trial:
    holds: sparse.csr_array
    """Queries × words."""
    nodes: Array
    idf: Array
    """Of the words."""
    opened: Opened
    vectors: sparse.csr_array
    bm25: sparse.csr_array
    """Records × nodes."""

    def best_weight(self) -> tuple[float, int]:
        """The weight, and how many queries chose it. It is 0 unless one is better than that beyond doubt."""
        queries = np.flatnonzero(np.diff(self.opened.rates.indptr))
        queries = np.random.default_rng(0).permutation(queries)
        postings = self.bm25.T.tocsr()
        folds = [queries[n :: constants.FOLDS] for n in range(constants.FOLDS)]
        gains = np.hstack(
            [np.zeros((len(_WEIGHTS), 0)), *(self._gains(f, postings) for f in folds if len(f))]
        )
        if (count := gains.shape[1]) < constants.LEAST_HELD_OUT:
            return constants.USUAL_WEIGHT, 0
        means, errors = gains.mean(axis=1), gains.std(axis=1) / np.sqrt(count)
        means *= means > constants.LEAST_ERRORS * errors
        best = means.argmax()
        # The trial only reorders what was shown, which understates a heavier weight, so a tie goes to that.
        is_as_good = (means > 0) & (means >= means[best] - errors[best])
        return float(_WEIGHTS[is_as_good].max(initial=0)), count

    def _gains(self, held: Array, postings: sparse.csr_array) -> Array:
        """Weights × queries: the gain in the DCG of corrected clicks, on reordering the plain results."""
        evidence = self.opened.evidence.copy()
        evidence[held] = 0
        learned = word_vectors(self.holds, self.idf, self.opened, evidence, self.vectors)
        held = held[: constants.MOST_HELD_OUT // constants.FOLDS]
        words = self.holds[held]
        found = sum_to_one(with_values(words, self.idf[words.indices])) @ learned
        terms, scores = _best(found, MOST_CLICKED_TERMS)

        nodes = self.nodes[words.indices]
        cells = (nodes >= 0).astype(np.float32), nodes.clip(0), words.indptr
        typed = sparse.csr_array(cells, (len(held), postings.shape[0]))
        parts = (typed[at : at + _QUERIES_AT_ONCE] for at in range(0, len(held), _QUERIES_AT_ONCE))
        shown, plain = map(
            np.vstack, zip(*(_best(p @ postings, constants.SHOWN) for p in parts), strict=True)
        )
        clicks = _cells(self.opened.rates, held[:, None], shown) * (plain > 0)
        matches = _cells(self.bm25, shown[:, :, None], terms[:, None, :]) * (plain > 0)[:, :, None]

        boosts = clicked_weights(_WEIGHTS[:, None, None] * scores, np.diff(words.indptr)[:, None])
        ranked = np.argsort(-plain - np.einsum("wqt,qrt->wqr", boosts, matches), kind="stable")
        dcg = np.take_along_axis(clicks[None], ranked, axis=2) @ _DISCOUNTS
        gains: Array = (dcg - dcg[0])[:, scores.any(axis=1) & clicks.any(axis=1)]
        return gains


def _best(matrix: sparse.csr_array, size: int) -> tuple[Array, Array]:
    """The columns and the values of each row's largest cells, padded with zeros."""
    kept = keep_largest(matrix, size)
    columns, values = np.zeros((kept.shape[0], size), np.int32), np.zeros((kept.shape[0], size))
    is_filled = np.arange(size) < np.diff(kept.indptr)[:, None]
    columns[is_filled], values[is_filled] = kept.indices, kept.data
    return columns, values


def _cells(matrix: sparse.csr_array, rows: Array, columns: Array) -> Array:
    rows, columns = np.broadcast_arrays(rows, columns)
    return np.asarray(matrix[rows.ravel(), columns.ravel()]).reshape(rows.shape)
