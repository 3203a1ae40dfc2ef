"""Finding the terms that a query describes in the words of their definitions."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tesa.analysis.language import Language
from tesa.analysis.words import is_label
from tesa.expander.latent import belief, cosine, place
from tesa.expander.reading.concepts import Mention
from tesa.expander.synonyms import constants
from tesa.frozen.definitions import content_stems, same_root
from tesa.frozen.frozen import TOPIC, Frozen


class Defined(NamedTuple):
    node: int
    strength: float
    """In (0, 1]: how surely it is what was described."""
    definition: int


class Paraphrase(NamedTuple):
    concepts: Sequence[Mention]
    """A run of them."""
    terms: list[Defined]
    """Best first."""


def paraphrases(frozen: Frozen, query: str, concepts: Sequence[Mention]) -> Iterator[Paraphrase]:
    """The longest runs of a stretch's concepts that match a definition, from the left."""
    at = 0
    while at < len(concepts) and len(frozen.definitions):
        found = None
        for run in reversed(list(_runs(frozen, concepts, at))):
            least = (
                constants.LEAST_PARAPHRASE if len(run) == len(concepts) else constants.LEAST_INNER_PARAPHRASE
            )
            if terms := _defined(frozen, query, run, least):
                yield (found := Paraphrase(run, terms))
                break
        at += len(found.concepts) if found else 1


def _runs(frozen: Frozen, concepts: Sequence[Mention], start: int) -> Iterator[Sequence[Mention]]:
    """The runs of two or more words from `start` that have no place, identifier or protected term."""
    words = 0
    for end, concept in enumerate(concepts[start : start + constants.LONGEST_PARAPHRASE], start + 1):
        words += len(concept.words)
        is_topic = concept.node < 0 or frozen.kinds[concept.node] == TOPIC
        if words > constants.LONGEST_PARAPHRASE or not (
            (is_topic and concept.expandable) or concept.is_filler
        ):
            return
        # A term that a thesaurus lists has its edges. Definitions that mention it are of narrower terms.
        if words < 2 or (
            end == start + 1 and concept.node >= 0 and frozen.in_dictionary(frozen.keys[concept.node])
        ):
            continue
        if any(each.expandable for each in concepts[start:end]):
            yield concepts[start:end]


def _defined(frozen: Frozen, query: str, run: Sequence[Mention], least: float) -> list[Defined]:
    definitions, text = frozen.definitions, query[run[0].start : run[-1].end]
    words = [word for concept in run for word in concept.words]
    read = " ".join(word.correction or query[word.start : word.end] for word in words)
    typed = set(content_stems(read, frozen.language))
    typed |= set(filter(is_label, frozen.language.stems(text).split()))
    if (
        len(typed) < 2
        or not len(numbers := definitions.holding(typed))
        or frozen.in_dictionary(frozen.language.term_key(text))
    ):
        return []
    context = place(frozen, [word.node for word in words if word.node >= 0])
    best: dict[int, Defined] = {}
    shortest = definitions.lengths[numbers].argsort(kind="stable")[: constants.MOST_DEFINITIONS]
    for number in numbers[shortest].tolist():
        terms, names = list(definitions.terms(number)), definitions.names(number)
        fit = cosine(frozen, terms[0][0], context)
        match = closeness(typed, names, definitions.glosses[number], frozen.language)
        strength = match * min(constants.UNFIT_PARAPHRASE + max(fit, 0), 1)
        for node, share in terms:
            sure = strength * share * _use(frozen, node)
            if sure >= least and (node not in best or sure > best[node].strength):
                best[node] = Defined(node, sure, number)
    ranked = sorted(best.values(), key=lambda term: -term.strength)
    return [term for term in ranked if term.strength >= constants.RIVAL_DEFINITION * ranked[0].strength]


def _use(frozen: Frozen, node: int) -> float:
    """A factor that favours the commoner of two terms whose definitions match."""
    frequency = frozen.frequency.item(node) + frozen.catalog_frequency.item(node)
    return math.sqrt(belief(frozen, frequency + 1))


def closeness(typed: set[str], names: list[str], gloss: str, language: Language) -> float:
    """The typed words' share of a definition. It says first what a thing is, so its tail counts less.

    >>> from tesa.analysis.languages import ENGLISH
    >>> closeness({"low", "blood", "pressur"}, ["hypotension"], "abnormally low blood pressure", ENGLISH)
    0.75
    """
    if any(set(content_stems(name, language)) == typed for name in names):
        return 1.0
    words = content_stems(gloss, language)
    places = [
        at
        for stem in typed
        if (at := next((n for n, word in enumerate(words) if same_root(stem, word)), -1)) >= 0
    ]
    if not places:
        return 0.0
    before, after = max(places) + 1 - len(set(places)), len(words) - max(places) - 1
    in_names_only = len(typed) - len(places)
    return len(typed) / (len(typed) + before + in_names_only + constants.DEFINITION_TAIL * after)
