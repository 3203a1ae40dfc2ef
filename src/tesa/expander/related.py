"""From votes to the related terms that are added, and to the weights of the typed words."""

from collections import defaultdict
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
    best = np.argsort(-votes.scores, kind="stable")[: 4 * size + 2 * len(context.stems)]
    voters: dict[int, list[int]] = defaultdict(list)
    order = np.argsort(-ballots.votes, kind="stable")
    for ballot, target in zip(order.tolist(), ballots.targets[order].tolist(), strict=True):
        voters[target].append(ballot)
    seeds = [context.seeds[n] for n in ballots.seeds.tolist()]

    own: dict[str, float] = {}
    refinements = 0
    chosen: list[tuple[float, int, int, list[int], dict[str, float], list[str]]] = []
    for node, score, cosine, live in zip(*(column[best].tolist() for column in votes), strict=True):
        if len(chosen) == size or score <= 0:
            break
        score **= _FLATTENING
        stems = frozen.stems[node].split()
        if context.stems.issuperset(stems) and not frozen.fragile[node]:
            for stem in stems:
                own.setdefault(stem, _OWN_WEIGHT * score / len(stems))
            continue
        if not context.stems.isdisjoint(stems) and not frozen.fragile[node]:
            refinements += 1
            if refinements > max(size * _REFINING_SHARE, 1):
                continue
        relation, sources = RELATED, {}
        if cast := voters[node]:
            edge, seed = ballots.edges[cast[0]], seeds[cast[0]]
            sources = frozen.edge_sources(frozen.scores[edge].tolist())
            if seed.node == context.concepts[seed.concept].node:
                relation = int(frozen.relations[edge])
        if relation == SYNONYM or relation not in gate.relations or not gate.admits(node):
            continue
        if live:
            sources["live"] = max(round(live, 4), 1e-4)
        concepts = [seeds[ballot].concept for ballot in cast] or [context.nearest_concept(node)]
        chosen.append(
            (score, node, relation, concepts, sources or {"latent": round(min(cosine, 1), 4)}, stems)
        )

    words = sum(len(context.concepts[n].words) for n in {seed.concept for seed in context.seeds})
    scale = weight * words / max(sum(item[0] for item in chosen) + sum(own.values()), 1e-12)
    choices = [
        gate.choice(
            node, min(score * scale, _MOST_WEIGHT), relation, concepts, sources, 1 / max(len(stems), 1)
        )
        for score, node, relation, concepts, sources, stems in chosen
    ]
    return Related(choices, {stem: min(score * scale, _MOST_REINFORCEMENT) for stem, score in own.items()})
