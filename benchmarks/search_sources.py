"""A built graph less one of its sources of evidence, or less all its edges.

Only edges and vectors change. What a source did for the nodes while the graph was built stays: the phrases
that it listed, and the WordNet senses that the vectors ruled out.
"""

import numpy as np

from tesa.frozen.definitions import definition_arrays
from tesa.frozen.edge_weights import merge
from tesa.frozen.freeze import fixed
from tesa.frozen.frozen import RELATED, SCALE, Frozen
from tesa.graph.graph import Graph, frozen_of
from tesa.storage import named, offsets_of

LATENT = "latent vectors"
UNTYPED = ("tesa_association", "tesa_similarity", "cooccurrence")
DEFINITIONS = "definitions"
SOURCES = ("wordnet", "acronym", *UNTYPED, DEFINITIONS, LATENT)


def without_source(graph: Graph, source: str) -> Graph:
    frozen = frozen_of(graph)
    if source == LATENT:
        return Graph(Frozen(frozen.meta, {**frozen.arrays, "vectors": np.zeros_like(frozen.vectors)}))
    if source == DEFINITIONS:
        return Graph(Frozen(frozen.meta, {**frozen.arrays, **named(DEFINITIONS, definition_arrays((), {}))}))
    if source not in frozen.sources:
        return graph
    scores = frozen.scores.copy()
    scores[:, frozen.column(source)] = 0
    weights = fixed(merge(frozen.sources, scores / SCALE))
    typed = scores[:, [name not in UNTYPED for name in frozen.sources]].any(axis=1)
    origins = np.repeat(np.arange(len(graph)), np.diff(frozen.starts))
    order = np.lexsort((frozen.targets, SCALE - weights, origins))
    order = order[weights[order] > 0]
    edges = {
        "edge_starts": offsets_of(np.bincount(origins[order], minlength=len(graph))),
        "edge_targets": frozen.targets[order],
        "edge_weights": weights[order],
        "edge_relations": np.where(typed, frozen.relations, RELATED)[order],
        "edge_scores": scores[order],
        "edge_senses": np.where(typed, frozen.edge_senses, -1)[order],
    }
    return Graph(Frozen(frozen.meta, {**frozen.arrays, **edges}))


def without_edges(graph: Graph) -> Graph:
    """The terms, with their definitions and latent vectors."""
    frozen = frozen_of(graph)
    edges = {name: array[:0] for name, array in frozen.arrays.items() if name.startswith("edge_")}
    edges["edge_starts"] = np.zeros_like(frozen.starts)
    return Graph(Frozen(frozen.meta, {**frozen.arrays, **edges}))
