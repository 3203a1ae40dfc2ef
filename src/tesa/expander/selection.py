"""Choosing among the scored candidates: the best of each kind, each term once, with its reason."""

from collections import Counter
from collections.abc import Iterator, Mapping

from tesa.analysis.engine import stems
from tesa.expander import constants
from tesa.expander.candidates import Candidates
from tesa.expander.choice import Choice, rounded
from tesa.expander.evidence.base import Evidence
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
    frozen, chosen = model.frozen, []
    taken = {stems(choice.addition.term) for choice in earlier}
    counts: Counter[tuple[int, int]] = Counter()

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
    chosen: list[tuple[int, Addition]] = []
    for n, addition in _ranked(model, found, evidence, weights, filters, earlier):
        scale = min(most_weight / (total + addition.weight), 1)
        if len(chosen) == most_terms or (chosen and addition.weight * scale < constants.LEAST_SCALED_WEIGHT):
            break
        chosen.append((found.nodes.item(n), addition))
        total += addition.weight
    if not chosen:
        return []
    scale = min(most_weight / total, 1)
    scaled = f"; scaled by {scale:.2f}, so that related terms do not outweigh the query" * (scale < 1)
    return [
        Choice(
            addition._replace(weight=rounded(addition.weight * scale), reason=addition.reason + scaled),
            rounded(addition.weight * scale / (frozen.stems[node].count(" ") + 1)),
            None,
            node,
            frozen.exact_only.item(node),
        )
        for node, addition in chosen
    ]


def _ranked(
    model: QueryModel,
    found: Candidates,
    evidence: Mapping[str, Evidence],
    weights: Array,
    filters: Filters,
    earlier: list[Choice],
) -> Iterator[tuple[int, Addition]]:
    """The related candidates that weigh enough and pass the filters, best first."""
    frozen, features, first = model.frozen, found.features, len(model.synonyms)
    taken = {part for choice in earlier for part in _with_words(stems(choice.addition.term))}
    for n in (first + (-weights[first:]).argsort(kind="stable")).tolist():
        node = found.nodes.item(n)
        if weights.item(n) < constants.LEAST_WEIGHT:
            return
        if not (taken.isdisjoint(_identities(frozen, node)) and filters.allows_related(node)):
            continue
        supports = [evidence[kind].support(node) for kind, values in features.evidence.items() if values[n]]
        relation = RELATED if supports[0].relation is None else supports[0].relation
        if relation in filters.relations:
            taken |= _with_words(_identities(frozen, node)[-1])
            reasons = [*(each.reason for each in supports), f"fits the query by {features.agreement[n]:.2f}"]
            if features.encoder_fit is not None:
                reasons[-1] += f", and for the encoder by {features.encoder_fit[n]:.2f}"
            if not features.in_catalog[n]:
                reasons.append("lowered, as the catalogue does not have it")
            concepts = supports[0].concepts or model.importance
            yield (
                n,
                Addition(
                    frozen.labels[node],
                    weights.item(n),
                    RELATIONS[relation],
                    tuple(model.names[concept] for concept in concepts),
                    {name: score for each in supports for name, score in each.sources.items()},
                    "; ".join(reasons),
                ),
            )


def _with_words(term: str) -> set[str]:
    """A phrase that was added stays a phrase: `force` does not follow `labor force`."""
    return {term, *term.split()}


def _identities(frozen: Frozen, node: int) -> tuple[str, ...]:
    """What makes a term a repeat of another. The last is its own: one that is sent unstemmed goes by name."""
    return (frozen.stems[node], frozen.labels[node]) if frozen.exact_only[node] else (frozen.stems[node],)


def _summed_idf(frozen: Frozen, node: int) -> float:
    words = [found for key in frozen.keys[node].split(" ") if (found := frozen.keys.find(key)) >= 0]
    return sum(map(frozen.idf, words or [node]))
