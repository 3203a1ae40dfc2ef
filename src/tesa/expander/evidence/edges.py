"""The edges that leave the query's terms."""

import math
from typing import NamedTuple

import numpy as np

from tesa.expander import constants
from tesa.expander.evidence.base import Evidence
from tesa.expander.query_model import QueryModel
from tesa.graph.frozen import SCALE, SHARES, Frozen
from tesa.storage import Array


class Links(NamedTuple):
    """One item for each edge."""

    edges: Array
    seeds: Array
    targets: Array
    values: Array


class Edges:
    def __init__(self, frozen: Frozen) -> None:
        self._frozen = frozen
        self._shares = np.array([(source in SHARES) / (len(SHARES) * SCALE) for source in frozen.sources])

    def __call__(self, model: QueryModel) -> Evidence:
        links, seeds = self.links(model), model.seeds
        own = [math.sqrt(self._frozen.own_share.item(seed.node) / 2) * seed.weight for seed in seeds]
        return Evidence(
            np.concatenate([links.targets, [seed.node for seed in seeds]]),
            np.concatenate([links.values, own]),
        )

    def links(self, model: QueryModel) -> Links:
        """The seeds' vectors, square-rooted so that terms that several concepts agree on win."""
        frozen, seeds = self._frozen, model.seeds
        runs = [frozen.edges(seed.node) for seed in seeds]
        at = np.concatenate([np.arange(run.start, run.stop) for run in runs])
        owners = np.arange(len(seeds)).repeat([run.stop - run.start for run in runs])
        shares = frozen.scores.take(at, axis=0) @ self._shares
        values = np.maximum(np.sqrt(shares), frozen.weights[at] * (constants.LINK_VOTE / SCALE))
        values *= np.array([seed.weight for seed in seeds])[owners]
        for n, seed in enumerate(seeds):
            if (factors := model.sense_factors(seed.node)) is not None:
                values[owners == n] *= factors
        return Links(at, owners, frozen.targets[at], values)
