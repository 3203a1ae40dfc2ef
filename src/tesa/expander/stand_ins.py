"""Terms that may take a concept's place: other spellings, synonyms, and what the rules say."""

from collections.abc import Iterator

import numpy as np

from tesa.analysis.engine import stems
from tesa.expander.admitting import Choice, Gate
from tesa.expander.context import Context
from tesa.expander.expansion import Addition
from tesa.expander.options import Options
from tesa.expander.reading import Mention
from tesa.graph.frozen import NARROWER, RULES, SCALE, SYNONYM

_MOST = 4  # for one concept
_SPELLING_WEIGHT = 0.9
_NARROWER_WEIGHT = 0.6  # against a synonym's


def stand_ins(context: Context, gate: Gate, options: Options) -> Iterator[Choice]:
    # Where every concept is required, related terms find nothing new, so narrower ones stand in too.
    widest = NARROWER if options.operator == "and" and options.strength != "synonyms" else SYNONYM
    for n, concept in enumerate(context.concepts):
        if concept.expandable:
            if SYNONYM in gate.relations:
                yield from _spellings(context, gate, n)
            for mention in _with_parts(concept):
                yield from _linked(context, gate, n, mention, widest)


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
        typed = stems(context.query[word.start : word.end])
        for spelling in (frozen.variants[word.node] or frozen.labels[word.node]).split("\t"):
            if (
                (stem := stems(spelling)) != typed
                and not frozen.fragile[word.node]
                and gate.admits_stems(stem)
            ):
                addition = Addition(
                    spelling, _SPELLING_WEIGHT, "synonym", (context.names[n],), {"spelling": 1.0}
                )
                yield Choice(addition, (word.start, word.end))


def _linked(context: Context, gate: Gate, n: int, mention: Mention, widest: int) -> Iterator[Choice]:
    frozen = context.frozen
    edges = frozen.edges(mention.node)
    relations, rules = frozen.relations[edges], frozen.column(RULES)
    ruled = frozen.scores[edges, rules] > 0 if rules >= 0 else np.zeros(len(relations), bool)
    places = np.flatnonzero(ruled | (relations <= widest)).tolist()
    if not places:
        return
    weights = context.edge_weights(mention.node)
    typed = set(frozen.stems[mention.node].split())
    count = 0
    for at in sorted(places, key=lambda at: -weights[at]):
        target, relation = int(frozen.targets[edges.start + at]), int(relations[at])
        if relation not in gate.relations:
            continue
        if ruled[at]:
            weight = frozen.weights[edges.start + at] / SCALE
        elif count == _MOST or weights[at] < context.tuning.least_stand_in:
            continue
        elif typed.issuperset(frozen.stems[target].split()) and not frozen.fragile[target]:
            continue  # `home` does not stand for `nursing home`
        else:
            weight = (
                context.tuning.synonym_weight
                * weights[at]
                * (_NARROWER_WEIGHT if relation == NARROWER else 1)
            )
            weight *= min(1, _rarity(context, mention.node) / _rarity(context, target))
        if gate.admits(target):
            count += not ruled[at]
            sources = frozen.edge_sources(frozen.scores[edges.start + at].tolist())
            choice = gate.choice(target, min(weight, 1), relation, [n], sources)
            yield choice._replace(span=(mention.start, mention.end)) if relation <= NARROWER else choice


def _rarity(context: Context, node: int) -> float:
    """What an engine gives a term: the IDFs of its words, summed. A rarer synonym is scaled down by this."""
    frozen = context.frozen
    words = [found for key in frozen.keys[node].split(" ") if (found := frozen.keys.find(key)) >= 0]
    return sum(map(context.rarity, words or [node]))
