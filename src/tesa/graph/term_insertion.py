"""Adding terms to a graph, with links that a measure finds and weighs."""

from collections.abc import Iterable

import numpy as np

from tesa.errors import OptionError, whole_number
from tesa.frozen.edge_weights import merge
from tesa.frozen.edits import Change, edge_between, with_edges, with_nodes
from tesa.frozen.freeze import Edges, Node, freeze
from tesa.frozen.frozen import RELATED, Frozen
from tesa.relatedness.base import Measure
from tesa.storage import largest

_STARTS = 1_000  # the commonest terms, from which the search sets out; a smaller graph is scored whole
_ROUNDS = 4
_BEAM = 20  # the best terms so far, whose neighbours the next round scores


def empty() -> Frozen:
    none = np.zeros(0, np.int64)
    corpus = {"documents": 0, "summary": "Made from a list of terms."}
    edges = Edges(none, none, none, none, np.zeros((0, 0)), [])
    return freeze({}, edges, {}, (), {"sources": [], "settings": {}, "corpus": corpus})


def with_terms(frozen: Frozen, terms: str | Iterable[str], measure: Measure, limit: int) -> Frozen:
    """The graph with each term linked, both ways, to the `limit` that score best. No old edge changes."""
    limit = whole_number("limit", limit)
    if not isinstance(measure, Measure):
        raise OptionError("measure", f"must be a measure from `tesa.measure`, not {type(measure).__name__}")
    nodes: dict[str, Node] = {}
    for term in [terms] if isinstance(terms, str) else terms:
        if not isinstance(term, str) or not frozen.language.term_key(term):
            raise OptionError("terms", f"each must be a text with a word in it, not {term!r}")
        nodes.setdefault(frozen.language.term_key(term), Node(term.strip()))
    frozen = with_nodes(frozen, {key: node for key, node in nodes.items() if frozen.find(key) < 0})

    added = list(map(frozen.find, nodes))
    changes: dict[tuple[int, int], Change | None] = {}
    for node, scores in _search(frozen, added, measure).items():
        for other in _best(scores, limit):
            weight = float(merge([measure.name], np.array([[scores[other]]]))[0])
            for link in ((node, other), (other, node)):
                if edge_between(frozen, *link) < 0:
                    changes[link] = Change(weight, RELATED, {measure.name: scores[other]})
    return with_edges(frozen, changes)


def _search(frozen: Frozen, added: list[int], measure: Measure) -> dict[int, dict[int, float]]:
    """Each added node's scores with others, by a beam search along the edges. All pairs would take hours."""
    common = largest(frozen.frequency * frozen.addable, _STARTS).tolist()
    found: dict[int, dict[int, float]] = {node: {} for node in added}
    ahead = {
        node: {*common, *added, *map(frozen.find, frozen.language.words(frozen.labels[node]))} - {-1}
        for node in added
    }
    for _ in range(_ROUNDS):
        pairs = [
            (node, other)
            for node in found
            for other in sorted(ahead[node].difference(found[node], [node]))
            if frozen.addable[other]
        ]
        scores = measure.scores((frozen.labels[node], frozen.labels[other]) for node, other in pairs)
        for (node, other), score in zip(pairs, scores.tolist(), strict=True):
            found[node][other] = score
        for node, scored in found.items():
            ahead[node] = {
                n for best in _best(scored, _BEAM) for n in frozen.targets[frozen.edges(best)].tolist()
            }
    return found


def _best(scores: dict[int, float], limit: int) -> list[int]:
    return sorted((node for node, score in scores.items() if score > 0), key=lambda n: -scores[n])[:limit]
