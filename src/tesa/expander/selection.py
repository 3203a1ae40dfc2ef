"""From votes to the related terms that are added, and to the weights of the typed words."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

import numpy as np

from tesa.expander import constants
from tesa.expander.candidates import Candidates
from tesa.expander.choice import Choice, choice_of, identities
from tesa.expander.evidence.edges import Links
from tesa.expander.filters import Filters
from tesa.expander.query_model import QueryModel
from tesa.expander.scoring import score as scored
from tesa.graph.frozen import RELATED, SYNONYM


class Related(NamedTuple):
    choices: list[Choice]
    reinforced: dict[str, float]
    """For a typed word's stem, what the votes add to its weight."""


def related(
    model: QueryModel,
    filters: Filters,
    taken: set[str],
    links: Links,
    found: Candidates,
    size: int,
    weight: float,
) -> Related:
    """The `size` best terms. With the votes for the typed words, they have `weight` for each typed word."""
    frozen = model.frozen
    scores, taken = scored(found.features), set(taken)
    best = (-scores).argsort(kind="stable")[: 4 * size + 2 * len(model.stems)]
    nodes = found.nodes[best]
    columns = (nodes, scores[best] ** constants.FLATTENING, frozen.exact_only[nodes], best)
    reasons = _Reasons(model, links)

    own: dict[str, float] = {}
    refinements = 0
    chosen: list[tuple[float, int, _Reason, int]] = []
    for node, score, exact_only, place in zip(*(column.tolist() for column in columns), strict=True):
        if len(chosen) == size or score <= 0:
            break
        stem = frozen.stems[node]
        stems = stem.split()
        if not exact_only and not model.stems.isdisjoint(stems):
            if model.stems.issuperset(stems):
                for word in stems:
                    own.setdefault(word, constants.OWN_WEIGHT * score / len(stems))
                continue
            refinements += 1
            if refinements > max(size * constants.REFINING_SHARE, 1):
                continue
        reason = reasons.reason(node)
        if reason.relation == SYNONYM or reason.relation not in filters.relations:
            continue
        if filters.allows(node) and taken.isdisjoint(identities(frozen, node)):
            taken.add(identities(frozen, node)[-1])
            if "live" in found.features and (share := float(found.features["live"][place])):
                reason.sources["live"] = max(round(share, 4), 1e-4)
            if not reason.sources:
                reason.sources["latent"] = round(min(float(found.features["cosine"][place]), 1), 4)
            chosen.append((score, node, reason, max(len(stems), 1)))

    words = sum(len(model.concepts[n].words) for n in {seed.concept for seed in model.seeds})
    scale = weight * words / max(sum(item[0] for item in chosen) + sum(own.values()), 1e-12)
    choices = [
        choice_of(frozen, node, min(score * scale, constants.MOST_WEIGHT), *reason, 1 / length)
        for score, node, reason, length in chosen
    ]
    return Related(
        choices, {stem: min(score * scale, constants.MOST_REINFORCEMENT) for stem, score in own.items()}
    )


class _Reason(NamedTuple):
    relation: int
    names: tuple[str, ...]
    sources: dict[str, float]


class _Reasons:
    """Tells why a term was chosen: its strongest edge, and every concept that voted for it."""

    def __init__(self, model: QueryModel, links: Links) -> None:
        self._model = model
        order = np.lexsort((-links.values, links.targets))
        self._targets = links.targets[order].tolist()
        self._seeds, self._edges = links.seeds[order].tolist(), links.edges[order].tolist()

    def reason(self, node: int) -> _Reason:
        model, frozen = self._model, self._model.frozen
        first, last = bisect_left(self._targets, node), bisect_right(self._targets, node)
        if first == last:
            return _Reason(RELATED, (model.names[model.nearest_concept(node)],), {})
        edge, seed = self._edges[first], model.seeds[self._seeds[first]]
        direct = seed.node == model.concepts[seed.concept].node
        names = [model.names[model.seeds[n].concept] for n in self._seeds[first:last]]
        return _Reason(
            frozen.relations.item(edge) if direct else RELATED,
            tuple(dict.fromkeys(names) if last - first > 1 else names),
            frozen.edge_sources(frozen.scores[edge].tolist()),
        )
