"""Terms that may take a concept's place: other spellings, synonyms, and what the rules say."""

from collections.abc import Iterator

from tesa.analysis.engine import stems
from tesa.expander import constants
from tesa.expander.choice import Choice, choice_of, identities
from tesa.expander.concepts import Mention
from tesa.expander.expansion import Addition
from tesa.expander.filters import Filters
from tesa.expander.options import Options
from tesa.expander.query_model import QueryModel
from tesa.expander.spelling_variants import spelling_variants
from tesa.graph.frozen import MEASURED, NARROWER, RELATED, RULES, SCALE, SHARES, SYNONYM

_LOOSE_SOURCES = frozenset({"wordnet", "tesa_similarity", *SHARES, *MEASURED})


def synonyms(model: QueryModel, filters: Filters, options: Options) -> tuple[list[Choice], set[str]]:
    """The choices, and the stems that they take up."""
    # Where every concept is required, related terms find nothing new, so narrower ones may match too.
    widest = NARROWER if options.operator == "and" and options.strength != "synonyms" else SYNONYM
    widest_ruled = SYNONYM if options.strength == "synonyms" else RELATED
    chosen: dict[str, Choice] = {}
    for n, concept in enumerate(model.concepts):
        if not concept.expandable:
            continue
        for text, start, end, confidence in spelling_variants(model.frozen, model.query, concept):
            if SYNONYM in filters.relations and filters.allows_stems(stems(text)):
                weight = constants.SPELLING_WEIGHT * confidence
                addition = Addition(text, weight, "synonym", (model.names[n],), {"spelling": confidence})
                chosen.setdefault(stems(text), Choice(addition, weight, (start, end)))
        for mention in _with_parts(concept):
            count = 0
            for node, choice in _linked(model, filters, n, mention, widest, widest_ruled):
                names, ruled = identities(model.frozen, node), RULES in choice.addition.sources
                if (ruled or count < constants.MOST_SYNONYMS) and chosen.keys().isdisjoint(names):
                    chosen[names[-1]] = choice
                    count += not ruled
    phrases = (choice.addition.term for choice in chosen.values() if " " in choice.addition.term)
    return list(chosen.values()), {*chosen, *(word for phrase in phrases for word in stems(phrase).split())}


def _with_parts(mention: Mention) -> Iterator[Mention]:
    if mention.expandable and mention.node >= 0:
        yield mention
        for part in mention.parts:
            yield from _with_parts(part)


def _linked(
    model: QueryModel, filters: Filters, n: int, mention: Mention, widest: int, widest_ruled: int
) -> Iterator[tuple[int, Choice]]:
    frozen = model.frozen
    edges = frozen.edges(mention.node)
    relations, rules = frozen.relations[edges].tolist(), frozen.column(RULES)
    ruled = frozen.scores[edges, rules].tolist() if rules >= 0 else [0] * len(relations)
    places = [
        at for at, relation in enumerate(relations) if relation <= (widest_ruled if ruled[at] else widest)
    ]
    if not places:
        return
    weights, targets = model.edge_weights(mention.node).tolist(), frozen.targets[edges].tolist()
    typed = set(frozen.stems[mention.node].split())
    inside_phrase = not mention.is_phrase and mention is not model.concepts[n]
    # Of two forms with one stem, the commoner is shown.
    for at in sorted(places, key=lambda at: -weights[at] * (int(frozen.frequency[targets[at]]) + 1) ** 0.05):
        target, relation = targets[at], relations[at]
        if not ruled[at] and weights[at] < constants.LEAST_SYNONYM_EDGE:
            continue
        sources = frozen.edge_sources(frozen.scores[edges.start + at].tolist())
        if ruled[at]:
            weight = int(frozen.weights[edges.start + at]) / SCALE
        elif typed.issuperset(frozen.stems[target].split()) and not frozen.exact_only[target]:
            continue  # `home` does not stand for `nursing home`
        elif inside_phrase and _LOOSE_SOURCES.issuperset(sources):
            continue  # nor `audition` for the `hearing` of `hearing test`
        else:
            weight = (
                model.tuning.synonym_weight
                * weights[at]
                * (constants.NARROWER_WEIGHT if relation == NARROWER else 1)
            )
        if relation in filters.relations and filters.allows(target, ruled=bool(ruled[at])):
            correction = min(1, _rarity(model, mention.node) / _rarity(model, target))
            choice = choice_of(
                frozen, target, min(weight, 1), relation, (model.names[n],), sources, correction
            )
            yield (
                target,
                choice._replace(span=(mention.start, mention.end)) if relation <= NARROWER else choice,
            )


def _rarity(model: QueryModel, node: int) -> float:
    """What an engine gives a term: the IDFs of its words, summed. A rarer synonym is scaled down by this."""
    frozen = model.frozen
    words = [found for key in frozen.keys[node].split(" ") if (found := frozen.keys.find(key)) >= 0]
    return sum(map(model.rarity, words or [node]))
