"""Letting the rest of a query choose among a term's senses."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import pairwise, repeat

import numpy as np

from tesa.expander.latent import cosine, place
from tesa.expander.reading.concepts import Mention
from tesa.expander.synonyms import constants
from tesa.expander.synonyms.ambiguous_names import NameReading, read_name
from tesa.frozen.frozen import PEOPLE, PLACE, SYNONYM, TIME, VECTOR_SCALE, Frozen
from tesa.storage import Array


class WordSenses:
    """Weighs the edges of a query's terms by how well their senses fit its other concepts."""

    def __init__(self, frozen: Frozen, concepts: Sequence[Mention]) -> None:
        self._frozen = frozen
        self._is_alone = sum(not concept.is_filler for concept in concepts) < 2
        self._nodes = {concept.node for concept in concepts if concept.expandable and concept.node >= 0}
        parts = [*concepts, *(part for concept in concepts for part in concept.parts)]
        self._typed = {part.node for part in parts} | {word.node for part in parts for word in part.words}
        self._words = [word for concept in concepts for word in concept.words]
        self._names: dict[int, NameReading | None] = {}
        self._rests: dict[int, Array] = {}
        self._factors: dict[int, Array | None] = {}

    def factor(self, node: int, edge: int) -> float:
        """The multiplier of one edge's weight. `edge` counts from the node's first."""
        return 1.0 if (factors := self.factors(node)) is None else factors.item(edge)

    def factors(self, node: int) -> Array | None:
        """For each of a node's edges, what its weight is multiplied by; None where there is no choice."""
        if node not in self._factors:
            name = self._name(node)
            priors = self._priors(node) if len(self._nodes) > (node in self._nodes) else {}
            if name:
                priors = {} if name.wins else {s: priors[s] for s in priors.keys() - name.senses}
            factors = self._choose(node, priors) if len(priors) > 1 else None
            self._factors[node] = name.factors * (1 if factors is None else factors) if name else factors
        return self._factors[node]

    def relations(self, node: int) -> Array:
        """The relation of each of a node's edges. One in a sense that the query backs becomes a synonym."""
        relations = self._frozen.relations[self._frozen.edges(node)]
        return np.where(name.synonyms, SYNONYM, relations) if (name := self._name(node)) else relations

    def is_replaced(self, node: int) -> bool:
        """Whether it is an ambiguous name in the vocabulary's sense, of which its own edges say nothing."""
        name = self._name(node) if node >= 0 else None
        return bool(name and name.wins)

    def allows(self, node: int, synonym: int) -> bool:
        """Whether a general dictionary's synonym is safe for a word that may have other senses.

        The rest of the query must bear it out, unless the corpus always uses the two alike.
        """
        frozen = self._frozen
        is_alone = self._is_alone and node in self._nodes  # and not a word of a phrase
        if not (is_alone or frozen.frequency[synonym] or frozen.catalog_frequency[synonym]):
            return False  # nothing could bear it out
        if frozen.kinds[synonym] in (PLACE, TIME):
            return False
        if frozen.kinds[node] == frozen.kinds[synonym] == PEOPLE:
            return True  # they narrow a search, so its other words say nothing of them
        is_narrower = frozen.keys[node] in frozen.keys[synonym].split(" ")  # `chewing gum` for `gum`
        if not is_narrower and (is_alone or not frozen.ambiguous[node]):
            return True
        rest = self._rest(node)
        ours, theirs = cosine(frozen, node, rest), cosine(frozen, synonym, rest)
        if is_narrower:
            return theirs >= max(constants.BORNE_OUT_COSINE, ours + constants.BORNE_OUT_MARGIN)
        is_borne_out = theirs >= max(constants.BORNE_OUT_COSINE, ours - constants.BORNE_OUT_MARGIN)
        return is_borne_out or cosine(frozen, synonym, place(frozen, [node])) >= constants.ALIKE_COSINE

    def _name(self, node: int) -> NameReading | None:
        if node not in self._names:
            self._names[node] = read_name(self._frozen, node, self._typed, partial(self._contradicts, node))
        return self._names[node]

    def _contradicts(self, name: int, meaning: int) -> bool:
        """Whether a name is part of a listed term (`pot roast`), or suits the query better than a meaning."""
        frozen, rest = self._frozen, self._rest(name)
        pairs = ((a.key, b.key) for a, b in pairwise(self._words) if name in (a.node, b.node))
        if any(frozen.in_dictionary(space.join(pair)) for pair in pairs for space in (" ", "")):
            return True
        return cosine(frozen, name, rest) > cosine(frozen, meaning, rest) + constants.BORNE_OUT_MARGIN

    def _rest(self, node: int) -> Array:
        """Where the other concepts lie."""
        if node not in self._rests:
            vectors, total = self._vectors
            rest = total - vectors.get(node, 0)
            self._rests[node] = rest / max(math.sqrt(rest @ rest), 1)
        return self._rests[node]

    @cached_property
    def _vectors(self) -> tuple[dict[int, Array], Array]:
        """Each concept's vector times its IDF, and their sum."""
        frozen = self._frozen
        vectors = {node: frozen.vectors[node] * np.float32(frozen.idf(node)) for node in self._nodes}
        return vectors, sum(vectors.values(), np.zeros(frozen.vectors.shape[1], np.float32))

    def _priors(self, node: int) -> dict[int, int]:
        """A node's senses, each with the weight of its strongest edge."""
        frozen, edges = self._frozen, self._frozen.edges(node)
        # Edges come strongest first, so read backwards each sense is left with its best weight.
        senses = frozen.edge_senses[edges].tolist()
        if senses.count(-1) == len(senses):
            return {}
        priors = dict(zip(senses[::-1], frozen.weights[edges].tolist()[::-1], strict=True))
        priors.pop(-1, None)
        return priors

    def _choose(self, node: int, priors: dict[int, int]) -> Array:
        """Each edge's multiplier. Senses compete within a source, and the likeliest takes the top weight."""
        frozen, rest = self._frozen, self._rest(node)
        nearness = {
            sense: near for sense in priors if (near := self._nearness(sense, node, rest)) is not None
        }
        rivals = defaultdict(list)
        for sense in nearness:
            rivals[frozen.senses[sense].rpartition("(")[2].partition(":")[0]].append(sense)
        factors: dict[int, float] = {}
        for senses in rivals.values():
            odds = {sense: math.exp(nearness[sense] / constants.SENSE_TEMPERATURE) for sense in senses}
            scale = max(priors[sense] for sense in senses) / max(priors[s] * odds[s] for s in senses)
            least = max(nearness.values()) - constants.OTHER_MEANING
            factors |= {sense: round(odds[sense] * scale, 4) * (nearness[sense] > least) for sense in senses}
        senses = frozen.edge_senses[frozen.edges(node)].tolist()
        return np.array(list(map(factors.get, senses, repeat(1.0))), float)

    def _nearness(self, sense: int, node: int, rest: Array) -> float | None:
        """The mean cosine of the sense's nearest cues; None where it has no cue."""
        frozen = self._frozen
        if not (cues := [cue for cue in frozen.sense_cues(sense) if cue != node]):
            return None
        best: list[float] = sorted((frozen.vectors.take(cues, axis=0) @ rest).tolist())[
            -constants.NEAREST_CUES :
        ]
        return sum(best) / (VECTOR_SCALE * len(best)) + constants.NAMED_CUE * (
            not self._nodes.isdisjoint(cues)
        )
