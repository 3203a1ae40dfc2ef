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


class Associations(NamedTuple):
    """Terms × terms. The first two are cut to each term's strongest targets, the same in both."""

    titles: sparse.csr_array
    """Each target's share of the term's tESA vector."""
    abstracts: sparse.csr_array
    """The same, with the documents' key words in place of their titles."""
    profiles: sparse.csr_array
    """The tESA vector, weighted by PMI, cut short and at length 1."""


def associate(
    doc_vectors: sparse.csr_array,
    titles: sparse.csr_array,
    abstracts: sparse.csr_array,
    limits: Array,
    preference: Array,
    *,
    least_lift: float,
    profile_size: int,
) -> Associations:
    """`doc_vectors` is terms × documents, and `titles` is the paper's C, transposed.

    A term keeps `limits[term]` targets: those with the largest shares, times their `preference`.
    A share must be `least_lift` times that in the whole corpus. A profile keeps `profile_size` components.
    """
    title_shares, abstract_shares = _shares(titles, least_lift), _shares(abstracts, least_lift)
    background = _background(titles)

    def block(rows: slice) -> Associations:
        in_titles, in_abstracts = title_shares(doc_vectors[rows]), abstract_shares(doc_vectors[rows])
        both = in_titles + in_abstracts
        both.data *= preference[both.indices]
        kept = keep_largest(both, limits[rows]).astype(bool)
        pmi = np.log(in_titles.data / background[in_titles.indices])
        profiles = keep_largest(with_values(in_titles, np.sqrt(in_titles.data * pmi)), profile_size)
        return Associations(in_titles.multiply(kept), in_abstracts.multiply(kept), unit_rows(profiles))

    blocks = in_blocks(doc_vectors.shape[0], block)
    return Associations(*(sparse.vstack(part, format="csr") for part in zip(*blocks, strict=True)))


def _background(documents: sparse.csr_array) -> Array:
    totals = np.asarray(documents.sum(axis=0), np.float32)
    shares: Array = totals / max(totals.sum(), 1e-9)
    return shares


def _shares(documents: sparse.csr_array, least_lift: float) -> Callable[[sparse.csr_array], sparse.csr_array]:
    """From doc vectors to shares, without the components that go with everything."""
    bar = least_lift * _background(documents)

    def shares_of(doc_vectors: sparse.csr_array) -> sparse.csr_array:
        shares = sum_to_one(doc_vectors @ documents)
        shares.data[shares.data < bar[shares.indices]] = 0
        shares.eliminate_zeros()
        return shares

    return shares_of


def sum_to_one(matrix: sparse.csr_array) -> sparse.csr_array:
    return scale_rows(matrix, 1 / np.maximum(matrix.sum(axis=1), 1e-9))


def nearest(profiles: sparse.csr_array, among: Array, limit: int, least: float) -> sparse.csr_array:
    """For each of the terms marked in `among`, its `limit` best cosines with the others."""
    chosen = scale_rows(profiles, among.astype(np.float32)).copy()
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
