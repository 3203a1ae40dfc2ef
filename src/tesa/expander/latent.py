"""The latent space. It proposes no term: it only says how well one fits the rest of a query."""

import math
from collections.abc import Sequence

import numpy as np

from tesa.frozen.frozen import VECTOR_SCALE, Frozen
from tesa.storage import Array

LEAST_COSINE = 0.03  # one unrelated word in a long query must not veto every term
_DOUBT = 0.03  # a term in this times sqrt(the corpus's documents) documents is half believed


def place(frozen: Frozen, nodes: Sequence[int], weights: Sequence[float] | None = None) -> Array:
    """Where some terms lie together, by default weighted by IDF: a vector of length 1, or zeros."""
    weights = [frozen.idf(node) for node in nodes] if weights is None else weights
    total = np.array(weights, np.float32) @ frozen.vectors.take(np.array(nodes, np.intp), axis=0)
    unit: Array = total / max(math.sqrt(total @ total), 1e-9)
    return unit


def cosine(frozen: Frozen, node: int, vector: Array) -> float:
    return float(frozen.vectors[node] @ vector) / VECTOR_SCALE


def belief(frozen: Frozen, frequency: float) -> float:
    """From 0 to 1: how far to believe what was learned of a term that so many documents have."""
    return frequency / (frequency + _DOUBT * math.sqrt(frozen.documents)) if frequency else 0.0
