"""What typed words earn on top of their own score: for standing side by side, and for being the topic."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tesa.expander.choosing import constants
from tesa.expander.choosing.boosts import idf, names_several_words
from tesa.expander.choosing.choice import Choice
from tesa.expander.options import Options
from tesa.expander.reading.query_words import Word
from tesa.expander.reading.reader import Reading
from tesa.expander.related.encoded import EncodedQuery
from tesa.expander.related.ranking import RelatedTerms
from tesa.expander.tuning import Tuning
from tesa.frozen.frozen import Frozen

_LEAST_BOOST = 0.08  # less is not worth a clause


class TypedWeights(NamedTuple):
    pairs: list[tuple[str, float]]
    """Runs of typed words, each with its boost as a phrase."""
    together: float
    """The boost for having all the words, anywhere."""
    emphasis: list[tuple[str, float]]
    """Typed words, each with the boost that it gets on top of its 1."""


def typed_weights(
    related: RelatedTerms, choices: list[Choice], options: Options, tuning: Tuning
) -> TypedWeights:
    reading, weight = related.topic.reading, tuning.phrase_weight
    # A term that names several words outscores them apart, but never as the phrase that was typed.
    spans = [each.span for each in choices if each.span and names_several_words(reading, each)]
    named = {reading.query[start:end]: round(constants.NAMED_WORDS - 1, 2) for start, end in spans}
    if reading.frozen.has_only_names or len(reading.words) < 2:
        return TypedWeights(list(named.items()), 0, [])
    pairs = {text: round(weight * share, 2) for text, share in _pairs(reading).items()} | named
    is_short = len(reading.words) < constants.LONG_QUERY
    is_emphasised = related.encoded or len(reading.words) >= constants.LEAST_EMPHASISED
    emphasis = _emphasis(reading, related.encoded, spans) if is_emphasised else []
    return TypedWeights(
        [(text, boost) for text, boost in pairs.items() if boost >= _LEAST_BOOST],
        weight if is_short and options.operator == "or" else 0,
        _over_function_words(reading, emphasis) if options.reweight else [],
    )


def _over_function_words(reading: Reading, emphasis: list[tuple[str, float]]) -> list[tuple[str, float]]:
    """Where function words have many forms, each is rare, and an index that keeps them scores them high."""
    words = [reading.query[word.start : word.end] for word in reading.words if not word.is_filler]
    if not reading.frozen.language.has_forms or len(words) >= len(reading.query.split()):
        return emphasis
    boosts = dict(emphasis)
    raised = words[: constants.MOST_INFLECTED]
    boosts |= {word: round(boosts.get(word, 0) + constants.OVER_FUNCTION_WORDS, 2) for word in raised}
    return list(boosts.items())


def _pairs(reading: Reading) -> dict[str, float]:
    """Each pair of neighbouring words, with its rarity in 0..1. In a long query, only the graph's phrases."""
    frozen = reading.frozen
    if len(reading.words) >= constants.LONG_QUERY:
        runs = [(each.start, each.end, each.words) for each in reading.concepts if each.is_phrase]
    else:
        runs = []
        for text in reading.texts:
            chunks = [chunk.span() for chunk in text.chunks(reading.query) if frozen.language.stems(chunk[0])]
            for (start, _), (_, end) in pairwise(chunks):
                runs.append((start, end, [word for word in reading.words if start <= word.start < end]))
    held = (
        word
        for word in reading.words
        if word.node >= 0 and frozen.stem_hits[word.node] and not word.correction
    )
    rarest = max((idf(frozen, word.node) for word in held), default=1)
    return {
        reading.query[start:end]: min(max(idf(frozen, word.node) for word in words) / rarest, 1)
        ** constants.PAIR_POWER
        for start, end, words in runs
        if words
    }


def _emphasis(
    reading: Reading, encoded: EncodedQuery | None, named: list[tuple[int, int]]
) -> list[tuple[str, float]]:
    """A second score for each word, highest for those that name the topic.

    Only a word's best field counts, so two words outrank one word in two fields. Words within a `named`
    span get none, as each of them misleads.
    """
    words = list(reading.words)
    worth = np.array([_worth(reading.frozen, word) for word in words])
    if encoded:
        nodes = np.array([word.node for word in words])
        presence = np.array(list(map(encoded.presence, nodes.tolist()))) + constants.ABSENT_WORD
        worth *= encoded.fit(nodes) * presence**constants.PRESENCE_POWER
    mean = constants.EMPHASIS[len(words) >= constants.LONG_QUERY]
    boosts = (mean * worth / worth.mean()).clip(max=constants.MOST_EMPHASIS).round(2)
    boosts *= [not any(start <= word.start < end for start, end in named) for word in words]
    texts = (reading.query[word.start : word.end] for word in words)
    return [
        (text, boost) for text, boost in zip(texts, boosts.tolist(), strict=True) if boost >= _LEAST_BOOST
    ]


def _worth(frozen: Frozen, word: Word) -> float:
    """A word's IDF times its burstiness: a rare word that documents come back to is their subject."""
    if word.node < 0 or not frozen.frequency[word.node]:
        burstiness, rarity = frozen.mean_burstiness, frozen.unseen_idf
    else:
        burstiness, rarity = frozen.burstiness.item(word.node), frozen.idf(word.node)
    return float(max(burstiness, 0.01) * max(rarity, 0.1))
