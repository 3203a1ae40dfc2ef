"""The related term that stands in for a query which requires every word and would find next to nothing."""

from typing import NamedTuple

from tesa.expander.choosing import constants
from tesa.expander.choosing.choice import Choice
from tesa.expander.choosing.finders import words_required
from tesa.expander.choosing.hits import all_of, of_term, of_word
from tesa.expander.latent import cosine
from tesa.expander.options import Options
from tesa.expander.reading.concepts import Mention
from tesa.expander.related.topic import Topic
from tesa.frozen.clicks import CLICKS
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
    if len(reading.concepts) > 1 and frozen.in_dictionary(" ".join(word.key for word in reading.words)):
        related = list(filter(_is_clicked, related))  # of `bed bugs`, the corpus knows only the words
    if not related:
        return None
    by_word = {word: of_word(reading, word, choices) for word in reading.words}
    found = all_of(by_word.values()).most
    if found > min(constants.FEW_HITS[0], constants.FEW_HITS[1] * frozen.records):
        return None
    least = constants.LEAST_BESIDE_HITS if found else constants.LEAST_STAND_IN
    for choice in sorted(related, key=lambda choice: -choice.precision):
        replaced = _spoken_for(topic, choice)
        words = {word for concept in replaced for word in concept.words}
        rest = (hits for word, hits in by_word.items() if word not in words)
        brought = all_of([of_term(frozen, choice), *rest]).most
        floods = found and brought > constants.MOST_BESIDE_HITS
        if choice.precision >= least and brought and not floods:
            return StandIn(choice.addition.term, [(concept.start, concept.end) for concept in replaced])
    return None


def _is_clicked(choice: Choice) -> bool:
    return CLICKS in choice.addition.sources


def _spoken_for(topic: Topic, choice: Choice) -> list[Mention]:
    """The concepts that a term lies near, and the fillers. One that led to it need be only half as near."""
    reading = topic.reading

    def is_near(concept: int, place: Array) -> bool:
        has_led = reading.names[concept] in choice.addition.from_
        least = constants.SPOKEN_FOR / 2 if has_led else constants.SPOKEN_FOR
        is_sure = has_led and (len(topic.importance) == 1 or _is_clicked(choice))
        return is_sure or cosine(reading.frozen, choice.node, place) >= least

    near = {n for n, place in zip(topic.importance, topic.places, strict=True) if is_near(n, place)}
    owned = zip(topic.synonyms.owners, reading.concepts, strict=True)
    return [concept for owner, concept in owned if owner in near or concept.is_filler]
