"""What a query is about: its concepts, the terms that mean the same, and the terms whose edges count."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tesa.analysis.engine import stems
from tesa.expander import constants
from tesa.expander.concepts import Mention
from tesa.expander.latent import place
from tesa.expander.paraphrases import paraphrases
from tesa.expander.prefix import Prefix
from tesa.expander.synonyms import Synonym, described, linked
from tesa.expander.word_senses import WordSenses
from tesa.graph.frozen import RULES, SYNONYM, TOPIC, Frozen


class Seed(NamedTuple):
    """A term whose edges are evidence for a concept."""

    node: int
    share: float
    """Of the concept. Its seeds have less than 1 together where the corpus knows little of them."""
    concept: int
    is_synonym: bool = False
    """Whether it was not typed."""


class QueryModel:
    def __init__(
        self,
        frozen: Frozen,
        query: str,
        stretches: Sequence[Sequence[Mention]],
        prefix: Prefix | None,
        widest: int,
    ) -> None:
        """`stretches` are the concepts of each part of the query between operators.

        `widest` is the widest relation by which a term may match in a concept's place.
        """
        self.frozen, self.query, self.prefix = frozen, query, prefix
        self.concepts = concepts = [concept for stretch in stretches for concept in stretch]
        self.names = [frozen.labels[c.node] if c.node >= 0 else query[c.start : c.end] for c in concepts]
        self.words = {word: stems(query[word.start : word.end]) for c in concepts for word in c.words}
        read = (frozen.stems[word.node] for word in self.words if word.node >= 0)
        self.stems = {*stems(query).split(), *read}
        self.senses = WordSenses(frozen, concepts)

        number = {concept.start: n for n, concept in enumerate(concepts)}
        self.synonyms: list[Synonym] = []
        self._owners = list(range(len(concepts)))  # a paraphrase's concepts count as its first
        for found in (each for stretch in stretches for each in paraphrases(frozen, query, stretch)):
            first = number[found.concepts[0].start]
            self._owners[first : first + len(found.concepts)] = [first] * len(found.concepts)
            self.synonyms += described(frozen, first, found)
        in_paraphrase = {c.start for each in self.synonyms if len(each.replaces) > 1 for c in each.replaces}
        for n, concept in enumerate(concepts):
            for mention in _with_parts(concept):
                is_bound = concept.start in in_paraphrase or (
                    mention is not concept and frozen.ambiguous[mention.node]
                )
                alone = mention.is_phrase or not is_bound
                self.synonyms += linked(frozen, n, mention, self.senses, widest, is_read_alone=alone)
            if concept.node >= 0 and not frozen.expandable[concept.node]:
                links = linked(frozen, n, concept, self.senses, widest, is_read_alone=False)
                self.synonyms += (link for link in links if RULES in link.sources)

        seeds = list(self._seeds())
        rarity: dict[int, float] = defaultdict(float)
        for owner, concept in zip(self._owners, concepts, strict=True):
            rarity[owner] += self._rarity(concept)
        known = sorted({seed.concept for seed in seeds}, key=lambda n: (-rarity[n], n))[
            : constants.MOST_CONCEPTS
        ]
        total = sum(rarity[n] for n in known)
        self.importance = {n: rarity[n] / total for n in sorted(known)}
        """For each concept that has seeds, its share of the query."""
        self.seeds = [seed for seed in seeds if seed.concept in self.importance]
        self.concept_count = 1 / (sum(share**2 for share in self.importance.values()) or 1)
        """Their effective number: a concept of little importance counts for little."""
        self.topic_words = sum(
            len(c.words) for n, c in zip(self._owners, concepts, strict=True) if n in self.importance
        )
        own = ([seed for seed in self.seeds if seed.concept == n] for n in self.importance)
        places = [place(frozen, [seed.node for seed in each], [seed.share for seed in each]) for each in own]
        self.places = np.array(places, np.float32).reshape(len(places), frozen.vectors.shape[1])
        """Where each of those concepts lies in the latent space."""

    def mended(self, start: int, end: int, *, keep_protected: bool = True) -> str:
        """A part of the query with its slips mended, and perhaps without the terms that a rule protects."""
        changes = {(word.start, word.end): word.correction for word in self.words if word.correction}
        for concept in () if keep_protected else self.concepts:
            if concept.node >= 0 and not self.frozen.expandable[concept.node]:
                changes = {
                    at: text for at, text in changes.items() if not concept.start <= at[0] < concept.end
                }
                changes[concept.start, concept.end] = ""
        pieces = []
        for (first, last), text in sorted(changes.items()):
            if start <= first < end:
                pieces += [self.query[start:first], text]
                start = last
        return "".join([*pieces, self.query[start:end]])

    def _rarity(self, concept: Mention) -> float:
        nodes = [word.node for word in concept.words if word.node >= 0 and concept.expandable]
        return float(sum(self.frozen.idf(node) ** constants.IDF_POWER for node in nodes) or 1)

    def _seeds(self) -> Iterator[Seed]:
        """A concept speaks through its term and its synonyms, and through its words for what those lack."""
        same: dict[int, list[Synonym]] = defaultdict(list)
        for synonym in self.synonyms:
            is_whole = synonym.replaces[0] is self.concepts[synonym.concept]
            if is_whole and synonym.relation == SYNONYM and synonym.strength >= constants.LEAST_SYNONYM:
                same[synonym.concept].append(synonym)
        for n, concept in enumerate(self.concepts):
            if self._owners[n] != n or (concept.node >= 0 and not self.frozen.expandable[concept.node]):
                continue
            is_paraphrase = n + 1 < len(self.concepts) and self._owners[n + 1] == n
            own = {} if is_paraphrase else self._own_shares(concept, has_synonym=bool(same[n]))
            lacking = 1 - sum(own.values())
            borrowed = {s.node: s.strength * self._trust(s.node) for s in same[n]}
            if borrowed and (concept.node < 0 or self.frozen.kinds[concept.node] == TOPIC):
                node = max(borrowed, key=borrowed.__getitem__)
                yield from [Seed(node, lacking * borrowed[node], n, True)] * bool(borrowed[node])
            yield from (Seed(node, share, n) for node, share in own.items() if share)

    def _own_shares(self, mention: Mention, *, has_synonym: bool = False) -> dict[int, float]:
        if not mention.expandable or mention.node < 0:
            return {}
        shares = {mention.node: self._trust(mention.node) * mention.confidence}
        if mention.parts and not has_synonym:
            lacking = max(1 - shares[mention.node], constants.LEAST_PARTS_SHARE)
            shares[mention.node] = min(shares[mention.node], 1 - lacking)
            total = sum(map(self._rarity, mention.parts))
            for part in mention.parts:
                for node, share in self._own_shares(part).items():
                    shares[node] = shares.get(node, 0) + lacking * share * self._rarity(part) / total
        return shares

    def _trust(self, node: int) -> float:
        """How far a term's edges are believed. Those of a term that no document has were not learned."""
        frozen = self.frozen
        if frozen.kinds[node] != TOPIC:
            return 0.0
        frequency = max(frozen.frequency.item(node), frozen.catalog_frequency.item(node))
        doubt = constants.DOUBT * math.sqrt(frozen.documents)
        return frequency / (frequency + doubt) if frequency else constants.UNSEEN_TRUST


def _with_parts(mention: Mention) -> Iterator[Mention]:
    if mention.expandable and mention.node >= 0:
        yield mention
        for part in mention.parts:
            yield from _with_parts(part)
