"""The order of work in choosing a query's additions."""

from collections import defaultdict
from typing import NamedTuple

from tesa.analysis.words import words
from tesa.expander.admitting import Choice, Gate
from tesa.expander.context import Context
from tesa.expander.live import Feedback, UnavailableError
from tesa.expander.options import STRENGTHS, Options
from tesa.expander.related import Related, related
from tesa.expander.stand_ins import stand_ins
from tesa.expander.voting import Voter
from tesa.query.tree import Match

_LIVE_WEIGHT = 1.5  # terms that the query's own documents confirm bear more weight
_LIVE_TERMS = 1.25
_STAND_IN_PROBE = 0.5  # an index adds synonyms up, so in its query they weigh less


class Chosen(NamedTuple):
    choices: list[Choice]
    reinforced: dict[str, float]
    mode: str = "graph"
    notice: str | None = None


def choose(
    context: Context, excluded: list[Match], options: Options, voter: Voter, feedback: Feedback | None
) -> Chosen:
    gate = Gate(context, excluded, options)
    standing = list(stand_ins(context, gate, options))
    gate.keep_whole(standing)
    strength = STRENGTHS[options.strength]
    size = round(context.tuning.related_terms * strength) if options.limit is None else options.limit
    weight = context.tuning.related_weight * strength
    if not (context.seeds and size and weight):
        return Chosen(standing, {})

    ballots = voter.ballots(context)
    votes = voter.count(context, ballots)
    found = related(context, gate.copy(), ballots, votes, size, weight)
    if feedback is None:
        return Chosen(standing + found.choices, found.reinforced)
    try:
        shares = feedback.shares(_probe(context, standing, found))
    except UnavailableError as error:
        return Chosen(
            standing + found.choices, found.reinforced, "graph", f"{error}, so the graph answered alone"
        )
    votes = voter.with_feedback(context, votes, *shares)
    found = related(context, gate, ballots, votes, round(size * _LIVE_TERMS), weight * _LIVE_WEIGHT)
    return Chosen(standing + found.choices, found.reinforced, "live")


def _probe(context: Context, standing: list[Choice], found: Related) -> dict[str, float]:
    """The query as the graph widened it, in single words, for the index."""
    probe: dict[str, float] = defaultdict(float)
    for word, boost in context.typed_boosts(found.reinforced).items():
        probe[word.key] += boost
    for choice in standing + found.choices:
        for key in words(choice.addition.term):
            probe[key] += choice.boost * (_STAND_IN_PROBE if choice.span else 1)
    return probe
