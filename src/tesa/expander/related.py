"""From votes to the related terms that are added, and to the weights of the typed words."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from tesa.analysis.engine import stems
from tesa.expander.admitting import Choice, Gate
from tesa.expander.context import Context
from tesa.expander.voting import Ballots, Votes
from tesa.graph.frozen import RELATED, SYNONYM

_MOST_WEIGHT = 0.5


class Related(NamedTuple):
    choices: list[Choice]
    reinforced: Mapping[str, float]
    """For a typed word's stem, what the votes add to its weight."""


def related(
    context: Context,
    gate: Gate,
    ballots: Ballots,
    votes: Votes,
    size: int,
    strength: float,
    live: Mapping[int, float],
) -> Related:
    """Take the `size` best terms. Together with the typed words' own votes they weigh `strength` a word."""
    frozen, tuning = context.frozen, context.tuning
    typed = set(stems(context.query).split())
    voters: dict[int, list[int]] = defaultdict(list)
    best = np.argsort(-votes.scores, kind="stable")[: 4 * size + 2 * len(typed)]
    relevant = np.flatnonzero(np.isin(ballots.targets, votes.nodes[best]))
    relevant = relevant[np.argsort(-ballots.votes[relevant], kind="stable")]
    for ballot, target in zip(relevant.tolist(), ballots.targets[relevant].tolist(), strict=True):
        voters[target].append(ballot)
    seeds = [context.seeds[n] for n in ballots.seeds.tolist()]

    own: dict[str, float] = {}
    chosen: list[tuple[float, Choice, int]] = []
    for node, score, cosine in zip(*(column[best].tolist() for column in votes), strict=True):
        if len(chosen) == size or score <= 0:
            break
        score **= tuning.flatten
        words = frozen.stems[node].split()
        if typed.issuperset(words) and not frozen.fragile[node]:
            for word in words:
                own.setdefault(word, tuning.own * score / len(words))
            continue
        relation, sources = RELATED, {}
        concepts = [seeds[ballot].concept for ballot in voters[node]]
        if concepts:
            edge, seed = ballots.edges[voters[node][0]], seeds[voters[node][0]]
            sources = frozen.edge_sources(frozen.scores[edge].tolist())
            if seed.node == context.concepts[seed.concept].node:
                relation = int(frozen.relations[edge])
        if relation == SYNONYM or relation not in gate.relations or not gate.admits(node):
            continue
        if node in live:
            sources["live"] = round(live[node], 4)
        if not sources:
            sources["latent"] = round(min(cosine, 1), 4)
        chosen.append(
            (
                score,
                gate.choice(node, 0, relation, concepts or [_nearest(context, node)], sources),
                len(words),
            )
        )

    count = sum(len(concept.words) for concept in context.concepts if concept.expandable)
    scale = (
        strength
        * count**tuning.length_power
        / max(sum(item[0] for item in chosen) + sum(own.values()), 1e-12)
    )
    choices = [
        # An engine adds up the IDFs of a phrase's words.
        choice._replace(
            addition=choice.addition._replace(
                weight=round(min(score * scale, _MOST_WEIGHT) / max(length, 1), 4)
            )
        )
        for score, choice, length in chosen
    ]
    return Related(choices, {stem: score * scale for stem, score in own.items()})


def _nearest(context: Context, node: int) -> int:
    vectors = context.frozen.vectors
    cosines = vectors[[seed.node for seed in context.seeds]] @ vectors[node].astype(np.float32)
    return context.seeds[int(cosines.argmax())].concept
