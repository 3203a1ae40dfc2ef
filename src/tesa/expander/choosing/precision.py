"""The expected precision of a related term: the share of the records it would bring that are wanted.

It is a logistic regression, which `benchmarks/precision.py` fits on some collections and tests on others.
"""

import math
from typing import NamedTuple

from tesa.expander.choosing import constants
from tesa.expander.related.evidence.base import Support
from tesa.expander.related.ranking import Related, RelatedTerms
from tesa.frozen.frozen import NARROWER, SCALE, SHARES, Frozen

_LEARNED = frozenset({*SHARES, "tesa_similarity"})
_SHORTEST_ROOT, _ROOT_SHARE = 4, 0.7  # letters, and their share of the shorter stem


class Signs(NamedTuple):
    """What is known of one related term."""

    reverse_edge: float
    """How strongly it leads back to the query: `varicella` does to `chickenpox`, and `virus` does not."""
    evidence: float
    fit: float
    rarity: float
    """ln(records / those that have it). It depends on their share, and so suits a catalogue of any size."""
    breadth: float
    """ln(its documents / those of the query's rarest concept): `bacteria` is far broader than `listeria`."""
    shares_root: float
    """1 for `cornea`, where `corneal` was typed."""
    is_phrase: float
    is_narrower: float
    """1 if it is a narrower term of the query's only concept."""


INTERCEPT = -5.1
COEFFICIENTS = Signs(
    reverse_edge=1.05,
    evidence=2.55,
    fit=1.68,
    rarity=0.15,
    breadth=-0.14,
    shares_root=0.63,
    is_phrase=0.47,
    is_narrower=0.58,
)


def precision_of(related: RelatedTerms, term: Related, relation: int) -> float:
    """The model's figure or, if that is more, the figure for a link of the vocabulary."""
    listed = constants.LISTED_PRECISION * related.features.listed.item(term.number)
    return max(expected_precision(signs_of(related, term, relation)), float(listed))


def sureness(frozen: Frozen, support: Support) -> float:
    """In 0..1: low for a link that was learned from a few documents, whose words may meet by chance."""
    if not (support.sources and _LEARNED.issuperset(support.sources)):
        return 1.0
    documents = frozen.documents_with(support.origin)
    return documents**2 / (documents**2 + constants.DOUBTED_DOCUMENTS**2)


def expected_precision(signs: Signs) -> float:
    """
    >>> signs = Signs(0.5, 0.5, fit=0.8, rarity=6, breadth=0, shares_root=0, is_phrase=1, is_narrower=0)
    >>> round(expected_precision(signs), 2)
    0.36
    """
    return 1 / (1 + math.exp(-INTERCEPT - sum(map(float.__mul__, COEFFICIENTS, signs))))


def signs_of(related: RelatedTerms, term: Related, relation: int) -> Signs:
    topic, features = related.topic, related.features
    frozen = topic.reading.frozen
    edges = frozen.edges(term.node)
    targets, back = frozen.targets[edges].tolist(), dict.fromkeys(topic.importance, 0.0)
    known = dict.fromkeys(topic.importance, 0)
    for seed in topic.seeds:
        known[seed.concept] = max(known[seed.concept], frozen.documents_with(seed.node))
        if seed.node in targets:
            weight = frozen.weights.item(edges.start + targets.index(seed.node)) / SCALE
            back[seed.concept] = max(back[seed.concept], weight)
    stems = frozen.stems[term.node].split()
    documents = (frozen.documents_with(term.node) + 1) / features.stem_share.item(
        term.number
    )  # with its stem
    return Signs(
        reverse_edge=sum(topic.importance[concept] * weight for concept, weight in back.items()),
        evidence=min(max(values.item(term.number) for values in features.evidence.values()), 1),
        fit=features.agreement.item(term.number),
        rarity=_rarity(frozen, term.node),
        breadth=math.log(documents / (min(known.values(), default=0) + 1)),
        shares_root=any(_share_root(stem, typed) for stem in stems for typed in topic.reading.stems),
        is_phrase=len(stems) > 1 and not features.is_sibling[term.number],
        is_narrower=relation == NARROWER and len(topic.importance) == 1,
    )


def _rarity(frozen: Frozen, node: int) -> float:
    return math.log((frozen.records + 1) / (frozen.stem_hits.item(node) + 1))


def _share_root(first: str, second: str) -> bool:
    if first[:_SHORTEST_ROOT] != second[:_SHORTEST_ROOT]:
        return False
    length = math.ceil(_ROOT_SHARE * min(len(first), len(second)))
    return first != second and first[:length] == second[:length]
