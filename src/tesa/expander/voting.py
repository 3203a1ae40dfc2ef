"""Scoring related terms for the whole query, from the graph alone."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from tesa.expander.context import Context
from tesa.graph.frozen import SCALE, SHARES, VECTOR_SCALE, Frozen
from tesa.storage import Array, gather

_POOL = 4000  # the commonest terms, among which those nearest the whole query are sought
_COUNTED = 30  # each kind of evidence is scaled so that this many of its best terms sum to 1
_UNPLACED_COSINE = 0.5  # for a term that only a thesaurus knows
_OUTSIDE_CATALOG = 0.05


class Votes(NamedTuple):
    nodes: Array
    scores: Array
    cosines: Array
    """Of each node with the whole query."""


class Ballots(NamedTuple):
    """One item for each edge that voted."""

    edges: Array
    seeds: Array
    targets: Array
    votes: Array


class Voter:
    def __init__(self, frozen: Frozen) -> None:
        self._frozen = frozen
        self._shares = [column for name in SHARES if (column := frozen.column(name)) >= 0]
        self._has_catalog = "catalog" in frozen.meta

    @cached_property
    def _pool(self) -> tuple[Array, Array]:
        frozen = self._frozen
        frequency = frozen.frequency * (frozen.addable & ~frozen.fragile)
        nodes = np.flatnonzero(frequency >= 4)
        if self._has_catalog:
            nodes = nodes[frozen.catalog_frequency[nodes] > 0]
        nodes = nodes[np.argsort(-frequency[nodes], kind="stable")[:_POOL]]
        return nodes, frozen.vectors[nodes].astype(np.float32) / VECTOR_SCALE

    def ballots(self, context: Context) -> Ballots:
        """The seeds' vectors, square-rooted so that terms that several concepts agree on win."""
        frozen, seeds = self._frozen, context.seeds
        nodes = np.array([seed.node for seed in seeds])
        at, bounds = gather(frozen.starts, nodes)
        shares = frozen.scores[at][:, self._shares].sum(axis=1) * (0.5 / SCALE)
        votes = np.maximum(np.sqrt(shares), frozen.weights[at] * (context.tuning.link_vote / SCALE))
        for n, seed in enumerate(seeds):
            factors = context.sense_factors(seed.node)
            votes[bounds[n] : bounds[n + 1]] *= seed.weight if factors is None else seed.weight * factors
        return Ballots(at, np.repeat(np.arange(len(seeds)), np.diff(bounds)), frozen.targets[at], votes)

    def count(self, context: Context, ballots: Ballots) -> Votes:
        frozen, tuning = self._frozen, context.tuning
        seeds = np.array([seed.node for seed in context.seeds])
        own = np.sqrt(frozen.own_share[seeds] / 2) * [seed.weight for seed in context.seeds]
        near, nearness = self._nearest(context.vector)
        nodes, places = np.unique(np.concatenate([ballots.targets, seeds, near]), return_inverse=True)
        voted = len(places) - len(near)
        scores = _scaled(np.bincount(places[:voted], np.concatenate([ballots.votes, own]), len(nodes)))
        scores[places[voted:]] += tuning.latent * _scaled(nearness**2)

        cosines = frozen.vectors[nodes] @ context.vector / VECTOR_SCALE
        fit = np.where(cosines == 0, _UNPLACED_COSINE, cosines.clip(min=0.01))
        scores *= fit**tuning.context_power * (frozen.frequency[nodes] + 1.0) ** -tuning.common_power
        return self.usable(Votes(nodes, scores, cosines))

    def usable(self, votes: Votes) -> Votes:
        scores = votes.scores * self._frozen.addable[votes.nodes]
        if self._has_catalog:
            scores[self._frozen.catalog_frequency[votes.nodes] == 0] *= _OUTSIDE_CATALOG
        return votes._replace(scores=_scaled(scores))

    def _nearest(self, vector: Array) -> tuple[Array, Array]:
        nodes, vectors = self._pool
        cosines = vectors @ vector
        best = (
            np.argpartition(cosines, -_COUNTED)[-_COUNTED:]
            if len(nodes) > _COUNTED
            else np.arange(len(nodes))
        )
        best = best[cosines[best] > 0.2]
        return nodes[best], cosines[best]


def _scaled(scores: Array) -> Array:
    scaled: Array = scores / max(np.sort(scores)[-_COUNTED:].sum(), 1e-12)
    return scaled
