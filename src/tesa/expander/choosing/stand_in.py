"""The related term that stands in for a query which requires every word and would find next to nothing."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np

from tesa.expander.choosing import constants
from tesa.expander.choosing.choice import Choice
from tesa.expander.choosing.finders import words_required
from tesa.expander.latent import cosine
from tesa.expander.options import Options
from tesa.expander.reading.concepts import Mention
from tesa.expander.reading.query_words import Word
from tesa.expander.reading.reader import Reading
from tesa.expander.related.topic import Topic
from tesa.graph.frozen import Frozen
from tesa.storage import Array


class StandIn(NamedTuple):
    term: str
    replaces: list[tuple[int, int]]
    """The parts of the query that it speaks for. The rest, such as a place or a year, is still required."""


def stand_in(topic: Topic, choices: list[Choice], options: Options) -> StandIn | None:
    reading, frozen = topic.reading, topic.reading.frozen
    is_plain = len(reading.texts) == 1 and not (reading.literals or reading.prefix or reading.negated)
    if options.match == "synonyms" or not is_plain or words_required(reading, options) < len(reading.words):
        return None
    related = [choice for choice in choices if choice.span is None and frozen.hits.item(choice.node)]
    if not related or any(choice.addition.finds for choice in related):
        return None
    by_word = {word: _with_synonyms(reading, word, choices) for word in reading.words}
    if _all_of(by_word.values()).most > min(constants.FEW_HITS[0], constants.FEW_HITS[1] * frozen.records):
        return None
    for choice in sorted(related, key=lambda choice: -choice.precision):
        replaced = _spoken_for(topic, choice)
        words = {word for concept in replaced for word in concept.words}
        rest = (hits for word, hits in by_word.items() if word not in words)
        if choice.precision >= constants.LEAST_STAND_IN and _all_of([_of_term(frozen, choice), *rest]).most:
            return StandIn(choice.addition.term, [(concept.start, concept.end) for concept in replaced])
    return None


def _spoken_for(topic: Topic, choice: Choice) -> list[Mention]:
    """The concepts that led to a term or lie near it, and the fillers."""
    reading = topic.reading
    near = {
        n
        for n, place in zip(topic.importance, topic.places, strict=True)
        if reading.names[n] in choice.addition.from_
        or cosine(reading.frozen, choice.node, place) >= constants.SPOKEN_FOR
    }
    owned = zip(topic.synonyms.owners, reading.concepts, strict=True)
    return [concept for owner, concept in owned if owner in near or concept.is_filler]


class _Hits(NamedTuple):
    most: int
    """How many records match, at most."""
    records: Array | None = None
    """They are among these, where the graph knows that."""


def _with_synonyms(reading: Reading, word: Word, choices: list[Choice]) -> _Hits:
    frozen = reading.frozen
    most = frozen.stem_hits.item(word.node) if word.node >= 0 and not word.correction else 0
    covering = (c for c in choices if c.span and c.addition.finds and c.span[0] <= word.start < c.span[1])
    options = [
        _of_stems(frozen, reading.words[word], most),
        *(_of_term(frozen, choice) for choice in covering),
    ]
    lists = [each.records for each in options if each.most]
    if not lists or any(records is None for records in lists):
        return _Hits(sum(each.most for each in options))
    return _Hits(sum(each.most for each in options), np.unique(np.concatenate(lists)))


def _of_term(frozen: Frozen, choice: Choice) -> _Hits:
    language, term = frozen.language, choice.addition.term
    node = choice.node if choice.node >= 0 else frozen.keys.find(language.term_key(term))
    return _of_stems(frozen, language.stems(term), frozen.stem_hits.item(node) if node >= 0 else 0)


def _of_stems(frozen: Frozen, stems: str, most: int) -> _Hits:
    lists = (records for stem in stems.split() if (records := frozen.postings.records(stem)) is not None)
    found = _all_of([_Hits(frozen.records), *(_Hits(len(records), records) for records in lists)])
    is_exact = found.records is not None and " " not in stems
    return found if is_exact else found._replace(most=min(found.most, most))


def _all_of(parts: Iterable[_Hits]) -> _Hits:
    parts = list(parts)
    most, lists = (
        min(part.most for part in parts),
        [part.records for part in parts if part.records is not None],
    )
    if not (most and lists):
        return _Hits(most)
    records = reduce(lambda first, second: np.intersect1d(first, second, assume_unique=True), lists)
    return _Hits(min(most, len(records)), records)
