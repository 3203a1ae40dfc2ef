"""The terms that some evidence names, and their features."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from tesa.expander.evidence.base import Evidence, Source
from tesa.expander.evidence.edges import Edges
from tesa.expander.evidence.latent import Latent
from tesa.expander.query_model import QueryModel
from tesa.graph.frozen import VECTOR_SCALE, Frozen
from tesa.storage import Array

EVIDENCE: Mapping[str, Callable[[Frozen], Source]] = {"edges": Edges, "latent": Latent}


class Candidates(NamedTuple):
    nodes: Array
    features: dict[str, Array]


def candidates(model: QueryModel, evidence: Mapping[str, Evidence]) -> Candidates:
    frozen = model.frozen
    nodes = np.unique(np.concatenate([found.nodes for found in evidence.values()]))
    features: dict[str, Array] = {
        name: np.bincount(nodes.searchsorted(found.nodes), found.values, len(nodes)).astype(float)
        for name, found in evidence.items()
    }
    features |= {
        "cosine": frozen.vectors.take(nodes, axis=0).astype(np.float32) @ model.vector / VECTOR_SCALE,
        "frequency": frozen.frequency[nodes],
        "addable": frozen.addable[nodes],
        "in_catalog": frozen.catalog_frequency[nodes] >= ("catalog" in frozen.meta),
    }
    return Candidates(nodes, features)
