"""The order of work in choosing a query's additions."""

from collections import defaultdict
from typing import NamedTuple

from tesa.analysis.words import words
from tesa.expander import constants
from tesa.expander.candidates import candidates
from tesa.expander.choice import Choice
from tesa.expander.evidence.base import Evidence, Source
from tesa.expander.evidence.edges import Edges
from tesa.expander.evidence.feedback import Feedback, UnavailableError
from tesa.expander.filters import Filters
from tesa.expander.options import STRENGTHS, Options
from tesa.expander.query_model import QueryModel
from tesa.expander.selection import Related, related
from tesa.expander.synonyms import synonyms
from tesa.query.tree import Match


class Chosen(NamedTuple):
    choices: list[Choice]
    reinforced: dict[str, float]
    mode: str = "graph"
    notice: str | None = None


def choose(
    model: QueryModel,
    excluded: list[Match],
    options: Options,
    sources: dict[str, Source],
    feedback: Feedback | None,
) -> Chosen:
    filters = Filters(model, excluded, options)
    standing, taken = synonyms(model, filters, options)
    strength = STRENGTHS[options.strength]
    size = round(model.tuning.related_terms * strength) if options.limit is None else options.limit
    weight = model.tuning.related_weight * strength
    if not (model.seeds and size and weight):
        return Chosen(standing, {})

    evidence = {name: source(model) for name, source in sources.items()}
    links = Edges(model.frozen).links(model)
    found = related(model, filters, taken, links, candidates(model, evidence), size, weight)
    if feedback is None:
        return Chosen(standing + found.choices, found.reinforced)
    try:
        shares = feedback.shares(_probe(model, standing, found))
    except UnavailableError as error:
        return Chosen(
            standing + found.choices, found.reinforced, "graph", f"{error}, so the graph answered alone"
        )
    with_feedback = candidates(model, evidence | {"live": Evidence(*shares)})
    found = related(
        model,
        filters,
        taken,
        links,
        with_feedback,
        round(size * constants.LIVE_TERMS),
        weight * constants.LIVE_WEIGHT,
    )
    return Chosen(standing + found.choices, found.reinforced, "live")


def _probe(model: QueryModel, standing: list[Choice], found: Related) -> dict[str, float]:
    """The query as the graph widened it, in single words, for the index."""
    probe: dict[str, float] = defaultdict(float)
    for word, boost in model.typed_boosts(found.reinforced).items():
        probe[word.key] += boost
    for choice in standing + found.choices:
        for key in words(choice.addition.term):
            probe[key] += choice.boost * (constants.SYNONYM_PROBE if choice.span else 1)
    return probe
