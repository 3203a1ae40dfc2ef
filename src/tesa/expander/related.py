"""From votes to the related terms that are added, and to the weights of the typed words."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

import numpy as np

from tesa.expander.admitting import Choice, Gate
from tesa.expander.context import Context
from tesa.expander.voting import Ballots, Votes
from tesa.graph.frozen import RELATED, SYNONYM

_MOST_WEIGHT = 0.5
_MOST_REINFORCEMENT = 1.5
_REFINING_SHARE = 0.2  # of the terms may hold a typed word: these reorder the hits, and find no new one
_FLATTENING = 0.6  # weights are scores to this power: many modest terms drift less than a few strong ones
_OWN_WEIGHT = 0.7  # of a vote for a typed word, against one for a new term


class Related(NamedTuple):
    choices: list[Choice]
    reinforced: dict[str, float]
    """For a typed word's stem, what the votes add to its weight."""


def related(
    context: Context, gate: Gate, ballots: Ballots, votes: Votes, size: int, weight: float
) -> Related:
    """The `size` best terms. With the votes for the typed words, they have `weight` for each typed word."""
    frozen = context.frozen
    best = (-votes.scores).argsort(kind="stable")[: 4 * size + 2 * len(context.stems)]
    nodes = votes.nodes[best]
    columns = (nodes, votes.scores[best] ** _FLATTENING, frozen.exact_only[nodes], best)
    voters = _Voters(context, ballots)

    own: dict[str, float] = {}
    refinements = 0
    chosen: list[tuple[float, int, _Reason, int]] = []
    for node, score, fragile, place in zip(*(column.tolist() for column in columns), strict=True):
        if len(chosen) == size or score <= 0:
            break
        stem = frozen.stems[node]
        stems = stem.split()
        if not fragile and not context.stems.isdisjoint(stems):
            if context.stems.issuperset(stems):
                for word in stems:
                    own.setdefault(word, _OWN_WEIGHT * score / len(stems))
                continue
            refinements += 1
            if refinements > max(size * _REFINING_SHARE, 1):
                continue
        reason = voters.reason(node)
        if reason.relation == SYNONYM or reason.relation not in gate.relations:
            continue
        if gate.admits(node, stem):
            if votes.live is not None and (share := float(votes.live[place])):
                reason.sources["live"] = max(round(share, 4), 1e-4)
            if not reason.sources:
                reason.sources["latent"] = round(min(float(votes.cosines[place]), 1), 4)
            chosen.append((score, node, reason, max(len(stems), 1)))

    words = sum(len(context.concepts[n].words) for n in {seed.concept for seed in context.seeds})
    scale = weight * words / max(sum(item[0] for item in chosen) + sum(own.values()), 1e-12)
    choices = [
        gate.choice(node, min(score * scale, _MOST_WEIGHT), *reason, 1 / length)
        for score, node, reason, length in chosen
    ]
    return Related(choices, {stem: min(score * scale, _MOST_REINFORCEMENT) for stem, score in own.items()})


class _Reason(NamedTuple):
    relation: int
    names: tuple[str, ...]
    sources: dict[str, float]


class _Voters:
    """Tells why a term was chosen: its strongest edge, and every concept that voted for it."""

    def __init__(self, context: Context, ballots: Ballots) -> None:
        self._context = context
        order = np.lexsort((-ballots.votes, ballots.targets))
        self._targets = ballots.targets[order].tolist()
        self._seeds, self._edges = ballots.seeds[order].tolist(), ballots.edges[order].tolist()

    def reason(self, node: int) -> _Reason:
        context, frozen = self._context, self._context.frozen
        first, last = bisect_left(self._targets, node), bisect_right(self._targets, node)
        if first == last:
            return _Reason(RELATED, (context.names[context.nearest_concept(node)],), {})
        edge, seed = self._edges[first], context.seeds[self._seeds[first]]
        direct = seed.node == context.concepts[seed.concept].node
        names = [context.names[context.seeds[n].concept] for n in self._seeds[first:last]]
        return _Reason(
            frozen.relations.item(edge) if direct else RELATED,
            tuple(dict.fromkeys(names) if last - first > 1 else names),
            frozen.edge_sources(frozen.scores[edge].tolist()),
        )
