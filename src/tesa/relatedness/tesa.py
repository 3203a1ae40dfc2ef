"""Title-vector ESA: texts are related when the documents that match them have similar titles."""

import numpy as np
from scipy import sparse

from tesa.index.protocol import DocVectors
from tesa.index.scoring import with_values
from tesa.relatedness.base import DocVectorMeasure

_MIN_TITLES = 3  # as in the tESA paper, a word in fewer titles is left out


class Tesa(DocVectorMeasure):
    """The cosine of C · doc vector, where C[j, i] = ln(N / title df(j)) if word j is in title i."""

    name = "tesa"

    def _project(self, found: DocVectors) -> sparse.csr_array:
        counts, words = self._index.title_vectors(found.documents)
        frequencies = self._frequencies(words, "title")
        weights = np.where(frequencies >= _MIN_TITLES, np.log(len(self._index) / frequencies.clip(min=1)), 0)
        return found.scores @ with_values(counts, weights[counts.indices])
