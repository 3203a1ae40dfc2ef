"""What clicks add to a query: terms beside the related ones, and more weight for some typed words."""

from typing import NamedTuple

import numpy as np

from tesa.expander.choosing.choice import Choice, rounded
from tesa.expander.choosing.filters import Filters
from tesa.expander.expansion import Addition
from tesa.expander.options import STRENGTHS, Options
from tesa.expander.reading.reader import Reading
from tesa.expander.related.evidence.clicks import Lead, click_evidence
from tesa.frozen.clicks import CLICKS, MOST_CLICKED_TERMS, clicked_weights
from tesa.frozen.frozen import RELATED, RELATIONS

_LEAST_WEIGHT = 0.05  # a lighter term moves no record
_SURE_VISITORS = 5  # who must agree before a term finds records
_SURE_SHARE = 0.5  # of the query, in the words that they typed
_RARE_WORD = 0.001  # of the records; such a word needs another to find anything
_MOST_FINDERS = 3
_MOST_HITS = 40, 0.02  # a number of records, or a share if that is more; a commoner term floods the results


class Clicked(NamedTuple):
    choices: list[Choice]
    emphasis: dict[str, float]
    """Typed words, each with the boost that it gets on top of its 1."""

    def beside(self, others: list[Choice], filters: Filters, reading: Reading) -> list[Choice]:
        """`others` with the clicked terms merged in. A related term gets both weights, a synonym not."""
        if not self.choices or RELATED not in filters.relations:
            return others
        stems, choices = reading.frozen.language.stems, list(others)
        places = {stems(choice.addition.term): n for n, choice in enumerate(others)}
        for choice in self.choices:
            if (n := places.get(stem := stems(choice.addition.term))) is None:
                choices += [choice] * filters.allows_related(choice.node, stem)
            elif others[n].span is None:
                choices[n] = _merged(others[n], choice)
        return choices

    def added_to(self, emphasis: list[tuple[str, float]]) -> list[tuple[str, float]]:
        if not self.emphasis:
            return emphasis
        boosts = dict(emphasis)
        return list(
            (boosts | {w: round(boosts.get(w, 0) + own, 2) for w, own in self.emphasis.items()}).items()
        )


def clicked(reading: Reading, options: Options) -> Clicked:
    if not (found := click_evidence(reading)[:MOST_CLICKED_TERMS]):
        return Clicked([], {})
    frozen, emphasis = reading.frozen, {}
    choices: list[Choice] = []
    typed = {stem: reading.query[word.start : word.end] for word, stem in reading.words.items()}
    evidence = np.array([sum(lead.evidence for lead in leads) for leads in found])
    weights = clicked_weights(evidence * STRENGTHS[options.strength], len(reading.words))
    shares = (evidence / evidence[0]).tolist()
    for leads, weight, share in zip(found, weights.tolist(), shares, strict=True):
        if weight < _LEAST_WEIGHT:
            break
        if (stem := frozen.stems[leads[0].term]) not in typed:
            choices.append(_choice(reading, leads, weight, share * (len(choices) < _MOST_FINDERS)))
        elif options.reweight:
            emphasis[typed[stem]] = weight
    return Clicked(choices, emphasis)


def _choice(reading: Reading, leads: list[Lead], weight: float, share: float) -> Choice:
    """A clicked term as a choice. `share` is its evidence divided by the best term's."""
    frozen, best = reading.frozen, leads[0]
    addition = Addition(
        frozen.labels[best.term],
        rounded(weight),
        RELATIONS[RELATED],
        tuple(dict.fromkeys(reading.names[lead.concept] for lead in leads)),
        {CLICKS: rounded(best.score)},
        f"{best.visitors:,} {'clicks after' if frozen.meta[CLICKS]['summed'] else 'visitors who searched'} "
        f"“{frozen.labels[best.origin]}” opened records about “{frozen.labels[best.term]}”",
    )
    precision = share if _stands_for_query(reading, leads) else 0
    return Choice(addition, None, best.term, precision=precision, exact=frozen.exact_only.item(best.term))


def _stands_for_query(reading: Reading, leads: list[Lead]) -> bool:
    """Whether enough visitors opened records that lack a typed word, and so could not be found by it."""
    frozen, sure = reading.frozen, [lead for lead in leads if lead.visitors >= _SURE_VISITORS]
    if frozen.stem_hits[leads[0].term] > max(_MOST_HITS[0], _MOST_HITS[1] * frozen.records):
        return False
    is_whole = len({lead.origin for lead in sure}) == len(reading.words) > 1
    return sum(lead.share for lead in sure) >= _SURE_SHARE and any(
        not lead.is_held and (is_whole or frozen.hits[lead.origin] <= _RARE_WORD * frozen.records)
        for lead in sure
    )


def _merged(related: Choice, clicked: Choice) -> Choice:
    old, new = related.addition, clicked.addition
    addition = old._replace(
        weight=rounded(min(old.weight + new.weight, 1)),
        from_=tuple(dict.fromkeys(new.from_ + old.from_)),
        sources=old.sources | new.sources,
        reason=f"{new.reason}; {old.reason}",
    )
    return related._replace(addition=addition, precision=max(related.precision, clicked.precision))
