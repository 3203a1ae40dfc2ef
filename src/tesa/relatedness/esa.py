"""Explicit semantic analysis: texts are related when the same documents match them."""

from scipy import sparse

from tesa.index.protocol import DocVectors
from tesa.relatedness.base import DocVectorMeasure


class Esa(DocVectorMeasure):
    """The cosine of two doc vectors."""

    name = "esa"

    def _project(self, found: DocVectors) -> sparse.csr_array:
        return found.scores
