"""The edges that the corpus gives."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from tesa.analysis.counts import row_blocks
from tesa.builder import constants
from tesa.builder.terms import Terms
from tesa.index.scoring import keep_largest, largest, sum_to_one, with_values
from tesa.relatedness.association import associate, nearest
from tesa.relatedness.doc_vectors import term_doc_vectors
from tesa.storage import Array


class Learned(NamedTuple):
    scores: dict[str, sparse.csr_array]
    """Terms × terms, for each source."""
    own_share: Array
    """Each term's share of its own vectors."""


def learn(
    terms: Terms, addable: Array, parts: sparse.csr_array, preference: Array, least_titles: int
) -> Learned:
    """`parts` marks, for each phrase, the terms that it takes the place of where it occurs."""
    documents = terms.texts.shape[0]
    targets = addable & (terms.frequency > (documents > constants.SMALL_CORPUS))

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
    found = associate(
        term_doc_vectors(terms.texts),
        sum_to_one(titles),
        sum_to_one(abstracts),
        limits.astype(int),
        preference,
        least_lift=constants.LEAST_LIFT,
        profile_size=constants.PROFILE_SIZE,
    )
    frequency = terms.frequency * (addable & (terms.frequency >= constants.LEAST_SIMILAR_FREQUENCY))
    comparable = (frequency > 0) & np.isin(
        np.arange(len(frequency)), largest(frequency, constants.MOST_COMPARED)
    )
    scores = {
        "tesa_association": found.titles,
        "tesa_similarity": nearest(
            found.profiles, comparable, constants.MOST_SIMILAR, constants.LEAST_SIMILARITY
        ),
        "cooccurrence": found.abstracts,
    }
    return Learned(scores, found.titles.diagonal() + found.abstracts.diagonal())
