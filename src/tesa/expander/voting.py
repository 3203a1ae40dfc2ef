"""Scoring related terms for the whole query, from the graph alone."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tesa.expander.context import Context
from tesa.graph.frozen import SCALE, SHARES, VECTOR_SCALE, Frozen
from tesa.storage import Array

_POOL = 4000  # the commonest terms, among which those nearest the whole query are sought
_COUNTED = 30  # each kind of evidence is scaled so that this many of its best terms sum to 1
_UNPLACED_COSINE = 0.5  # for a term that only a thesaurus knows
_OUTSIDE_CATALOG = 0.05
_LINK_VOTE = 0.15  # an edge votes with at least this much of its weight, so thesauri and similarity count
_LATENT_VOTE = 0.3  # of the terms nearest the whole query, against the edges' votes
_LEAST_COSINE = 0.35  # below this, nearness in the latent space is chance
_COMMON_POWER = 0.15  # common terms collect votes from everywhere, so scores are divided by df to this power
_LIVE_SHARE = 0.4


class Votes(NamedTuple):
    nodes: Array
    scores: Array
    cosines: Array
    """Of each node with the whole query."""
    live: Array | None = None
    """Each node's share of the vector from the index, where there is one."""


class Ballots(NamedTuple):
    """One item for each edge that voted."""

    edges: Array
    seeds: Array
    targets: Array
    votes: Array


class Voter:
    def __init__(self, frozen: Frozen) -> None:
        self._frozen = frozen
        self._shares = np.array([(source in SHARES) / (len(SHARES) * SCALE) for source in frozen.sources])
        self._has_catalog = "catalog" in frozen.meta

    @cached_property
    def _pool(self) -> tuple[Array, Array]:
        frozen = self._frozen
        frequency = frozen.frequency * (frozen.addable & ~frozen.exact_only)
        nodes = np.flatnonzero(frequency >= 4)
        if self._has_catalog:
            nodes = nodes[frozen.catalog_frequency[nodes] > 0]
        nodes = nodes[np.argsort(-frequency[nodes], kind="stable")[:_POOL]]
        return nodes, frozen.vectors[nodes].astype(np.float32) / VECTOR_SCALE

    def ballots(self, context: Context) -> Ballots:
        """The seeds' vectors, square-rooted so that terms that several concepts agree on win."""
        frozen, seeds = self._frozen, context.seeds
        runs = [frozen.edges(seed.node) for seed in seeds]
        at = np.concatenate([np.arange(run.start, run.stop) for run in runs])
        owners = np.arange(len(seeds)).repeat([run.stop - run.start for run in runs])
        shares = frozen.scores.take(at, axis=0) @ self._shares
        votes = np.maximum(np.sqrt(shares), frozen.weights[at] * (_LINK_VOTE / SCALE))
        votes *= np.array([seed.weight for seed in seeds])[owners]
        for n, seed in enumerate(seeds):
            if (factors := context.sense_factors(seed.node)) is not None:
                votes[owners == n] *= factors
        return Ballots(at, owners, frozen.targets[at], votes)

    def count(self, context: Context, ballots: Ballots) -> Votes:
        frozen = self._frozen
        seeds = [seed.node for seed in context.seeds]
        own = [math.sqrt(frozen.own_share.item(seed.node) / 2) * seed.weight for seed in context.seeds]
        near, nearness = self._nearest(context.vector)
        named = np.concatenate([ballots.targets, seeds, near])
        nodes = np.sort(named)  # `np.unique` takes twice as long on so few
        nodes = nodes[np.concatenate([[True], nodes[1:] != nodes[:-1]])]
        places = nodes.searchsorted(named)
        voted = len(places) - len(near)
        scores = _scaled(np.bincount(places[:voted], np.concatenate([ballots.votes, own]), len(nodes)))
        scores[places[voted:]] += _LATENT_VOTE * _scaled(nearness**2)

        scores *= (frozen.frequency[nodes] + 1.0) ** -_COMMON_POWER
        return Votes(nodes, *self._in_context(context, nodes, scores))

    def with_feedback(self, context: Context, votes: Votes, nodes: Array, shares: Array) -> Votes:
        """The graph's votes, mixed with the shares of a vector from the index."""
        scores, cosines = self._in_context(context, nodes, shares)
        both, first, places = np.unique(
            np.concatenate([nodes, votes.nodes]), return_index=True, return_inverse=True
        )
        return Votes(
            both,
            np.bincount(places, np.concatenate([scores * _LIVE_SHARE, votes.scores * (1 - _LIVE_SHARE)])),
            np.concatenate([cosines, votes.cosines])[first],
            np.concatenate([shares, np.zeros(len(votes.nodes))])[first],
        )

    def _in_context(self, context: Context, nodes: Array, scores: Array) -> tuple[Array, Array]:
        """The scores times how well each node fits the whole query and the catalogue, and the cosines."""
        frozen = self._frozen
        cosines = frozen.vectors.take(nodes, axis=0).astype(np.float32) @ context.vector / VECTOR_SCALE
        scores = (
            scores
            * frozen.addable[nodes]
            * np.where(cosines == 0, _UNPLACED_COSINE, np.maximum(cosines, 0.01))
        )
        if self._has_catalog:
            scores[frozen.catalog_frequency[nodes] == 0] *= _OUTSIDE_CATALOG
        return _scaled(scores), cosines

    def _nearest(self, vector: Array) -> tuple[Array, Array]:
        nodes, vectors = self._pool
        cosines = np.einsum("ij,j", vectors, vector)  # `@` would wake BLAS's threads, at a net loss
        best = (cosines > _LEAST_COSINE).nonzero()[0]
        if len(best) > _COUNTED:
            best = best[cosines[best].argpartition(-_COUNTED)[-_COUNTED:]]
        return nodes[best], cosines[best]


def _scaled(scores: Array) -> Array:
    scaled: Array = scores / max(np.sort(scores)[-_COUNTED:].sum(), 1e-12)
    return scaled
