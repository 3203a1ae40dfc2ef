"""The edges that leave the query's terms: a term's evidence is the mean weight of its edges from them."""

import numpy as np

from tesa.expander.evidence.base import Evidence, Support
from tesa.expander.query_model import QueryModel
from tesa.graph.frozen import RELATED, SCALE, SYNONYM
from tesa.storage import gather


def edge_evidence(model: QueryModel) -> Evidence:
    frozen, seeds = model.frozen, model.seeds
    edges, starts = gather(frozen.starts, np.array([seed.node for seed in seeds], np.intp))
    owners = np.arange(len(seeds)).repeat(np.diff(starts))
    shares = np.array([seed.share * model.importance[seed.concept] / SCALE for seed in seeds])
    targets, values = frozen.targets[edges], frozen.weights[edges] * shares[owners]
    for n, seed in enumerate(seeds):
        if (factors := model.senses.factors(seed.node)) is not None:
            values[starts[n] : starts[n + 1]] *= factors
    # A synonym that is not safe as one is in a wrong sense, and so no safer as a related term.
    is_typed = np.array([not seed.is_synonym for seed in seeds], bool)
    values[(frozen.relations[edges] == SYNONYM) & is_typed[owners]] = 0

    def support(node: int) -> Support:
        places = sorted((targets == node).nonzero()[0].tolist(), key=values.item, reverse=True)
        links = [(seeds[owners.item(at)], edges.item(at)) for at in places if values.item(at)]
        seed, edge = links[0]
        named = (f"“{frozen.labels[s.node]}” ({frozen.weights.item(e) / SCALE:.2f})" for s, e in links)
        return Support(
            f"linked from {', '.join(named)}",
            frozen.edge_sources(frozen.scores[edge].tolist()),
            tuple(dict.fromkeys(each.concept for each, _ in links)),
            frozen.relations.item(edge) if seed.node == model.concepts[seed.concept].node else RELATED,
        )

    return Evidence(targets, values, support)
