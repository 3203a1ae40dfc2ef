"""What a query is about: the nodes that speak for it, and the sense that each concept has in it."""

import math
from typing import NamedTuple

import numpy as np

from tesa.expander.reading import Mention
from tesa.expander.tuning import Tuning
from tesa.graph.frozen import SCALE, SYNONYM, VECTOR_SCALE, Frozen
from tesa.storage import Array

_SENSE_TEMPERATURE = 0.07  # a sense whose cues are this much nearer the other words is e times likelier
_BORROW_BELOW = 30  # a term in fewer documents learns from its synonym too


class Seed(NamedTuple):
    """A node whose edges vote for a concept."""

    node: int
    weight: float
    concept: int


class Context:
    def __init__(self, frozen: Frozen, concepts: list[Mention], tuning: Tuning) -> None:
        self._frozen, self._tuning = frozen, tuning
        self.concepts = concepts
        self._weights: dict[int, Array] = {}
        self.seeds = [seed for n, concept in enumerate(concepts) for seed in self._own_seeds(n, concept)]
        self.seeds += [
            seed for n, concept in enumerate(concepts) for seed in self._borrowed_seeds(n, concept)
        ]

    def vector(self, without: int = -1) -> Array:
        """The query's place in the latent space, at length 1, or zeros."""
        seeds = [seed for seed in self.seeds if seed.concept != without]
        weights = np.array([seed.weight for seed in seeds], np.float32)
        total = weights @ self._frozen.vectors[[seed.node for seed in seeds]]
        unit: Array = total / max(math.sqrt(total @ total), 1e-9)
        return unit

    def rarity(self, node: int) -> float:
        return math.log((self._frozen.documents + 2) / (int(self._frozen.frequency[node]) + 1))

    def edge_weights(self, concept: int) -> Array:
        """The weights of a concept's edges, with those of unlikely senses turned down."""
        if concept not in self._weights:
            frozen = self._frozen
            edges = frozen.edges(self.concepts[concept].node)
            weights = frozen.weights[edges] / SCALE
            senses = frozen.edge_senses[edges]
            distinct = sorted(set(senses.tolist()) - {-1})
            if len(distinct) > 1 and len(self.concepts) > 1:
                nearness = np.array([self._nearness(sense, concept) for sense in distinct])
                prior = np.array([weights[senses == sense].max() for sense in distinct])
                belief = prior * np.exp((nearness - nearness.max()) / _SENSE_TEMPERATURE)
                for sense, factor in zip(distinct, belief / belief.max() * prior.max() / prior, strict=True):
                    weights[senses == sense] *= min(factor, 2)
            self._weights[concept] = weights.clip(max=1)
        return self._weights[concept]

    def _nearness(self, sense: int, concept: int) -> float:
        frozen = self._frozen
        cues = frozen.cues[frozen.cue_starts[sense] : frozen.cue_starts[sense + 1]]
        cues = cues[cues != self.concepts[concept].node]
        if not len(cues):
            return 0.0
        cosines = frozen.vectors[cues] @ self.vector(without=concept) / VECTOR_SCALE
        named = {other.node for other in self.concepts}.intersection(cues.tolist())
        return float(np.sort(cosines)[-3:].mean()) + 0.3 * bool(named)

    def _own_seeds(self, n: int, concept: Mention) -> list[Seed]:
        """A phrase speaks for itself as far as the corpus knows it, and its words for the rest."""
        frozen = self._frozen
        if concept.is_filler:
            return []
        words = [word.node for word in concept.words if word.node >= 0]
        if " " not in concept.key:
            return [Seed(concept.node, self._importance(concept.node), n)] if concept.node >= 0 else []
        frequency = int(frozen.frequency[concept.node])
        own = (frequency + 1) / (frequency + 1 + self._tuning.phrase_trust)
        weights = [self._importance(word) for word in words]
        whole = Seed(concept.node, own * max(sum(weights), self._importance(concept.node)), n)
        return [
            whole,
            *(Seed(word, (1 - own) * weight, n) for word, weight in zip(words, weights, strict=True)),
        ]

    def _borrowed_seeds(self, n: int, concept: Mention) -> list[Seed]:
        frozen = self._frozen
        if concept.node < 0 or concept.is_filler or frozen.frequency[concept.node] >= _BORROW_BELOW:
            return []
        edges = frozen.edges(concept.node)
        frequency = frozen.frequency[frozen.targets[edges]]
        gain = frequency / (frequency + frozen.frequency[concept.node] + 1)
        strength = self.edge_weights(n) * (frozen.relations[edges] == SYNONYM) * gain
        if not strength.any():
            return []
        best = int(strength.argmax())
        return [Seed(int(frozen.targets[edges][best]), strength[best] * self._importance(concept.node), n)]

    def _importance(self, node: int) -> float:
        return self.rarity(node) * float(self._frozen.focus[node]) ** self._tuning.focus_power
