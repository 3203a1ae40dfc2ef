"""A typed word's vector: the terms of the records that were opened after the queries that have it."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from tesa.analysis.counts import document_frequency, text_lengths
from tesa.analysis.matcher import Matcher
from tesa.builder.clicks import constants
from tesa.builder.clicks.opened import Opened
from tesa.frozen.frozen import OFFENSIVE, Frozen
from tesa.index.analyzed import AnalyzedCorpus
from tesa.index.scoring import bm25_idf, bm25_saturation, keep_largest, scale_rows, unit_rows, with_values
from tesa.storage import Array

_WORDS_AT_ONCE = 2_000  # a word's vector is long until it is cut


class Texts(NamedTuple):
    """The searched records. Matrices are records × nodes, and count single words only."""

    titles: sparse.csr_array
    abstracts: sparse.csr_array

    @classmethod
    def of(cls, records: AnalyzedCorpus, frozen: Frozen) -> "Texts":
        nodes = np.flatnonzero(frozen.hits).astype(np.int32)
        nodes = nodes[np.array([" " not in key for key in frozen.keys.take(nodes)], bool)]
        matcher = Matcher(frozen.keys.take(nodes), records.vocabulary)
        shape = len(records), len(frozen.keys)
        counts = map(matcher.count, (records.titles, records.abstracts))
        return cls(
            *(sparse.csr_array((each.data, nodes[each.indices], each.indptr), shape) for each in counts)
        )

    def vectors(self, frozen: Frozen, wanted: Array) -> sparse.csr_array:
        """Records × nodes: tf-idf vectors of length 1 for the wanted records, and empty rows for others."""
        titles, abstracts = (scale_rows(counts, wanted.astype(np.float32)) for counts in self)
        counts = titles.sign() + constants.ABSTRACT_SHARE * abstracts.log1p()
        weights = (
            frozen.record_idf(np.arange(len(frozen.keys))) * (frozen.kinds != OFFENSIVE) * frozen.addable
        )
        vectors = with_values(counts, counts.data * weights[counts.indices])
        vectors.eliminate_zeros()
        return keep_largest(unit_rows(vectors), constants.RECORD_TERMS)

    def bm25(self) -> sparse.csr_array:
        """As an engine scores each word in the two fields together."""
        return _bm25(self.titles) + _bm25(self.abstracts)


def _bm25(counts: sparse.csr_array) -> sparse.csr_array:
    lengths = text_lengths(counts)
    relative = (lengths / max(lengths.mean(), 1)).astype(np.float32).repeat(np.diff(counts.indptr))
    idf = bm25_idf(document_frequency(counts), counts.shape[0]).astype(np.float32)
    return with_values(counts, idf[counts.indices] * bm25_saturation(counts.data, relative))


def word_vectors(
    holds: sparse.csr_array, idf: Array, opened: Opened, evidence: Array, records: sparse.csr_array
) -> sparse.csr_array:
    """Words × nodes: the mean of the vectors of a word's queries, each query by its `evidence`.

    A query's vector is the sum of its opened records'. Its rarest word gets all of it, and the others a
    part by their IDF: `bin day` says more of `bin` than of `day`.
    """
    credit = with_values(holds, idf[holds.indices])
    rarest = np.maximum.reduceat(credit.data, credit.indptr[:-1]) if credit.nnz else np.ones(0)
    by_word = scale_rows(credit, evidence / rarest).T.tocsr()
    by_word = scale_rows(by_word, 1 / (holds.T @ evidence + constants.DOUBT)) @ opened.shares
    blocks = (by_word[at : at + _WORDS_AT_ONCE] @ records for at in range(0, len(idf) or 1, _WORDS_AT_ONCE))
    vectors = sparse.vstack([keep_largest(b.sorted_indices(), constants.WORD_TERMS) for b in blocks], "csr")
    vectors.data[vectors.data < constants.LEAST_SCORE] = 0
    vectors.eliminate_zeros()
    return vectors
