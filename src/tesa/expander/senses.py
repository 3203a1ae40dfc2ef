"""Letting the rest of a query choose among a term's senses."""

import math
from collections import defaultdict

import numpy as np

from tesa.expander import constants
from tesa.graph.frozen import VECTOR_SCALE, Frozen
from tesa.storage import Array


def sense_weights(frozen: Frozen, node: int) -> dict[int, int]:
    """A node's senses, each with the weight of its strongest edge."""
    edges = frozen.edges(node)
    # Edges come strongest first, so read backwards each sense is left with its best weight.
    weights = dict(
        zip(frozen.edge_senses[edges].tolist()[::-1], frozen.weights[edges].tolist()[::-1], strict=True)
    )
    weights.pop(-1, None)
    return weights


def sense_factors(frozen: Frozen, node: int, priors: dict[int, int], rest: Array, named: set[int]) -> Array:
    """For each edge, what its weight is multiplied by. A source's best sense takes its top weight.

    `rest` is the place of the other concepts in the latent space, and `named` are their nodes.
    """
    nearness = {
        sense: near for sense in priors if (near := _nearness(frozen, sense, node, rest, named)) is not None
    }
    rivals = defaultdict(list)
    for sense in nearness:
        rivals[frozen.senses[sense].rpartition("(")[2].partition(":")[0]].append(sense)
    factors = {}
    for senses in rivals.values():
        evidence = {sense: math.exp(nearness[sense] / constants.TEMPERATURE) for sense in senses}
        scale = max(priors[sense] for sense in senses) / max(
            priors[sense] * evidence[sense] for sense in senses
        )
        for sense in senses:
            factors[sense] = (
                evidence[sense] * scale * (nearness[sense] > max(nearness.values()) - constants.OTHER_MEANING)
            )
    return np.array([factors.get(sense, 1.0) for sense in frozen.edge_senses[frozen.edges(node)].tolist()])


def _nearness(frozen: Frozen, sense: int, node: int, rest: Array, named: set[int]) -> float | None:
    """The mean cosine of the sense's three nearest cues; None where it has no cue."""
    cues = frozen.cues[frozen.cue_starts[sense] : frozen.cue_starts[sense + 1]].tolist()
    if not (cues := [cue for cue in cues if cue != node]):
        return None
    best: list[float] = sorted((frozen.vectors[cues] @ rest).tolist())[-3:]
    return sum(best) / (VECTOR_SCALE * len(best)) + constants.NAMED_CUE * (not named.isdisjoint(cues))
