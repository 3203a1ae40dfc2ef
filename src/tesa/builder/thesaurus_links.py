"""Typed links from thesauri, weighed by how well the corpus bears them out."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tesa.analysis.words import FILLER_KEYS
from tesa.builder import constants
from tesa.builder.senses import Senses
from tesa.graph.frozen import BROADER, NARROWER, RELATED, RELATIONS, SYNONYM


class Link(NamedTuple):
    origin: str
    target: str
    relation: int
    score: float
    sense: str


def thesaurus_links(senses: Senses) -> Iterator[Link]:
    thesaurus = senses.thesaurus
    for key, supported in senses.support.items():
        for id, support in supported.items():
            if thesaurus.general and (id[-1] in "vr" or key in FILLER_KEYS):  # verbs' synonyms are too loose
                continue
            for relation, other, target in _neighbours(senses, key, id):
                score = constants.RELATION_SCORES[RELATIONS[relation]] * support
                if thesaurus.general:
                    score *= senses.support[target][other] * _agreement(senses, key, target, other, relation)
                weight = thesaurus.weights.get((other, target), 1)
                if score >= constants.LEAST_LINK_SCORE and weight:
                    yield Link(key, target, relation, score * weight, thesaurus.sense_name(id))


def _neighbours(senses: Senses, key: str, id: str) -> Iterator[tuple[int, str, str]]:
    """Each link's relation, entry and target. Another entry is named by its most used name."""
    thesaurus = senses.thesaurus
    entry = thesaurus.entries[id]

    def names(entry: str) -> list[str]:
        return [name for name in senses.names(entry) if name != key]

    if thesaurus.general and entry.kind in ("place", "time", "name"):
        return  # its other names are nicknames (`Windy City`), or other things as well (`Jan`, `CA`)
    yield from ((SYNONYM, id, name) for name in names(id)[: constants.MOST_SYNONYM_LINKS])
    if key not in senses.usage and (thesaurus.general or [key] != thesaurus.names[id][:1]):
        return
    for relation, others in (
        (NARROWER, thesaurus.narrower.get(id, [])),
        (BROADER, entry.broader),
        (RELATED, sorted(thesaurus.related.get(id, ()))),
    ):
        best = [(other, name) for other in others for name in names(other)[:1]]
        best.sort(key=lambda pair: -senses.usage.get(pair[1], 0))
        yield from ((relation, other, name) for other, name in best[: constants.MOST_OTHER_LINKS])


def _agreement(senses: Senses, key: str, target: str, entry: str, relation: int) -> float:
    """How far the corpus agrees with one of WordNet's links, in 0..1."""
    terms, vectors, thesaurus = senses.terms, senses.vectors, senses.thesaurus
    a, b = terms.number.get(key), terms.number.get(target)
    ours, theirs = (0 if node is None else int(terms.frequency[node]) for node in (a, b))
    if len(target) <= constants.LONGEST_ABBREVIATION and target.islower() and not _is_word(senses, b):
        return 0.0
    if thesaurus.entries[entry].kind in ("people", "person") and theirs < constants.RELIABLE_FREQUENCY:
        return 0.0  # many of WordNet's names for people are insults, and few are marked so
    cosine = 0.0 if a is None or b is None else float(vectors[a] @ vectors[b])
    low, high = constants.LINK_COSINES
    measured = min(max((cosine - low) / (high - low), 0.0), 1.0)
    is_well_known = ours >= constants.WELL_KNOWN_FREQUENCY
    if relation == SYNONYM and is_well_known and " " not in target:
        measured *= min(theirs / (constants.LEAST_SYNONYM_USE * ours), 1)
    if min(ours, theirs) >= constants.RELIABLE_LINK_FREQUENCY and vectors.shape[1]:
        return measured

    # One end is too rare for its vector to be believed.
    if relation != SYNONYM:
        return max(measured, constants.UNMEASURED_LINK * (theirs > 0 and not is_well_known))
    is_unused = is_well_known or (not theirs and senses.documents >= constants.LARGE_CORPUS)
    if is_unused and senses.in_catalog.get(target, 0) <= constants.LEAST_SYNONYM_USE * senses.in_catalog.get(
        key, 0
    ):
        return measured
    # Then a target is safe if it usually has this sense, unlike `snap` for `shot`...
    is_usual = thesaurus.priors[target][entry] > 0.5 and (
        theirs or not thesaurus.spellings[target][0].istitle()
    )
    # ...or if the corpus uses it in a term's only sense.
    is_shown = (
        senses.support[target][entry] == 1
        and theirs >= constants.RELIABLE_FREQUENCY
        and len(thesaurus.priors[key]) == 1
        and len(target) > constants.LONGEST_ABBREVIATION
    )
    return max(measured, constants.UNMEASURED_SYNONYM * bool(is_usual or is_shown))


def _is_word(senses: Senses, term: int | None) -> bool:
    """Whether the corpus writes a short term as a plain word: `flu`, but not `Dr` or `DoC`."""
    written: Counter[str] = Counter() if term is None else senses.terms.spellings[term]
    return 2 * sum(count for text, count in written.items() if text.islower()) > written.total()
