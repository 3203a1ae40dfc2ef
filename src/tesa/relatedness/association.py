"""tESA for every term of a corpus at once, by blocked sparse products."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import numpy as np
from scipy import sparse

from tesa.index.scoring import keep_largest, scale_rows, unit_rows, with_values
from tesa.relatedness.doc_vectors import background_shares, positive_pmi, term_shares
from tesa.storage import Array

T = TypeVar("T")

_BLOCK_ROWS = 1000
_THREADS = 2  # scipy's products release the GIL; each thread holds one block in memory


class Associations(NamedTuple):
    """Terms × terms. `titles` and `abstracts` keep the same cells: each term's strongest targets."""

    titles: sparse.csr_array
    """Each target's share of the term's tESA vector."""
    abstracts: sparse.csr_array
    """The same, with the documents' key words in place of their titles."""
    profiles: sparse.csr_array
    """The largest components of the tESA vector by √(share · PMI), at length 1. `nearest` compares them."""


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
    """`doc_vectors` is terms × documents, and `titles` and `abstracts` are documents × terms.

    A term keeps `limits[term]` targets: those with the largest shares, times their `preference`.
    A share must be `least_lift` times that in the whole corpus. A profile keeps `profile_size` components.
    """
    title_background, abstract_background = background_shares(titles), background_shares(abstracts)

    def block(rows: slice) -> Associations:
        in_titles = _distinctive_shares(doc_vectors[rows], titles, title_background, least_lift)
        in_abstracts = _distinctive_shares(doc_vectors[rows], abstracts, abstract_background, least_lift)
        both = in_titles + in_abstracts
        both.data *= preference[both.indices]
        kept = keep_largest(both, limits[rows]).astype(bool)
        pmi = positive_pmi(in_titles, title_background)
        profiles = keep_largest(with_values(in_titles, np.sqrt(in_titles.data * pmi)), profile_size)
        return Associations(in_titles.multiply(kept), in_abstracts.multiply(kept), unit_rows(profiles))

    blocks = in_blocks(doc_vectors.shape[0], block)
    return Associations(*(sparse.vstack(part, format="csr") for part in zip(*blocks, strict=True)))


def _distinctive_shares(
    doc_vectors: sparse.csr_array, documents: sparse.csr_array, background: Array, least_lift: float
) -> sparse.csr_array:
    """Term shares, without the terms that are about as common in the whole corpus."""
    shares = term_shares(doc_vectors, documents)
    shares.data[shares.data < (least_lift * background)[shares.indices]] = 0
    shares.eliminate_zeros()
    return shares


def nearest(profiles: sparse.csr_array, among: Array, limit: int, least: float) -> sparse.csr_array:
    """For each of the terms marked in `among`, its `limit` best cosines with the others."""
    chosen = scale_rows(profiles, among.astype(np.float32)).copy()
    chosen.eliminate_zeros()

    def block(rows: slice) -> sparse.csr_array:
        """A cosine is the same both ways, so only those with this block and later ones are worked out."""
        cosines = chosen[rows.start :] @ chosen[rows].T.tocsr()
        cosines.data[cosines.data < least] = 0
        cosines.eliminate_zeros()
        later = cosines.T.tocsr()
        cells = later.data, later.indices + rows.start, later.indptr
        return sparse.csr_array(cells, (later.shape[0], len(among)))

    half = sparse.vstack(in_blocks(len(among), block), format="csr")
    return keep_largest(half.maximum(half.T).tocsr(), limit + 1)  # a term is its own nearest


def in_blocks(rows: int, work: Callable[[slice], T]) -> list[T]:
    """The results of `work` on each block of rows, in order."""
    pool = ThreadPoolExecutor(_THREADS)
    try:
        return list(pool.map(work, [slice(at, at + _BLOCK_ROWS) for at in range(0, rows, _BLOCK_ROWS)]))
    finally:
        pool.shutdown(cancel_futures=True)
