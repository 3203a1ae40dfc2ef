"""Terms that may take a concept's place: other spellings, synonyms, and what the rules say."""

from collections.abc import Iterator

from tesa.analysis.engine import stems
from tesa.expander.admitting import Choice, Gate
from tesa.expander.concepts import Mention
from tesa.expander.context import Context
from tesa.expander.expansion import Addition
from tesa.expander.options import Options
from tesa.graph.frozen import MEASURED, NARROWER, RELATED, RULES, SCALE, SHARES, SYNONYM

_MOST = 4  # for one concept
_LEAST_WEIGHT = 0.35  # of an edge whose target is to stand in
_SPELLING_WEIGHT = 0.9
_NARROWER_WEIGHT = 0.6  # against a synonym's
_LOOSE_SOURCES = frozenset({"wordnet", "tesa_similarity", *SHARES, *MEASURED})


def stand_ins(context: Context, gate: Gate, options: Options) -> Iterator[Choice]:
    # Where every concept is required, related terms find nothing new, so narrower ones stand in too.
    widest = NARROWER if options.operator == "and" and options.strength != "synonyms" else SYNONYM
    widest_ruled = SYNONYM if options.strength == "synonyms" else RELATED
    for n, concept in enumerate(context.concepts):
        if concept.expandable:
            if SYNONYM in gate.relations:
                yield from _spellings(context, gate, n)
            for mention in _with_parts(concept):
                yield from _linked(context, gate, n, mention, widest, widest_ruled)


def _with_parts(mention: Mention) -> Iterator[Mention]:
    if mention.expandable and mention.node >= 0:
        yield mention
        for part in mention.parts:
            yield from _with_parts(part)


def _spellings(context: Context, gate: Gate, n: int) -> Iterator[Choice]:
    """`tumor` for `tumour`, and `diabetes` for `diabetis`."""
    frozen = context.frozen
    for word in context.concepts[n].words:
        if word.node < 0:
            continue
        typed = context.words[word]
        for spelling in (frozen.variants[word.node] or frozen.labels[word.node]).split("\t"):
            if (
                (stem := stems(spelling)) != typed
                and not frozen.exact_only[word.node]
                and gate.admits_stems(stem)
            ):
                addition = Addition(
                    spelling, _SPELLING_WEIGHT, "synonym", (context.names[n],), {"spelling": 1.0}
                )
                yield Choice(addition, _SPELLING_WEIGHT, (word.start, word.end))


def _linked(
    context: Context, gate: Gate, n: int, mention: Mention, widest: int, widest_ruled: int
) -> Iterator[Choice]:
    frozen = context.frozen
    edges = frozen.edges(mention.node)
    relations, rules = frozen.relations[edges].tolist(), frozen.column(RULES)
    ruled = frozen.scores[edges, rules].tolist() if rules >= 0 else [0] * len(relations)
    places = [
        at for at, relation in enumerate(relations) if relation <= (widest_ruled if ruled[at] else widest)
    ]
    if not places:
        return
    weights, targets = context.edge_weights(mention.node).tolist(), frozen.targets[edges].tolist()
    typed = set(frozen.stems[mention.node].split())
    inside_phrase = not mention.is_phrase and mention is not context.concepts[n]
    count = 0
    # Of two forms with one stem, the commoner is shown.
    for at in sorted(places, key=lambda at: -weights[at] * (int(frozen.frequency[targets[at]]) + 1) ** 0.05):
        target, relation = targets[at], relations[at]
        if not ruled[at] and (count == _MOST or weights[at] < _LEAST_WEIGHT):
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
                context.tuning.synonym_weight
                * weights[at]
                * (_NARROWER_WEIGHT if relation == NARROWER else 1)
            )
        if relation in gate.relations and gate.admits(target, frozen.stems[target], ruled=bool(ruled[at])):
            count += not ruled[at]
            correction = min(1, _rarity(context, mention.node) / _rarity(context, target))
            choice = gate.choice(target, min(weight, 1), relation, (context.names[n],), sources, correction)
            yield choice._replace(span=(mention.start, mention.end)) if relation <= NARROWER else choice


def _rarity(context: Context, node: int) -> float:
    """What an engine gives a term: the IDFs of its words, summed. A rarer synonym is scaled down by this."""
    frozen = context.frozen
    words = [found for key in frozen.keys[node].split(" ") if (found := frozen.keys.find(key)) >= 0]
    return sum(map(context.rarity, words or [node]))
