"""What a query is about: the nodes that speak for it, and the sense that each concept has in it."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from tesa.analysis.engine import stems
from tesa.expander import constants
from tesa.expander.concepts import Mention, Word
from tesa.expander.senses import sense_factors, sense_weights
from tesa.expander.tuning import Tuning
from tesa.graph.frozen import SCALE, SYNONYM, Frozen
from tesa.storage import Array


class Seed(NamedTuple):
    """A node whose edges vote for a concept."""

    node: int
    weight: float
    concept: int


class QueryModel:
    """Lives for one query."""

    def __init__(self, frozen: Frozen, query: str, concepts: list[Mention], tuning: Tuning) -> None:
        self.frozen, self.query, self.concepts, self.tuning = frozen, query, concepts, tuning
        self.names = [frozen.labels[c.node] if c.node >= 0 else query[c.start : c.end] for c in concepts]
        self.words = {word: stems(query[word.start : word.end]) for c in concepts for word in c.words}
        read = (frozen.stems[word.node] for word in self.words if word.node >= 0)
        self.stems = {*stems(query).split(), *read}
        self._senses: dict[int, Array | None] = {}
        self._own = [seed for n, concept in enumerate(concepts) for seed in self._own_seeds(n, concept)]
        self.seeds = [shared for seed in self._own for shared in self._with_synonym(seed)]
        self.vector = self._place(self.seeds)

    def rarity(self, node: int) -> float:
        return math.log((self.frozen.documents + 2) / (self.frozen.frequency.item(node) + 1))

    def typed_boosts(self, reinforced: Mapping[str, float]) -> dict[Word, float]:
        """About 1 each: more for a word that documents dwell on or votes favour, less for a filler."""
        frozen = self.frozen
        focus = {
            word: float(
                frozen.burstiness[node]
                if (node := word.node) >= 0 and frozen.frequency[node]
                else constants.UNKNOWN_FOCUS
            )
            ** constants.FOCUS_POWER
            for word in self.words
        }
        mean = sum(focus.values()) / max(len(focus), 1) or 1
        fillers = {c.words[0] for c in self.concepts if c.is_filler}
        repeats = Counter(self.words.values())
        return {
            word: max(focus[word] / mean, 0.1) * (constants.FILLER_WEIGHT if word in fillers else 1)
            + reinforced.get(stem, 0) / repeats[stem]
            for word, stem in self.words.items()
        }

    def nearest_concept(self, node: int) -> int:
        if len(self.concepts) == 1:
            return 0
        vectors = self.frozen.vectors
        cosines = vectors[[seed.node for seed in self.seeds]] @ vectors[node].astype(np.float32)
        return self.seeds[int(cosines.argmax())].concept

    def edge_weights(self, node: int) -> Array:
        """The weights of a node's edges, with the senses that the rest of the query points to on top."""
        weights: Array = self.frozen.weights[self.frozen.edges(node)] / SCALE
        factors = self.sense_factors(node)
        return weights if factors is None else weights * factors

    def sense_factors(self, node: int) -> Array | None:
        """For each of a node's edges, what its weight is multiplied by; None where there is no choice."""
        if node not in self._senses:
            self._senses[node] = self._choose_sense(node)
        return self._senses[node]

    def _choose_sense(self, node: int) -> Array | None:
        others = [seed for seed in self._own if node not in (seed.node, self.concepts[seed.concept].node)]
        if not others or len(priors := sense_weights(self.frozen, node)) < 2:
            return None
        return sense_factors(self.frozen, node, priors, self._place(others), {seed.node for seed in others})

    def _place(self, seeds: list[Seed]) -> Array:
        """Where some seeds lie in the latent space: a vector of length 1, or zeros."""
        weights = np.array([seed.weight for seed in seeds], np.float32)
        total = weights @ self.frozen.vectors[[seed.node for seed in seeds]]
        unit: Array = total / max(math.sqrt(total @ total), 1e-9)
        return unit

    def _own_seeds(self, n: int, concept: Mention) -> list[Seed]:
        """A phrase speaks for itself as far as the corpus knows it, and its words for the rest."""
        if not concept.expandable or concept.node < 0:
            return []
        if not concept.is_phrase:
            return [Seed(concept.node, self._importance(concept.node), n)]
        frequency = int(self.frozen.frequency[concept.node])
        trust = (frequency + 1) / (frequency + 1 + constants.PHRASE_TRUST)
        if concept.parts:
            parts = [seed for part in concept.parts for seed in self._own_seeds(n, part)]
            return [
                Seed(concept.node, trust * self._importance(concept.node), n),
                *parts,
            ]
        words = [Seed(word.node, self._importance(word.node), n) for word in concept.words if word.node >= 0]
        whole = max(sum(seed.weight for seed in words), self._importance(concept.node))
        return [
            Seed(concept.node, trust * whole, n),
            *(s._replace(weight=(1 - trust) * s.weight) for s in words),
        ]

    def _with_synonym(self, seed: Seed) -> list[Seed]:
        """A rare concept shares its say with a synonym that the corpus knows better."""
        frozen, node = self.frozen, seed.node
        if node != self.concepts[seed.concept].node or frozen.frequency[node] >= constants.BORROW_BELOW:
            return [seed]
        edges = frozen.edges(node)
        synonyms = frozen.relations[edges] == SYNONYM
        if not synonyms.any():
            return [seed]
        frequency = frozen.frequency[frozen.targets[edges]]
        strength = self.edge_weights(node) * synonyms * frequency / (frequency + frozen.frequency[node] + 1)
        best = int(strength.argmax())
        share = float(strength[best])
        if share < constants.LEAST_BORROWED:
            return [seed]
        borrowed = Seed(int(frozen.targets[edges][best]), share * self._importance(node), seed.concept)
        return [seed._replace(weight=max(1 - share, 0.1) * seed.weight), borrowed]

    def _importance(self, node: int) -> float:
        return float(self.rarity(node) ** constants.RARITY_POWER)
