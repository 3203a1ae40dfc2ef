"""Title-vector ESA: texts are related when the documents that match them have like titles."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from tesa.index.protocol import DocVectors
from tesa.index.scoring import with_values
from tesa.relatedness.base import DocVectorMeasure
from tesa.storage import Array

_MIN_TITLES = 3  # the paper's cut: rarer words are no dimensions


class Tesa(DocVectorMeasure):
    """The cosine of C · doc vector, where C[j, i] = ln(N / title df(j)) if word j is in title i."""

    def _project(self, found: DocVectors) -> sparse.csr_array:
        counts, words = self._index.title_vectors(found.documents)
        return found.scores @ with_values(counts, self._weights(words)[counts.indices])

    def _weights(self, words: Sequence[str]) -> Array:
        known = self._title_frequencies
        if new := [word for word in words if word not in known]:
            hits = self._index.hit_counts([[word] for word in new], "title")
            known.update(zip(new, hits.tolist(), strict=True))
        frequencies = np.array([known[word] for word in words])
        return np.where(frequencies >= _MIN_TITLES, np.log(len(self._index) / frequencies.clip(min=1)), 0)

    @cached_property
    def _title_frequencies(self) -> dict[str, int]:
        """Filled as words are met, so that the index is asked about each only once."""
        return {}
