"""Doc vectors by BM25, and the steps from a doc vector to the terms of its documents.

A term's doc vector, in the tESA paper's words, holds its score in each document. The graph's build and
`blend` both go on from there in the same way:

    shares = doc vector × (documents × terms), scaled to sum to 1
    PMI    = ln(a term's share / its share of the whole corpus)
"""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from tesa.analysis.counts import row_blocks
from tesa.index.embedded import EmbeddedIndex
from tesa.index.scoring import bm25_saturation, keep_largest, sum_to_one, with_values
from tesa.storage import Array


def term_doc_vectors(counts: sparse.csr_array, lengths: Array) -> sparse.csr_array:
    """Terms × documents, from documents × terms. It leaves out BM25's IDF, which only scales a row."""
    lengths = lengths.astype(np.float32)
    lengths /= lengths.mean()
    by_term = counts.T.tocsr()
    scores = np.empty(by_term.nnz, np.float32)
    for rows in row_blocks(by_term):
        cells = slice(by_term.indptr[rows.start], by_term.indptr[min(rows.stop, by_term.shape[0])])
        scores[cells] = bm25_saturation(
            by_term.data[cells].astype(np.float32), lengths[by_term.indices[cells]]
        )
    return with_values(by_term, scores)


def text_doc_vectors(
    texts: Sequence[Mapping[str, float]], index: EmbeddedIndex, size: int
) -> sparse.csr_array:
    """Texts × documents, for texts given as weighted terms. Each keeps its `size` best documents.

    A text's vector is the weighted sum of its terms': their BM25 scores, squared and scaled to sum to 1.
    """
    number = {term: n for n, term in enumerate(sorted({term for weights in texts for term in weights}))}
    scores, documents = index.doc_vectors([{term: 1} for term in number], size, "bm25")
    cells = scores.data**2, documents[scores.indices], scores.indptr
    of_terms = sum_to_one(sparse.csr_array(cells, (len(number), len(index))))
    term_weights = sparse.dok_array((len(texts), len(number)))
    for row, weights in enumerate(texts):
        for term, weight in weights.items():
            term_weights[row, number[term]] = weight
    return keep_largest((term_weights.tocsr() @ of_terms).astype(np.float32), size)


def term_shares(doc_vectors: sparse.csr_array, documents: sparse.csr_array) -> sparse.csr_array:
    """For each doc vector, each term's share of its documents. `documents` is documents × terms."""
    return sum_to_one(doc_vectors @ documents)


def background_shares(documents: sparse.csr_array) -> Array:
    """Each term's share of all the documents."""
    totals = np.asarray(documents.sum(axis=0), np.float32)
    shares: Array = totals / max(totals.sum(), 1e-9)
    return shares


def positive_pmi(shares: sparse.csr_array, background: Array) -> Array:
    """Pointwise mutual information for each stored cell of `shares`, or 0 where it would be negative."""
    pmi: Array = np.log((shares.data / background[shares.indices]).clip(min=1))
    return pmi
