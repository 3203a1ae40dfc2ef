"""What a query is about: each concept's share of it, and the terms whose edges speak for each."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tesa.expander.latent import belief, place
from tesa.expander.reading.concepts import Mention
from tesa.expander.reading.reader import Reading
from tesa.expander.related import constants
from tesa.expander.synonyms.finding import Synonyms
from tesa.expander.synonyms.links import Synonym
from tesa.frozen.frozen import RULES, TOPIC, Frozen
from tesa.storage import Array


class Seed(NamedTuple):
    """A term whose edges are evidence for a concept."""

    node: int
    share: float
    """Of the concept. Its seeds have less than 1 together where the corpus knows little of them."""
    concept: int
    is_synonym: bool = False
    """Whether it was not typed."""


class Topic(NamedTuple):
    reading: Reading
    synonyms: Synonyms
    seeds: list[Seed]
    importance: dict[int, float]
    """For each concept that has seeds, its share of the query."""
    places: Array
    """Where each of those concepts lies in the latent space."""
    words: int
    """How many words those concepts have."""

    @property
    def concept_count(self) -> float:
        """The effective number of concepts: one of little importance counts for little."""
        return 1 / (sum(share**2 for share in self.importance.values()) or 1)


def topic_of(reading: Reading, synonyms: Synonyms) -> Topic:
    frozen, seeds = reading.frozen, list(_seeds(reading, synonyms))
    owned = list(zip(synonyms.owners, reading.concepts, strict=True))
    rarity: dict[int, float] = defaultdict(float)
    for owner, concept in owned:
        rarity[owner] += _rarity(frozen, concept)
    known = sorted({seed.concept for seed in seeds}, key=lambda n: (-rarity[n], n))[: constants.MOST_CONCEPTS]
    total = sum(rarity[n] for n in known)
    importance = {n: rarity[n] / total for n in sorted(known)}
    own = ([seed for seed in seeds if seed.concept == n] for n in importance)
    places = [place(frozen, [seed.node for seed in each], [seed.share for seed in each]) for each in own]
    return Topic(
        reading,
        synonyms,
        [seed for seed in seeds if seed.concept in importance],
        importance,
        np.array(places, np.float32).reshape(len(places), frozen.vectors.shape[1]),
        sum(len(concept.words) for owner, concept in owned if owner in importance),
    )


def _seeds(reading: Reading, synonyms: Synonyms) -> Iterator[Seed]:
    """Each concept's seeds: its term and, for the share that is left, its best synonym or its words."""
    frozen, concepts, owners = reading.frozen, reading.concepts, synonyms.owners
    same: dict[int, list[Synonym]] = defaultdict(list)
    for synonym in synonyms.found:
        if synonym.is_sure and synonym.replaces[0] is concepts[synonym.concept]:
            same[synonym.concept].append(synonym)
    for n, concept in enumerate(concepts):
        if owners[n] != n or (concept.node >= 0 and not frozen.expandable[concept.node]):
            continue
        learned = [each for each in same[n] if each.sources.keys() != {RULES}]  # a new rule only adds
        is_paraphrase = n + 1 < len(concepts) and owners[n + 1] == n
        is_replaced = is_paraphrase or synonyms.senses.is_replaced(concept.node)
        own = {} if is_replaced else _own_shares(frozen, concept, has_synonym=bool(learned))
        borrowed = {each.node: each.strength * _trust(frozen, each.node) for each in learned or same[n]}
        if any(borrowed.values()) and (concept.node < 0 or frozen.kinds[concept.node] == TOPIC):
            node = max(borrowed, key=borrowed.__getitem__)
            known = sum(share for each, share in own.items() if frozen.frequency[each] or frozen.hits[each])
            yield Seed(node, (1 - known) * borrowed[node], n, True)
        yield from (Seed(node, share, n) for node, share in own.items() if share)


def _own_shares(frozen: Frozen, mention: Mention, *, has_synonym: bool = False) -> dict[int, float]:
    if not mention.expandable or mention.node < 0:
        return {}
    shares = {mention.node: _trust(frozen, mention.node) * mention.confidence}
    if mention.parts and not has_synonym:
        lacking = max(1 - shares[mention.node], constants.LEAST_PARTS_SHARE)
        shares[mention.node] = min(shares[mention.node], 1 - lacking)
        total = sum(_rarity(frozen, part) for part in mention.parts)
        for part in mention.parts:
            for node, share in _own_shares(frozen, part).items():
                shares[node] = shares.get(node, 0) + lacking * share * _rarity(frozen, part) / total
    return shares


def _rarity(frozen: Frozen, concept: Mention) -> float:
    nodes = [word.node for word in concept.words if word.node >= 0 and concept.expandable]
    return float(sum(frozen.idf(node) ** constants.IDF_POWER for node in nodes) or 1)


def _trust(frozen: Frozen, node: int) -> float:
    """How far a term's edges are believed. Those of a term that no document has were not learned."""
    if frozen.kinds[node] != TOPIC:
        return 0.0
    return belief(frozen, frozen.documents_with(node)) or constants.UNSEEN_TRUST
