"""What the corpus says of its terms: tESA's edges, and latent vectors."""

import numpy as np
from scipy import sparse

from tesa.graph.terms import Terms
from tesa.index.scoring import bm25_saturation, with_values
from tesa.relatedness.association import associate, nearest
from tesa.storage import Array

_MOST_ASSOCIATIONS = 50
_EDGE_BUDGET = 1_200_000  # shared evenly among the terms; frequent terms get more on top
_MOST_SIMILAR = 8
_LEAST_SIMILARITY = 0.2
_SIMILAR_FREQUENCY = 8  # rarer terms look alike just because they share a document


def tesa_scores(terms: Terms, addable: Array, min_title_frequency: int) -> dict[str, sparse.csr_array]:
    """Terms × terms, for each of tESA's two sources."""
    documents = terms.texts.shape[0]
    in_titles = addable & (terms.title_frequency >= min_title_frequency)
    idf = in_titles * np.log((documents + 1) / np.maximum(terms.title_frequency, 1))
    titles = with_values(terms.titles, idf.astype(np.float32)[terms.titles.indices]).copy()
    titles.eliminate_zeros()

    lengths = (terms.texts @ np.ones(len(terms.keys), np.int32)).astype(np.float32)
    by_term = terms.texts.T.tocsr()
    saturation = bm25_saturation(by_term.data.astype(np.float32), (lengths / lengths.mean())[by_term.indices])
    limits = (_EDGE_BUDGET / len(terms.keys) + 2 * np.sqrt(terms.frequency)).clip(max=_MOST_ASSOCIATIONS)
    shares, profiles = associate(with_values(by_term, saturation**2), titles, limits.astype(int) + 1)

    comparable = addable & (terms.frequency >= _SIMILAR_FREQUENCY)
    similarity = nearest(profiles, comparable, _MOST_SIMILAR, _LEAST_SIMILARITY)
    return {"tesa_association": shares, "tesa_similarity": similarity}
