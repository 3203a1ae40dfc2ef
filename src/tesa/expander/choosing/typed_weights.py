"""How much each typed word and phrase counts in the query."""

from typing import NamedTuple

import numpy as np

from tesa.expander.choosing import constants
from tesa.expander.choosing.choice import Choice
from tesa.expander.positions import ByStart
from tesa.expander.reading.query_words import Word
from tesa.expander.reading.reader import Reading
from tesa.expander.related.encoded import EncodedQuery
from tesa.expander.related.evidence.nearest import DEFINITIONS
from tesa.expander.related.ranking import RelatedTerms
from tesa.expander.tuning import Tuning
from tesa.query.parser import Text


class TypedWeights(NamedTuple):
    words: dict[Word, float]
    phrases: dict[tuple[int, int], float]
    """For having the words of this part of the query side by side."""


def typed_weights(
    reading: Reading, related: RelatedTerms, choices: list[Choice], tuning: Tuning, *, reweight: bool
) -> TypedWeights:
    """Words weigh about 1: more if rare, or if documents dwell on them, and less inside a paraphrase."""
    phrases = {(c.start, c.end): tuning.phrase_weight for c in reading.concepts if c.is_phrase}
    if not (reweight and reading.words):
        return TypedWeights(dict.fromkeys(reading.words, 1.0), phrases)
    worth = {word: _worth(reading, word) for word in reading.words}
    mean = sum(worth.values()) / len(worth)
    low, high = constants.TYPED_WEIGHTS
    words = {word: min(max(each / mean, low), high) for word, each in worth.items()}
    if related.encoded:
        factors = _encoder_factors(related.encoded, list(words), choices, related.topic.concept_count)
        words = {word: weight * factor for (word, weight), factor in zip(words.items(), factors, strict=True)}

    # Where several words name one thing, each alone misleads, as in `water pills`. Other words guard against
    # that, so the discount follows their share of the query.
    named = {
        span: addition.weight
        for addition, _, span, node, _ in reversed(choices)
        if span and node >= 0 and addition.relation == "synonym" and " " in reading.query[slice(*span)]
    }
    if not named:
        return TypedWeights(words, phrases)
    kept, placed = dict.fromkeys(words, 1.0), ByStart((word.start, word) for word in words)
    for (start, end), weight in named.items():
        inside = placed.within(Text(start, end))
        lost = constants.PARAPHRASE_DISCOUNT * weight * len(inside) / len(words)
        kept |= {word: min(kept[word], 1 - lost) for word in inside}
        phrases[start, end] = tuning.phrase_weight + lost
    return TypedWeights({word: weight * kept[word] for word, weight in words.items()}, phrases)


def _encoder_factors(
    encoded: EncodedQuery, words: list[Word], choices: list[Choice], concepts: float
) -> list[float]:
    """More for a word that carries the query's sense. Less for one that the nearest records lack, and for
    all where the query describes an added term."""
    nodes = [word.node for word in words]
    fits = encoded.fit(np.array(nodes)) ** constants.TYPED_FIT_POWER
    presence = np.array(list(map(encoded.presence, nodes)))
    presence = ((presence + constants.ABSENT_WORD) / (1 + constants.ABSENT_WORD)) ** constants.PRESENCE_POWER
    described = max((choice.addition.sources.get(DEFINITIONS, 0) for choice in choices), default=0)
    kept = max(1 - constants.DEFINITION_DISCOUNT * described, constants.LEAST_TYPED_SHARE)
    kept *= concepts**constants.LONG_QUERY_POWER
    factors: list[float] = (kept * presence * fits / fits.mean()).tolist()
    return factors


def _worth(reading: Reading, word: Word) -> float:
    frozen = reading.frozen
    if word.node < 0 or not frozen.frequency[word.node]:
        burstiness, idf = constants.UNSEEN_BURSTINESS, frozen.unseen_idf
    else:
        burstiness, idf = max(frozen.burstiness.item(word.node), 0.01), frozen.idf(word.node)
    return float(burstiness**constants.TYPED_BURSTINESS_POWER * max(idf, 0.1) ** constants.TYPED_IDF_POWER)
