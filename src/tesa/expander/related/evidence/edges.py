"""The edges that leave the query's terms: a term's evidence is the mean weight of its edges from them."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, repeat

import numpy as np

from tesa.expander.related import constants
from tesa.expander.related.evidence.base import Evidence, Support
from tesa.expander.related.topic import Seed, Topic
from tesa.frozen.edge_weights import UNBACKED
from tesa.frozen.frozen import RELATED, SCALE, SYNONYM, VOCABULARY
from tesa.storage import Array

_NO_NODES, _NO_VALUES = np.zeros(0, np.intp), np.zeros(0)


def edge_evidence(topic: Topic) -> Evidence:
    frozen, seeds = topic.reading.frozen, topic.seeds
    runs = [frozen.edges(seed.node) for seed in seeds]
    starts = [0, *accumulate(run.stop - run.start for run in runs)]
    targets = np.concatenate([_NO_NODES, *(frozen.targets[run] for run in runs)])
    values = np.concatenate([_NO_VALUES, *map(_values, repeat(topic), seeds, runs)])
    names = [frozen.labels[seed.node] for seed in seeds]

    def support(node: int) -> Support:
        places = (targets == node).nonzero()[0].tolist()
        places.sort(key=values.item, reverse=True)
        links, named, concepts = [], [], {}
        for at in filter(values.item, places):
            n = bisect_right(starts, at) - 1
            seed, edge = seeds[n], runs[n].start + at - starts[n]
            links.append((seed, edge))
            named.append(f"“{names[n]}” ({frozen.weights.item(edge) / SCALE:.2f})")
            concepts[seed.concept] = True
        seed, edge = links[0]
        return Support(
            f"linked from {', '.join(named)}",
            frozen.edge_sources(frozen.scores[edge].tolist()),
            tuple(concepts),
            frozen.relations.item(edge)
            if seed.node == topic.reading.concepts[seed.concept].node
            else RELATED,
            seed.node,
        )

    return Evidence(targets, values, support, dict(_listed(topic, runs, starts, values)))


def _listed(topic: Topic, runs: list[slice], starts: list[int], values: Array) -> Iterator[tuple[int, float]]:
    """The vocabulary's links from whole concepts, in the senses that they are read in."""
    frozen, concepts = topic.reading.frozen, topic.reading.concepts
    for seed, run, start in zip(topic.seeds, runs, starts, strict=False):
        if seed.is_synonym or seed.node == concepts[seed.concept].node:
            scores, share = frozen.source_scores(VOCABULARY, run), topic.importance[seed.concept]
            for at in (scores > UNBACKED).nonzero()[0].tolist():
                if values.item(start + at):
                    yield frozen.targets.item(run.start + at), share * scores.item(at)


def _values(topic: Topic, seed: Seed, edges: slice) -> Array:
    frozen = topic.reading.frozen
    values: Array = frozen.weights[edges].astype(float) * (
        seed.share * topic.importance[seed.concept] / SCALE
    )
    if (factors := topic.synonyms.senses.factors(seed.node)) is not None:
        values *= factors
    if frozen.has_only_names:
        is_listed = frozen.source_scores(VOCABULARY, edges) > 0
        values[(frozen.relations[edges] == RELATED) & ~is_listed] *= constants.NAMES_ONLY
    if frozen.clicks:
        values[frozen.only_clicked[edges]] = 0  # they are evidence of another kind
    if not seed.is_synonym:
        # A synonym that is not safe as one is in a wrong sense, and so no safer as a related term.
        values[frozen.relations[edges] == SYNONYM] = 0
    return values
