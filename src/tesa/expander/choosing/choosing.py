"""From the synonyms and related terms that were found to those that are added."""

from itertools import islice
from typing import NamedTuple

from tesa.expander.choosing import constants, selection
from tesa.expander.choosing.blocking import without_blocked
from tesa.expander.choosing.boosts import with_boosts
from tesa.expander.choosing.choice import Choice
from tesa.expander.choosing.clicked import clicked
from tesa.expander.choosing.filters import Filters
from tesa.expander.choosing.finders import with_finders
from tesa.expander.choosing.hits import all_of, of_term, of_word
from tesa.expander.choosing.stand_in import StandIn, stand_in
from tesa.expander.choosing.typed_weights import TypedWeights, typed_weights
from tesa.expander.options import STRENGTHS, Options
from tesa.expander.reading.inflections import Inflector
from tesa.expander.reading.query_words import Word
from tesa.expander.reading.reader import Reading
from tesa.expander.related.ranking import RelatedTerms
from tesa.expander.tuning import Tuning
from tesa.frozen.clicks import CLICKS
from tesa.frozen.frozen import RULES


class Chosen(NamedTuple):
    choices: list[Choice]
    """Best first."""
    stand_in: StandIn | None
    typed: TypedWeights
    forms: dict[Word, tuple[str, ...]]
    """The singulars and plurals of the typed words."""


def choose(related: RelatedTerms, inflector: Inflector, options: Options, tuning: Tuning) -> Chosen:
    reading, filters = related.topic.reading, Filters(related.topic, options)
    taught = clicked(reading, options)

    def selected(filters: Filters) -> list[Choice]:
        return _kept(taught.beside(_choices(related, filters, tuning), filters, reading), options)

    unblocked = selected(filters)
    choices = without_blocked(
        reading.frozen, unblocked, filters.blocked, lambda: selected(filters.with_blocks())
    )
    choices = with_finders(reading, with_boosts(reading, choices), options)
    if standing := stand_in(related.topic, choices, options):
        choices = [each.finding() if each.addition.term == standing.term else each for each in choices]
    choices = _without_idle(reading, choices, options)
    typed = typed_weights(related, choices, options, tuning)
    return Chosen(
        [_with_forms(each, inflector) for each in choices],
        standing,
        typed._replace(emphasis=taught.added_to(typed.emphasis)),
        dict(islice(inflector.of_words(reading).items(), constants.MOST_INFLECTED)),
    )


def _with_forms(choice: Choice, inflector: Inflector) -> Choice:
    """A term that finds records must find them however they write it."""
    if choice.exact or not choice.addition.finds:
        return choice
    term = choice.addition.term
    return choice._replace(
        forms=(*inflector.of_term(term), *(inflector.respelled(term) if choice.node >= 0 else ()))
    )


def _choices(related: RelatedTerms, filters: Filters, tuning: Tuning) -> list[Choice]:
    topic, reading = related.topic, related.topic.reading
    choices = selection.spellings(reading, filters) + selection.completions(reading, filters)
    choices += selection.synonyms(reading, topic.synonyms.found, tuning.synonym_weight, filters, choices)
    most_weight = tuning.related_weight * max(topic.words, 1)
    most_terms = tuning.related_terms * (2 if len(reading.words) >= constants.LONG_QUERY else 1)
    return choices + selection.related(
        related, filters, choices, most_terms=most_terms, most_weight=most_weight
    )


def _without_idle(reading: Reading, choices: list[Choice], options: Options) -> list[Choice]:
    """Drop a short query's ranking-only terms that are too light, or share no record with a typed word.

    The corpus links `sickle cell` to `opioid crisis`, but no record of the catalogue has it with `opioid`.
    """
    frozen = reading.frozen
    if len(reading.words) >= constants.LONG_QUERY or options.limit is not None or options.strength == "broad":
        return choices
    words = (of_word(reading, word, choices) for word in reading.words if frozen.has_catalog)
    covered = [hits for hits in words if hits.most >= constants.WELL_COVERED]

    def is_idle(choice: Choice) -> bool:
        if choice.span or choice.addition.finds or not {RULES, CLICKS}.isdisjoint(choice.addition.sources):
            return False
        if choice.addition.weight < constants.LEAST_WEIGHT * STRENGTHS[options.strength]:
            return True
        own = of_term(frozen, choice) if covered else None
        return own is not None and not all(all_of([own, hits]).most for hits in covered)

    return [choice for choice in choices if not is_idle(choice)]


def _kept(choices: list[Choice], options: Options) -> list[Choice]:
    """The choices that pass `min_weight` and `limit`, best first. The rules' terms are cut last."""
    choices = [choice for choice in choices if choice.addition.weight >= max(options.min_weight, 1e-4)]
    if options.limit is not None:
        choices.sort(key=lambda choice: (RULES not in choice.addition.sources, -choice.addition.weight))
    return sorted(choices[: options.limit], key=lambda choice: -choice.addition.weight)
