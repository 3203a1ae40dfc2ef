"""Terms that may match in a concept's place: synonyms, what a paraphrase describes, and what rules say."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tesa.expander.reading.concepts import Mention
from tesa.expander.synonyms import constants
from tesa.expander.synonyms.paraphrases import Paraphrase
from tesa.expander.synonyms.word_senses import WordSenses
from tesa.frozen.edge_weights import COMPOUND, NARROWER_WEIGHT
from tesa.frozen.frozen import NARROWER, RULES, SCALE, SYNONYM, TOPIC, VOCABULARY, Frozen


class Synonym(NamedTuple):
    node: int
    strength: float
    """In (0, 1]: how surely it means the same here."""
    relation: int
    replaces: Sequence[Mention]
    """A run of concepts, or a part of one."""
    concept: int
    """The number of the first."""
    sources: dict[str, float]
    reason: str

    @property
    def is_sure(self) -> bool:
        return self.relation == SYNONYM and self.strength >= constants.LEAST_SYNONYM

    @property
    def is_general(self) -> bool:
        return _is_general(self.sources)

    @property
    def is_everyday(self) -> bool:
        return _is_everyday(self.sources)


def _is_everyday(sources: dict[str, float]) -> bool:
    """Whether the vocabulary vouches for a link, and nothing more specific does."""
    return sources.keys() - constants.GENERAL_SOURCES == {VOCABULARY}


def _is_general(sources: dict[str, float]) -> bool:
    """Whether only a general dictionary and statistics vouch for a link, and nothing of the user's own."""
    return bool(sources) and constants.GENERAL_SOURCES.issuperset(sources)


def linked(
    frozen: Frozen, concept: int, mention: Mention, senses: WordSenses, widest: int, *, is_read_alone: bool
) -> Iterator[Synonym]:
    """A term's sure synonyms, its narrower terms if that relation is `widest`, and all that a rule links.

    Without `is_read_alone`, as for a word inside a phrase, a general dictionary's links are not followed.
    """
    edges, rules = frozen.edges(mention.node), frozen.column(RULES)
    relations = senses.relations(mention.node)
    wanted = relations <= (widest if frozen.kinds[mention.node] == TOPIC else SYNONYM)
    if is_read_alone and (compound := frozen.column(COMPOUND)) >= 0:  # `Straßenbäume` are `Bäume`
        wanted |= (frozen.scores[edges, compound] > 0) & (frozen.relations[edges] == NARROWER)
    if rules >= 0:
        wanted |= frozen.scores[edges, rules] > 0
    if not (places := wanted.nonzero()[0].tolist()):
        return
    name, confidence = frozen.labels[mention.node], mention.confidence
    for at in places:
        edge = edges.start + at
        target, relation = frozen.targets.item(edge), relations.item(at)
        weight, scores = frozen.weights.item(edge) / SCALE, frozen.scores[edge].tolist()
        if rules >= 0 and scores[rules]:
            reason = f"a rule links it to “{name}”"
            yield Synonym(target, weight, relation, [mention], concept, frozen.edge_sources(scores), reason)
            continue
        factor = senses.factor(mention.node, at)
        if (strength := min(weight * factor, 1) * confidence) < constants.LEAST_SYNONYM:
            continue
        sources = frozen.edge_sources(scores)
        if _is_general(sources) and not (is_read_alone and senses.allows(mention.node, target)):
            continue
        is_well_known = frozen.ambiguous[target] and frozen.frequency[target] > constants.WELL_KNOWN
        if is_well_known and relation == SYNONYM and sources.keys() == {"wordnet"}:
            continue  # `world` for `public`
        is_doubted = _is_everyday(sources) and not (is_read_alone or senses.is_replaced(mention.node))
        if is_doubted and not senses.allows(mention.node, target):
            continue  # the `stroke` of `stroke volume`
        link = "a synonym of" if relation == SYNONYM else "narrower than"
        reason = f"{link} “{name}”, by a link of {weight:.2f}"
        if factor != 1:
            reason += f", in a sense that the other words make {'more' if factor > 1 else 'less'} likely"
        if relation == NARROWER:
            strength *= NARROWER_WEIGHT
        yield Synonym(target, strength, relation, [mention], concept, sources, reason)


def described(frozen: Frozen, concept: int, paraphrase: Paraphrase) -> Iterator[Synonym]:
    definitions = frozen.definitions
    confidence = min(mention.confidence for mention in paraphrase.concepts)
    for node, strength, number in paraphrase.terms:
        reason = (
            f"{definitions.sources[number]} defines it as “{definitions.glosses[number]}”, "
            f"which matches the query by {strength:.2f}"
        )
        sources = {"definition": round(strength, 4)}
        strength = confidence * constants.DEFINITION_TRUST * math.sqrt(strength)
        yield Synonym(node, strength, SYNONYM, paraphrase.concepts, concept, sources, reason)
