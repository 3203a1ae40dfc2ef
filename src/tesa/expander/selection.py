"""Choosing among the scored candidates: the best of each kind, each term once, with its reason."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tesa.analysis.engine import stems
from tesa.expander import constants
from tesa.expander.candidates import Candidates, Features
from tesa.expander.choice import Choice, rounded
from tesa.expander.evidence.base import Evidence, Support
from tesa.expander.expansion import Addition
from tesa.expander.filters import Filters
from tesa.expander.query_model import QueryModel
from tesa.expander.spelling_variants import spelling_variants
from tesa.graph.edge_weights import SPELLING_WEIGHT
from tesa.graph.frozen import NARROWER, RELATED, RELATIONS, RULES, Frozen
from tesa.storage import Array


def spellings(model: QueryModel, filters: Filters) -> list[Choice]:
    chosen: dict[str, Choice] = {}
    for concept, name in zip(model.concepts, model.names, strict=True):
        variants = spelling_variants(model.frozen, model.query, concept) if concept.expandable else ()
        for text, start, end, confidence in variants:
            if filters.allows_spelling(text):
                weight, typed = rounded(SPELLING_WEIGHT * confidence), model.query[start:end]
                reason = f"another spelling of “{typed}”"
                if confidence < 1:
                    reason = f"the likely spelling of “{typed}”, {confidence:.0%} sure"
                addition = Addition(text, weight, "synonym", (name,), {"spelling": confidence}, reason)
                chosen.setdefault(stems(text), Choice(addition, weight, (start, end)))
    return list(chosen.values())


def completions(model: QueryModel, filters: Filters) -> list[Choice]:
    chosen = []
    for node, start, share in model.prefix.completions if model.prefix else ():
        if filters.allows_spelling(term := model.frozen.labels[node]):
            weight, typed = rounded(SPELLING_WEIGHT * share), model.query[start:]
            reason = f"completes “{typed}”, {share:.0%} sure"
            addition = Addition(term, weight, "synonym", (typed,), {"completion": rounded(share)}, reason)
            chosen.append(Choice(addition, weight, (start, len(model.query))))
    return chosen


def synonyms(model: QueryModel, weights: Array, filters: Filters, earlier: list[Choice]) -> list[Choice]:
    """A few for each concept, and all that the rules link. `weights` starts with theirs."""
    if not model.synonyms:
        return []
    frozen, chosen = model.frozen, []
    taken = {stems(choice.addition.term) for choice in earlier}
    counts: dict[tuple[int, int], int] = defaultdict(int)

    def rank(n: int) -> tuple[bool, bool, float, int]:
        node, strength = model.synonyms[n][:2]
        is_ruled = RULES in model.synonyms[n].sources
        return is_ruled, bool(frozen.hits[node]), round(strength, 1), frozen.frequency.item(node)

    for n in sorted(range(len(model.synonyms)), key=rank, reverse=True):
        synonym = model.synonyms[n]
        node, is_ruled = synonym.node, RULES in synonym.sources
        span = synonym.replaces[0].start, synonym.replaces[-1].end
        is_idle = synonym.is_general and not frozen.hits[node]  # it finds nothing, so one is enough
        has_room = is_ruled or counts[span] < (1 if is_idle else constants.MOST_SYNONYMS)
        if has_room and filters.allows_synonym(synonym) and taken.isdisjoint(_identities(frozen, node)):
            taken.add(_identities(frozen, node)[-1])
            counts[span] += not is_ruled
            weight = synonym.strength if is_ruled else weights.item(n)
            concepts = model.names[synonym.concept : synonym.concept + len(synonym.replaces)]
            addition = Addition(
                frozen.labels[node],
                rounded(weight),
                RELATIONS[synonym.relation],
                tuple(concepts),
                synonym.sources,
                synonym.reason,
            )
            # An engine sums the IDFs of a term's words, so a rarer synonym would outscore what was typed.
            typed = sum(_summed_idf(frozen, each.node) for each in synonym.replaces if each.node >= 0)
            boost = rounded(weight * min(typed / _summed_idf(frozen, node) or 1, 1))
            replaced = span if synonym.relation <= NARROWER else None
            chosen.append(Choice(addition, boost, replaced, node, frozen.exact_only.item(node)))
    return chosen


def related(
    model: QueryModel,
    found: Candidates,
    evidence: Mapping[str, Evidence],
    weights: Array,
    filters: Filters,
    earlier: list[Choice],
    *,
    most_terms: int,
    most_weight: float,
) -> list[Choice]:
    """The best, as long as they weigh enough. Where they weigh too much together, all are scaled down."""
    frozen, total = model.frozen, 0.0
    chosen: list[_Related] = []
    for each in _ranked(model, found, evidence, weights, filters, earlier) if most_terms else ():
        if (
            chosen
            and each.weight * min(most_weight / (total + each.weight), 1) < constants.LEAST_SCALED_WEIGHT
        ):
            break
        chosen.append(each)
        total += each.weight
        if len(chosen) == most_terms:
            break
    if not chosen:
        return []
    scale = min(most_weight / total, 1)
    scaled = f"; scaled by {scale:.2f}, so that related terms do not outweigh the query" if scale < 1 else ""
    return [
        Choice(
            _addition(model, found.features, each, rounded(each.weight * scale), scaled),
            rounded(each.weight * scale / (each.stem.count(" ") + 1)),
            None,
            each.node,
            frozen.exact_only.item(each.node),
        )
        for each in chosen
    ]


class _Related(NamedTuple):
    number: int
    """Among the candidates."""
    node: int
    stem: str
    weight: float
    relation: int
    supports: list[Support]


def _ranked(
    model: QueryModel,
    found: Candidates,
    evidence: Mapping[str, Evidence],
    weights: Array,
    filters: Filters,
    earlier: list[Choice],
) -> Iterator[_Related]:
    """The related candidates that weigh enough and pass the filters, best first."""
    frozen, first = model.frozen, len(model.synonyms)
    kinds = [(evidence[kind].support, values) for kind, values in found.features.evidence.items()]
    taken = {part for choice in earlier for part in _with_words(stems(choice.addition.term))}
    for n in (-weights[first:]).argsort(kind="stable").tolist():
        n += first
        node, weight = found.nodes.item(n), weights.item(n)
        if weight < constants.LEAST_WEIGHT:
            return
        identities = _identities(frozen, node)
        if not (taken.isdisjoint(identities) and filters.allows_related(node, identities[0])):
            continue
        supports = [support(node) for support, values in kinds if values.item(n)]
        relation = RELATED if supports[0].relation is None else supports[0].relation
        if relation in filters.relations:
            taken |= _with_words(identities[-1])
            yield _Related(n, node, identities[0], weight, relation, supports)


def _addition(model: QueryModel, features: Features, term: _Related, weight: float, note: str) -> Addition:
    reason = ""
    sources: dict[str, float] = {}
    for support in term.supports:
        reason += f"{support.reason}; "
        sources |= support.sources
    reason += f"fits the query by {features.agreement.item(term.number):.2f}"
    if features.encoder_fit is not None:
        reason += f", and for the encoder by {features.encoder_fit.item(term.number):.2f}"
    if not features.in_catalog[term.number]:
        reason += "; lowered, as the catalogue does not have it"
    concepts = tuple([model.names[concept] for concept in term.supports[0].concepts or model.importance])
    label = model.frozen.labels[term.node]
    return Addition(label, weight, RELATIONS[term.relation], concepts, sources, reason + note)


def _with_words(term: str) -> set[str]:
    """A phrase that was added stays a phrase: `force` does not follow `labor force`."""
    return {term, *term.split()}


def _identities(frozen: Frozen, node: int) -> tuple[str, ...]:
    """What makes a term a repeat of another. The last is its own: one that is sent unstemmed goes by name."""
    return (frozen.stems[node], frozen.labels[node]) if frozen.exact_only[node] else (frozen.stems[node],)


def _summed_idf(frozen: Frozen, node: int) -> float:
    words = [found for key in frozen.keys[node].split(" ") if (found := frozen.keys.find(key)) >= 0]
    return sum(map(frozen.idf, words or [node]))
