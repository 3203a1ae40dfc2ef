"""What `blend` learns from a whole corpus, once: each document's latent vector and word weights."""

from collections.abc import Mapping
from typing import Self

import numpy as np
from scipy import sparse

from tesa.analysis.counts import document_frequency
from tesa.cache import cache_name, cached
from tesa.index.embedded import EmbeddedIndex
from tesa.index.postings import word_counts
from tesa.index.protocol import Index
from tesa.index.scoring import sum_to_one, unit_rows, with_values
from tesa.relatedness.doc_vectors import background_shares, positive_pmi, term_shares
from tesa.relatedness.latent import latent_document_vectors, unit
from tesa.storage import Array, named, section

_DIMENSIONS = 300
_MIN_DOCUMENTS = 3  # as in tESA, rarer words are left out


class Space:
    """Turns doc vectors into the three kinds of vector that `blend` compares."""

    def __init__(self, index: EmbeddedIndex, arrays: Mapping[str, Array]) -> None:
        self.index = index
        """Its document numbers are the row numbers of the arrays."""
        self.frequency = arrays["frequency"]
        """In how many documents each of the vocabulary's keys is a word."""
        self._arrays = arrays

    @classmethod
    def of(cls, index: Index) -> Self:
        """Learned once for each state of an index, and cached. An index on a server is cached with it."""
        fingerprint = index.fingerprint()
        if isinstance(index, EmbeddedIndex):
            local = index
        else:
            name = cache_name("corpus-1", fingerprint)
            local = EmbeddedIndex(cached(name, lambda: EmbeddedIndex.of(index.analyzed()).arrays))
        return cls(local, cached(cache_name("space-2", fingerprint), lambda: _learn(local)))

    def latent(self, doc_vectors: sparse.csr_array) -> Array:
        """Each doc vector in the latent space, at length 1."""
        used = np.unique(doc_vectors.indices)
        return unit(doc_vectors[:, used] @ self._arrays["document_vectors"][used].astype(np.float32))

    def profiles(self, doc_vectors: sparse.csr_array, field: str) -> sparse.csr_array:
        """For each doc vector, a unit vector over the words of `titles` or `texts`: √share · PMI."""
        table = section(self._arrays, field)
        cells = table["data"], table["indices"], table["indptr"]
        shares = term_shares(doc_vectors, sparse.csr_array(cells, (len(self.index), len(self.frequency))))
        pmi = positive_pmi(shares, table["background"])
        return unit_rows(with_values(shares, np.sqrt(shares.data) * pmi))


def _learn(index: EmbeddedIndex) -> dict[str, Array]:
    corpus = index.analyzed()
    titles = word_counts(corpus.titles, corpus.vocabulary)
    texts = titles + word_counts(corpus.abstracts, corpus.vocabulary)
    basis = np.array(
        [len(key) > 2 and key not in corpus.language.filler_keys for key in corpus.vocabulary.key_list]
    )
    sample = np.random.default_rng(0).permutation(len(corpus))
    # A small corpus needs a narrow space, or nothing is generalised.
    dimensions = min(_DIMENSIONS, round(1.5 * np.sqrt(len(corpus))))
    return {
        "document_vectors": latent_document_vectors(texts, basis, sample, dimensions).astype(np.float16),
        "frequency": document_frequency(texts),
        **named("titles", _word_shares(titles)),
        **named("texts", _word_shares(texts)),
    }


def _word_shares(counts: sparse.csr_array) -> dict[str, Array]:
    """Each word's share of each document by tf-idf, and its `background` share of the whole corpus."""
    frequency = document_frequency(counts)
    idf = (frequency >= _MIN_DOCUMENTS) * np.log(counts.shape[0] / frequency.clip(min=1))
    weights = np.log1p(counts.data, dtype=np.float32) * idf.astype(np.float32)[counts.indices]
    shares = sum_to_one(with_values(counts, weights)).copy()
    shares.eliminate_zeros()
    background = background_shares(shares)
    return {"data": shares.data, "indices": shares.indices, "indptr": shares.indptr, "background": background}
