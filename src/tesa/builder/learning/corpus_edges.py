"""The edges and vectors that the corpus gives."""

from collections.abc import Container
from functools import reduce
from operator import add
from typing import NamedTuple

import numpy as np
from scipy import sparse

from tesa.analysis.counts import row_blocks, text_lengths
from tesa.builder import constants
from tesa.builder.lexicon.lexicon import Lexicon
from tesa.builder.lexicon.terms import Terms
from tesa.index.scoring import keep_largest, scale_rows, sum_to_one, with_values
from tesa.relatedness.association import Associations, associate, in_blocks, nearest
from tesa.relatedness.doc_vectors import term_doc_vectors
from tesa.relatedness.latent import latent_vectors
from tesa.storage import Array, largest

SOURCES = ("tesa_association", "tesa_similarity", "cooccurrence")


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
    belief = _belief(found.titles + found.abstracts, terms)
    matrices = (found.titles.multiply(belief), similar, found.abstracts.multiply(belief))
    scores = dict(zip(SOURCES, matrices, strict=True))
    return Learned(scores, found.titles.diagonal() + found.abstracts.diagonal())


def associations(
    lexicon: Lexicon, preference: Array, least_titles: int, origins: Array | None = None
) -> Associations:
    """The strongest targets of each term, or of the terms marked in `origins`."""
    terms, parts = lexicon.terms, lexicon.parts
    documents, counted = terms.documents, terms.texts.shape[0]
    targets = lexicon.addable & (terms.evidence > (documents > constants.SMALL_CORPUS))

    def idf_of(wanted: Array, frequency: Array, among: int) -> Array:
        idf: Array = (wanted * np.log((among + 1) / np.maximum(frequency, 1))).astype(np.float32)
        return idf

    def weighed(counts: sparse.csr_array, tf: Array, idf: Array) -> sparse.csr_array:
        weights = with_values(counts, tf * idf[counts.indices]).copy()
        weights.eliminate_zeros()
        return weights - weights.multiply((weights @ parts).astype(bool))

    title_idf = idf_of(targets & (terms.title_frequency >= least_titles), terms.title_frequency, counted)
    titles = weighed(terms.titles, np.ones(terms.titles.nnz, np.float32), title_idf)
    text_idf = idf_of(targets, terms.frequency, documents)
    key_words = int(np.clip(constants.KEY_WORD_BUDGET / counted, *constants.KEY_WORDS))
    abstracts = sparse.vstack(
        [
            keep_largest(weighed(part, np.log1p(part.data, dtype=np.float32), text_idf), key_words)
            for part in (terms.texts[rows] for rows in row_blocks(terms.texts))
        ],
        format="csr",
    )

    extra = constants.EDGES_PER_ROOT_FREQUENCY * np.sqrt(terms.frequency)
    limits = (constants.EDGE_BUDGET / len(terms.keys) + extra).clip(max=constants.MOST_ASSOCIATIONS)
    doc_vectors = term_doc_vectors(terms.postings, text_lengths(terms.texts))
    return associate(
        doc_vectors if origins is None else _rows(doc_vectors, origins),
        scale_rows(sum_to_one(titles), terms.weights),
        scale_rows(sum_to_one(abstracts), terms.weights),
        limits.astype(int),
        preference,
        least_lift=constants.LEAST_LIFT,
        profile_size=constants.PROFILE_SIZE,
    )


def shared_documents(pairs: sparse.csr_array, terms: Terms) -> sparse.csr_array:
    """For each cell of terms × terms, the documents that have both terms, with a series counted once."""
    origins = np.flatnonzero(np.diff(pairs.indptr))
    wanted = pairs[origins].astype(bool)

    def shared_in(documents: slice) -> sparse.csr_array:
        present = terms.texts[documents].astype(bool).astype(np.float32)
        by_term = scale_rows(present[:, origins], terms.weights[documents]).T.tocsr()
        blocks = in_blocks(len(origins), lambda rows: (by_term[rows] @ present).multiply(wanted[rows]))
        return sparse.vstack([wanted[:0], *blocks], format="csr", dtype=np.float32)

    cells = reduce(add, map(shared_in, row_blocks(terms.texts))).tocoo()
    return sparse.csr_array((cells.data, (origins[cells.row], cells.col)), pairs.shape)


def _belief(pairs: sparse.csr_array, terms: Terms) -> sparse.csr_array:
    """In 0..1: how well a rare term's documents agree on each target, against all of them having it.

    A term in few documents loses nothing here for that alone. The expander allows for it.
    """
    is_rare = terms.evidence <= constants.RARE_ORIGIN
    shared = shared_documents(_rows(pairs, is_rare), terms)
    prior = constants.SHARED_DOCUMENTS_PRIOR
    at_best = (terms.frequency / (terms.frequency + prior)).astype(np.float32)
    belief = scale_rows(with_values(shared, shared.data / (shared.data + prior)), 1 / at_best)
    return belief + _rows(pairs, ~is_rare).astype(bool)


def _rows(matrix: sparse.csr_array, kept: Array) -> sparse.csr_array:
    """The same matrix, with the other rows empty."""
    matrix = scale_rows(matrix, kept).copy()
    matrix.eliminate_zeros()
    return matrix


def term_vectors(corpus: Lexicon, dimensions: int) -> Array:
    """Each term's place in the latent space, which single words span."""
    terms, shortest = corpus.terms, constants.SHORTEST_BASIS_WORD
    is_basis = np.array(
        [
            len(key) >= shortest and " " not in key and key not in corpus.terms.language.filler_keys
            for key in terms.keys
        ]
    )
    return latent_vectors(terms.texts, terms.weights, is_basis, corpus.sample, dimensions)
