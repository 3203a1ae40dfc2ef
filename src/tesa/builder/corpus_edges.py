"""The edges and vectors that the corpus gives."""

from collections.abc import Container
from typing import NamedTuple

import numpy as np
from scipy import sparse

from tesa.analysis.counts import row_blocks
from tesa.analysis.words import FILLER_KEYS
from tesa.builder import constants
from tesa.builder.lexicon import Lexicon
from tesa.index.scoring import keep_largest, largest, scale_rows, sum_to_one, with_values
from tesa.relatedness.association import Associations, associate, nearest
from tesa.relatedness.doc_vectors import term_doc_vectors
from tesa.relatedness.latent import latent_vectors
from tesa.storage import Array


class Learned(NamedTuple):
    scores: dict[str, sparse.csr_array]
    """Terms × terms, for each source."""
    own_share: Array
    """Each term's share of its own vectors."""


def learn(corpus: Lexicon, in_catalog: Container[str], least_titles: int) -> Learned:
    terms = corpus.terms
    preference = np.array(
        [1 if key in in_catalog else constants.OUTSIDE_CATALOG for key in terms.keys], np.float32
    )
    found = associations(corpus, preference, least_titles)
    frequency = terms.evidence * (corpus.addable & (terms.evidence >= constants.LEAST_SIMILAR_FREQUENCY))
    commonest = largest(frequency, constants.MOST_COMPARED)
    comparable = (frequency > 0) & np.isin(np.arange(len(frequency)), commonest)
    similar = nearest(found.profiles, comparable, constants.MOST_SIMILAR, constants.LEAST_SIMILARITY)
    scores = {"tesa_association": found.titles, "tesa_similarity": similar, "cooccurrence": found.abstracts}
    return Learned(scores, found.titles.diagonal() + found.abstracts.diagonal())


def associations(
    lexicon: Lexicon, preference: Array, least_titles: int, origins: Array | None = None
) -> Associations:
    """The strongest targets of each term, or of the terms marked in `origins`."""
    terms, parts = lexicon.terms, lexicon.parts
    documents = terms.texts.shape[0]
    targets = lexicon.addable & (terms.evidence > (documents > constants.SMALL_CORPUS))

    def weighed(counts: sparse.csr_array, tf: Array, frequency: Array, wanted: Array) -> sparse.csr_array:
        idf = (wanted * np.log((documents + 1) / np.maximum(frequency, 1))).astype(np.float32)
        weights = with_values(counts, tf * idf[counts.indices]).copy()
        weights.eliminate_zeros()
        return weights - weights.multiply((weights @ parts).astype(bool))

    in_titles = targets & (terms.title_frequency >= least_titles)
    titles = weighed(terms.titles, np.ones(terms.titles.nnz, np.float32), terms.title_frequency, in_titles)
    key_words = int(np.clip(constants.KEY_WORD_BUDGET / documents, *constants.KEY_WORDS))
    abstracts = sparse.vstack(
        [
            keep_largest(
                weighed(part, np.log1p(part.data, dtype=np.float32), terms.frequency, targets), key_words
            )
            for part in (terms.texts[rows] for rows in row_blocks(terms.texts))
        ],
        format="csr",
    )

    extra = constants.EDGES_PER_ROOT_FREQUENCY * np.sqrt(terms.frequency)
    limits = (constants.EDGE_BUDGET / len(terms.keys) + extra).clip(max=constants.MOST_ASSOCIATIONS)
    doc_vectors = term_doc_vectors(terms.texts)
    if origins is not None:
        doc_vectors = scale_rows(doc_vectors, origins).copy()
        doc_vectors.eliminate_zeros()
    return associate(
        doc_vectors,
        scale_rows(sum_to_one(titles), terms.weights),
        scale_rows(sum_to_one(abstracts), terms.weights),
        limits.astype(int),
        preference,
        least_lift=constants.LEAST_LIFT,
        profile_size=constants.PROFILE_SIZE,
    )


def term_vectors(corpus: Lexicon, dimensions: int) -> Array:
    """Each term's place in the latent space, which single words span."""
    terms, shortest = corpus.terms, constants.SHORTEST_BASIS_WORD
    is_basis = np.array(
        [len(key) >= shortest and " " not in key and key not in FILLER_KEYS for key in terms.keys]
    )
    return latent_vectors(terms.texts, terms.weights, is_basis, corpus.sample, dimensions)
