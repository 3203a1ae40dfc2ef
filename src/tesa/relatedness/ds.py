"""The tESA authors' earlier method: texts are related when their best documents use similar words."""

from numbers import Real

import numpy as np
from scipy import sparse

from tesa.errors import OptionError
from tesa.index.protocol import DocVectors, Index
from tesa.index.scoring import unit_rows, with_values
from tesa.relatedness.base import DocVectorMeasure


class Ds(DocVectorMeasure):
    """The cosine of two sums of the best documents' tf-idf vectors, each at length 1 and cut at `cutoff`."""

    name = "ds"

    def __init__(self, index: Index, *, size: int = 200, cutoff: float = 0.02) -> None:
        super().__init__(index, size=size)
        if isinstance(cutoff, bool) or not isinstance(cutoff, Real) or not 0 <= cutoff <= 1:
            raise OptionError("cutoff", f"must be a number between 0 and 1, not {cutoff!r}")
        self._cutoff: float = cutoff

    def _project(self, found: DocVectors) -> sparse.csr_array:
        counts, words = self._index.abstract_vectors(found.documents)
        idf = np.log(len(self._index) / self._frequencies(words, "abstract").clip(min=1))
        documents = unit_rows(with_values(counts, counts.data * idf[counts.indices]))
        documents.data[documents.data < self._cutoff] = 0
        return with_values(found.scores, np.ones(found.scores.nnz)) @ documents
