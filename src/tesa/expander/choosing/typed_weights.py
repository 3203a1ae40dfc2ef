"""What typed words earn on top of their own score: for standing side by side, and for being the topic."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tesa.expander.choosing import constants
from tesa.expander.reading.query_words import Word
from tesa.expander.reading.reader import Reading
from tesa.expander.related.encoded import EncodedQuery
from tesa.expander.related.ranking import RelatedTerms
from tesa.expander.tuning import Tuning
from tesa.graph.frozen import Frozen


class TypedWeights(NamedTuple):
    pairs: list[tuple[str, float]]
    """Runs of typed words, each with its boost as a phrase."""
    emphasis: list[tuple[str, float]]
    """Typed words, each with the boost that it gets on top of its 1."""


def typed_weights(related: RelatedTerms, tuning: Tuning, *, reweight: bool) -> TypedWeights:
    reading = related.topic.reading
    pairs = [(text, tuning.phrase_weight) for text in _pairs(reading) if tuning.phrase_weight]
    return TypedWeights(pairs, _emphasis(reading, related.encoded) if reweight else [])


def _pairs(reading: Reading) -> list[str]:
    """Each two neighbours of a short query. In a long one few are a phrase, so the graph says which."""
    if len(reading.words) >= constants.LONG_QUERY:
        spans = [(concept.start, concept.end) for concept in reading.concepts if concept.is_phrase]
    else:
        stems = reading.frozen.language.stems
        spans = []
        for text in reading.texts:
            chunks = [chunk.span() for chunk in text.chunks(reading.query) if stems(chunk[0])]
            spans += [(first[0], second[1]) for first, second in pairwise(chunks)]
    return list(dict.fromkeys(reading.query[start:end] for start, end in spans))


def _emphasis(reading: Reading, encoded: EncodedQuery | None) -> list[tuple[str, float]]:
    """BM25 alone lets the many common words of a long query outweigh the few that name its topic."""
    words = list(reading.words)
    if len(words) < (2 if encoded else constants.LONG_QUERY):
        return []
    worth = np.array([_worth(reading.frozen, word) for word in words])
    if encoded:
        nodes = np.array([word.node for word in words])
        presence = np.array(list(map(encoded.presence, nodes.tolist()))) + constants.ABSENT_WORD
        worth *= encoded.fit(nodes) ** constants.TYPED_FIT_POWER * presence**constants.PRESENCE_POWER
    boosts = (worth / np.quantile(worth, constants.BASE_WORD) - 1).clip(max=constants.MOST_EMPHASIS).round(2)
    texts = (reading.query[word.start : word.end] for word in words)
    return [(text, boost) for text, boost in zip(texts, boosts.tolist(), strict=True) if boost >= 0.1]


def _worth(frozen: Frozen, word: Word) -> float:
    """More for a rare word, and for one that documents come back to."""
    if word.node < 0 or not frozen.frequency[word.node]:
        burstiness, idf = constants.UNSEEN_BURSTINESS, frozen.unseen_idf
    else:
        burstiness, idf = max(frozen.burstiness.item(word.node), 0.01), frozen.idf(word.node)
    return float(burstiness**constants.TYPED_BURSTINESS_POWER * max(idf, 0.1) ** constants.TYPED_IDF_POWER)
