"""The common terms that lie nearest the whole query in the latent space."""

from functools import cached_property

import numpy as np

from tesa.expander import constants
from tesa.expander.evidence.base import Evidence
from tesa.expander.query_model import QueryModel
from tesa.graph.frozen import VECTOR_SCALE, Frozen
from tesa.storage import Array


class Latent:
    def __init__(self, frozen: Frozen) -> None:
        self._frozen = frozen

    def __call__(self, model: QueryModel) -> Evidence:
        nodes, vectors = self._pool
        cosines = np.einsum("ij,j", vectors, model.vector)  # `@` would wake BLAS's threads, at a net loss
        best = (cosines > constants.LEAST_COSINE).nonzero()[0]
        if len(best) > constants.NEAREST:
            best = best[cosines[best].argpartition(-constants.NEAREST)[-constants.NEAREST :]]
        return Evidence(nodes[best], cosines[best] ** 2)

    @cached_property
    def _pool(self) -> tuple[Array, Array]:
        frozen = self._frozen
        frequency = frozen.frequency * (frozen.addable & ~frozen.exact_only)
        nodes = np.flatnonzero(frequency >= 4)
        if "catalog" in frozen.meta:
            nodes = nodes[frozen.catalog_frequency[nodes] > 0]
        nodes = nodes[np.argsort(-frequency[nodes], kind="stable")[: constants.POOL]]
        return nodes, frozen.vectors[nodes].astype(np.float32) / VECTOR_SCALE
