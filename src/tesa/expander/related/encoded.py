"""A query as the graph's encoder sees it: its vector, and its doc vector of the nearest records."""

import numpy as np

from tesa.expander.latent import LEAST_COSINE
from tesa.expander.reading.concepts import Mention
from tesa.expander.related import constants
from tesa.expander.related.topic import Topic
from tesa.frozen.encodings import Encodings
from tesa.frozen.frozen import TOPIC, Frozen
from tesa.storage import Array, largest


class EncodedQuery:
    def __init__(self, encodings: Encodings, topic: Topic, text: str, concepts: tuple[int, ...]) -> None:
        self.encodings, self.concepts = encodings, concepts
        self.vector = encodings.encoder.query(text)
        self.records, self.weights = self._doc_vector(topic)
        """The nearest records, in order. Their weights add up to 1, or to less if none is near."""

    def fit(self, nodes: Array) -> Array:
        """Each term's cosine with the query."""
        numbers = self.encodings.numbers[nodes]
        has_vector = (numbers >= 0) & (numbers < len(self.encodings.terms))
        cosines = np.full(len(nodes), constants.UNENCODED_COSINE)
        cosines[has_vector] = self.encodings.terms.cosines(numbers[has_vector], self.vector)
        return cosines.clip(LEAST_COSINE)

    def presence(self, node: int) -> float:
        """The share of the nearest records that have a word."""
        if (number := self.encodings.numbers.item(node)) < 0:
            return 0.0
        holders = self.encodings.term_records.row(number)
        if not len(holders):
            return 0.0
        is_held = holders.take(holders.searchsorted(self.records), mode="clip") == self.records
        return float(self.weights @ is_held / (self.weights.sum() or 1))

    def _doc_vector(self, topic: Topic) -> tuple[Array, Array]:
        """The nearest records and their weights. A record scores its cosine, plus a little of its BM25."""
        table, lexical = self.encodings.records, self._lexical_scores(topic)
        rows = np.union1d(table.near(self.vector), largest(lexical, constants.LEXICAL_RECORDS))
        cosines = table.cosines(rows, self.vector)
        scores = cosines + constants.LEXICAL_SHARE * lexical[rows] / (lexical.max() or 1)
        best = largest(scores, constants.NEAREST_RECORDS)
        weights = np.exp(constants.RECORD_SHARPNESS * (scores[best] - scores.max()))
        nearness = np.interp(scores.max(), constants.NEAR_RECORD, (0, 1))
        return rows[best], nearness * weights / weights.sum()

    def _lexical_scores(self, topic: Topic) -> Array:
        """BM25, for the typed words and for the words of their sure synonyms."""
        frozen = topic.reading.frozen
        weights: dict[int, float] = {}
        for synonym in topic.synonyms.found:
            if synonym.is_sure:
                keys = frozen.keys[synonym.node].split(" ")
                weights |= dict.fromkeys(map(frozen.keys.find, keys), synonym.strength / len(keys))
        weights |= {word.node: 1.0 for word in topic.reading.words}
        numbers = self.encodings.numbers[np.array(list(weights), np.intp)]
        known = numbers >= 0
        records, scores = self.encodings.term_records.cells(
            numbers[known], np.array([*weights.values()])[known]
        )
        return np.bincount(records, scores, len(self.encodings.records))


def usable_encodings(frozen: Frozen) -> tuple[Encodings | None, str | None]:
    """The graph's encodings, or a notice of why they are unusable. It loads the model before any fork."""
    try:
        return (frozen.encodings if frozen.encodings and frozen.encodings.encoder else None), None
    except ImportError:
        return None, "the graph's encoder needs the extra `encoder`, so the graph answered without it"


def encode(encodings: Encodings, topic: Topic) -> EncodedQuery | None:
    """The encoded query, or None where no concept names a topic, as in `texas 2020`.

    An encoder finds something near to any string, so someone must know the topic: the graph, a thesaurus or
    the model.
    """
    frozen = topic.reading.frozen

    def is_topic(concept: Mention) -> bool:
        if concept.node >= 0:
            return bool(frozen.kinds[concept.node] == TOPIC)
        return any(frozen.in_dictionary(w.key) or encodings.encoder.has_word(w.key) for w in concept.words)

    topics = tuple(
        n for n, concept in enumerate(topic.reading.concepts) if concept.expandable and is_topic(concept)
    )
    if not topics:
        return None
    text = " ".join(
        topic.reading.mended(start, end, keep_protected=False) for start, end in topic.reading.texts
    )
    return EncodedQuery(encodings, topic, text, topics)
