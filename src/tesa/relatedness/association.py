"""tESA for every term of a corpus at once, by blocked sparse products."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import numpy as np
from scipy import sparse

from tesa.index.scoring import keep_largest, scale_rows, unit_rows, with_values
from tesa.storage import Array

T = TypeVar("T")

_BLOCK_ROWS = 1000
_THREADS = 2  # scipy's products release the GIL; each thread holds one block in memory
_MIN_LIFT = 1.5  # a title term must be this many times likelier with the term than anywhere
_PROFILE_SIZE = 60  # components kept of a reweighted vector


class Associations(NamedTuple):
    shares: sparse.csr_array
    """For each term, its most telling title terms' shares of its tESA vector."""
    profiles: sparse.csr_array
    """Each term's tESA vector, reweighted against the whole corpus's, cut short and at length 1."""


def associate(doc_vectors: sparse.csr_array, titles: sparse.csr_array, limits: Array) -> Associations:
    """`doc_vectors` is terms × documents, and `titles` is the paper's C, transposed."""
    background = np.asarray(titles.sum(axis=0), np.float32)
    background /= max(background.sum(), 1e-9)

    def block(rows: slice) -> tuple[sparse.csr_array, sparse.csr_array]:
        vectors = doc_vectors[rows] @ titles
        shares = scale_rows(vectors, 1 / np.maximum(vectors.sum(axis=1), 1e-9))
        shares.data[shares.data < _MIN_LIFT * background[shares.indices]] = 0
        shares.eliminate_zeros()
        pmi = np.log(shares.data / background[shares.indices])
        telling = keep_largest(
            with_values(shares, shares.data * pmi), np.maximum(limits[rows], _PROFILE_SIZE)
        )
        strongest = keep_largest(telling, limits[rows])
        profile = keep_largest(with_values(telling, np.sqrt(telling.data)), _PROFILE_SIZE)
        return shares.multiply(strongest.astype(bool)), unit_rows(profile)

    shares, profiles = zip(*in_blocks(doc_vectors.shape[0], block), strict=True)
    return Associations(sparse.vstack(shares, format="csr"), sparse.vstack(profiles, format="csr"))


def nearest(profiles: sparse.csr_array, among: Array, limit: int, least: float) -> sparse.csr_array:
    """For each of the terms marked in `among`, its `limit` best cosines with the others."""
    chosen = scale_rows(profiles, among.astype(np.float32))
    chosen.eliminate_zeros()
    columns = chosen.T.tocsr()

    def block(rows: slice) -> sparse.csr_array:
        cosines = chosen[rows] @ columns
        cosines.data[cosines.data < least] = 0
        cosines.eliminate_zeros()
        return keep_largest(cosines, limit + 1)  # a term is its own nearest

    return sparse.vstack(in_blocks(profiles.shape[0], block), format="csr")


def in_blocks(rows: int, work: Callable[[slice], T]) -> list[T]:
    pool = ThreadPoolExecutor(_THREADS)
    try:
        return list(pool.map(work, [slice(at, at + _BLOCK_ROWS) for at in range(0, rows, _BLOCK_ROWS)]))
    finally:
        pool.shutdown(cancel_futures=True)
