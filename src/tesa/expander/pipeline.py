"""The steps from a query's concepts to its additions: candidates, features, weights, filters."""

from collections import defaultdict
from typing import NamedTuple

from tesa.analysis.words import words
from tesa.expander import constants, scoring, selection
from tesa.expander.blocking import without_blocked
from tesa.expander.candidates import EVIDENCE, candidates
from tesa.expander.choice import Choice
from tesa.expander.encoded import EncodedQuery
from tesa.expander.evidence.base import Evidence
from tesa.expander.evidence.feedback import Feedback, UnavailableError
from tesa.expander.evidence.nearest import ENCODER_EVIDENCE
from tesa.expander.filters import Filters
from tesa.expander.options import STRENGTHS, Options
from tesa.expander.query_model import QueryModel
from tesa.expander.tuning import Tuning
from tesa.graph.frozen import RULES


class Chosen(NamedTuple):
    choices: list[Choice]
    """Best first."""
    unblocked: list[Choice]
    """What they would be if the rules blocked nothing."""
    mode: str
    notice: str | None


def choose(
    model: QueryModel,
    encoded: EncodedQuery | None,
    filters: Filters,
    options: Options,
    tuning: Tuning,
    feedback: Feedback | None,
) -> Chosen:
    strength = STRENGTHS[options.strength]
    tuning = tuning._replace(
        related_weight=tuning.related_weight * strength,
        related_terms=round(tuning.related_terms * strength) if options.limit is None else options.limit,
    )
    evidence = {kind: find(model) for kind, find in EVIDENCE.items()}
    if encoded:
        evidence |= {kind: find(encoded) for kind, find in ENCODER_EVIDENCE.items()}
    choices = _choices(model, encoded, evidence, filters, tuning)
    mode, notice = "graph", None
    if feedback is not None and model.seeds and tuning.related_terms and tuning.related_weight:
        try:
            evidence["live"] = feedback.evidence(_first_search(model, choices))
        except UnavailableError as error:
            notice = f"{error}, so the graph answered alone"
        else:
            mode, choices = "live", _choices(model, encoded, evidence, filters, tuning)

    def others() -> list[Choice]:
        return _kept(_choices(model, encoded, evidence, filters.with_blocks(), tuning), options)

    unblocked = _kept(choices, options)
    return Chosen(without_blocked(model.frozen, unblocked, filters.blocked, others), unblocked, mode, notice)


def _choices(
    model: QueryModel,
    encoded: EncodedQuery | None,
    evidence: dict[str, Evidence],
    filters: Filters,
    tuning: Tuning,
) -> list[Choice]:
    found = candidates(model, evidence, encoded)
    weights = scoring.weights(found.features, model.concept_count, tuning)
    choices = selection.spellings(model, filters) + selection.completions(model, filters)
    choices += selection.synonyms(model, weights, filters, choices)
    most_weight = tuning.related_weight * max(model.topic_words, 1)
    return choices + selection.related(
        model,
        found,
        evidence,
        weights,
        filters,
        choices,
        most_terms=tuning.related_terms,
        most_weight=most_weight,
    )


def _first_search(model: QueryModel, choices: list[Choice]) -> dict[str, float]:
    """The query as the graph widened it, in single words, for the index."""
    query: dict[str, float] = defaultdict(float)
    for word in model.words:
        query[word.key] += 1
    for choice in choices:
        for key in words(choice.addition.term):
            query[key] += choice.boost * (constants.FEEDBACK_SYNONYM_WEIGHT if choice.span else 1)
    return query


def _kept(choices: list[Choice], options: Options) -> list[Choice]:
    """Under a limit, what the rules link is the last to go."""
    choices = [choice for choice in choices if choice.addition.weight >= max(options.min_weight, 1e-4)]
    if options.limit is not None:
        choices.sort(key=lambda choice: (RULES not in choice.addition.sources, -choice.addition.weight))
    return sorted(choices[: options.limit], key=lambda choice: -choice.addition.weight)
