"""Choosing among the scored candidates: the best of each kind, each term once, with its reason."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, islice

from tesa.expander.choosing import constants
from tesa.expander.choosing.choice import Choice, rounded
from tesa.expander.choosing.filters import Filters
from tesa.expander.choosing.precision import precision_of, sureness
from tesa.expander.expansion import Addition
from tesa.expander.reading.reader import Reading
from tesa.expander.related.evidence.base import Support
from tesa.expander.related.ranking import Related, RelatedTerms
from tesa.expander.synonyms.links import Synonym
from tesa.frozen.edge_weights import SPELLING_WEIGHT
from tesa.frozen.frozen import NARROWER, PEOPLE, RELATIONS, RULES, Frozen


def spellings(reading: Reading, filters: Filters) -> list[Choice]:
    chosen: dict[tuple[str, int], Choice] = {}
    for name, variants in zip(reading.names, reading.variants, strict=True):
        for variant in variants:
            text, confidence = variant.text, variant.confidence
            if filters.allows_spelling(text):
                weight = rounded(SPELLING_WEIGHT * confidence)
                typed = reading.query[variant.start : variant.end]
                reason = f"another spelling of “{typed}”"
                if confidence < 1:
                    reason = f"the likely spelling of “{typed}”, {confidence:.0%} sure"
                sources = {"spelling": confidence}
                addition = Addition(
                    text, weight, "synonym", (name,), sources, reason, not variant.is_doubtful
                )
                chosen.setdefault(
                    (text.lower(), variant.start), Choice(addition, (variant.start, variant.end))
                )
    return list(chosen.values())


def completions(reading: Reading, filters: Filters) -> list[Choice]:
    chosen = []
    for node, start, share in reading.prefix.completions if reading.prefix else ():
        if filters.allows_spelling(term := reading.frozen.labels[node]):
            weight, typed = rounded(SPELLING_WEIGHT * share), reading.query[start:]
            reason = f"completes “{typed}”, {share:.0%} sure"
            addition = Addition(term, weight, "synonym", (typed,), {"completion": rounded(share)}, reason)
            chosen.append(Choice(addition, (start, len(reading.query))))
    return chosen


def synonyms(
    reading: Reading, found: list[Synonym], most_weight: float, filters: Filters, earlier: list[Choice]
) -> list[Choice]:
    """The best few synonyms of each concept, and all that the rules link."""
    frozen, chosen = reading.frozen, []
    taken = {frozen.language.stems(choice.addition.term) for choice in earlier}
    counts: dict[tuple[int, int], int] = defaultdict(int)

    def rank(synonym: Synonym) -> tuple[bool, bool, float, int]:
        node, strength, is_ruled = synonym.node, synonym.strength, RULES in synonym.sources
        return is_ruled, bool(frozen.hits[node]), round(strength, 1), frozen.frequency.item(node)

    for synonym in sorted(found, key=rank, reverse=True):
        node, is_ruled = synonym.node, RULES in synonym.sources
        span = synonym.replaces[0].start, synonym.replaces[-1].end
        has_room = is_ruled or counts[span] < _room(frozen, synonym)
        if has_room and filters.allows_synonym(synonym) and taken.isdisjoint(_identities(frozen, node)):
            taken.add(_identities(frozen, node)[-1])
            counts[span] += not is_ruled
            weight = synonym.strength if is_ruled else most_weight * synonym.strength
            concepts = reading.names[synonym.concept : synonym.concept + len(synonym.replaces)]
            addition = Addition(
                frozen.labels[node],
                rounded(weight),
                RELATIONS[synonym.relation],
                tuple(concepts),
                synonym.sources,
                synonym.reason,
            )
            replaced = span if synonym.relation <= NARROWER else None
            exact = frozen.exact_only.item(node)
            is_scattered = synonym.is_everyday and not frozen.stem_hits[node]
            chosen.append(Choice(addition, replaced, node, exact=exact, is_scattered=is_scattered))
    return chosen


def _room(frozen: Frozen, synonym: Synonym) -> int:
    """How many synonyms its concept may have. A dictionary's word that no record uses is often dated."""
    if frozen.hits[synonym.node] or not synonym.is_general:
        return constants.MOST_SYNONYMS
    return int(not frozen.has_catalog and frozen.kinds[synonym.node] != PEOPLE)  # the index may yet have it


def related(
    found: RelatedTerms, filters: Filters, earlier: list[Choice], *, most_terms: int, most_weight: float
) -> list[Choice]:
    """The best related terms. If together they weigh more than `most_weight`, all are scaled down."""
    reading = found.topic.reading
    chosen = list(islice(_allowed(found, filters, earlier), most_terms))
    scale = min(most_weight / (sum(term.weight for term, _ in chosen) or 1), 1)
    names = [each.addition.weight for each in earlier if each.node >= 0 and _is_unruled_synonym(each)]
    if chosen and names and not found.encoded:  # what the query means leads what is only related to it
        scale = min(scale, max(names) * constants.BELOW_SYNONYM / chosen[0][0].weight)
    frozen, choices = reading.frozen, []
    full = constants.FULL_PRECISION[len(reading.words) >= constants.LONG_QUERY]
    for term, support in chosen:
        reason, sources, concepts, relation, _ = support
        precision = precision_of(found, term, relation)
        trust = 1 if found.encoded else math.sqrt(min(precision / full, 1))
        weight = term.weight * scale * trust  # an encoder has judged the term already
        precision *= sureness(frozen, support)
        reason += f"; expected precision {precision:.2f}"
        if scale < 1:
            reason += f"; scaled by {scale:.2f}, so that related terms do not outweigh the query"
        origins = tuple([reading.names[concept] for concept in concepts])
        addition = Addition(
            frozen.labels[term.node], rounded(weight), RELATIONS[relation], origins, sources, reason
        )
        choices.append(Choice(addition, None, term.node, precision, exact=frozen.exact_only.item(term.node)))
    return choices


def _is_unruled_synonym(choice: Choice) -> bool:
    return choice.addition.relation == "synonym" and RULES not in choice.addition.sources


def _allowed(
    found: RelatedTerms, filters: Filters, earlier: list[Choice]
) -> Iterator[tuple[Related, Support]]:
    """The related terms that pass the filters and repeat no other, best first."""
    stems = found.topic.reading.frozen.language.stems
    taken = {part for choice in earlier for part in _with_parts(stems(choice.addition.term))}
    for term in found.terms:
        identities = _identities(found.topic.reading.frozen, term.node)
        if (
            taken.isdisjoint(identities)
            and filters.allows_related(term.node, identities[0])
            and not filters.names_another_group(term.node)
        ):
            support = found.support(term)
            if support.relation in filters.relations:
                taken |= _with_parts(identities[-1])
                yield term, support


def _with_parts(term: str) -> set[str]:
    """A term and each run of its words, so that `force` is not added after `labor force`."""
    words = term.split()
    return {term, *(" ".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2))}


def _identities(frozen: Frozen, node: int) -> tuple[str, ...]:
    """The texts by which repeats are found: a term's stems and, if it is sent unstemmed, its label."""
    return (frozen.stems[node], frozen.labels[node]) if frozen.exact_only[node] else (frozen.stems[node],)
