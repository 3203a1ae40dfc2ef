"""From a query's topic to its related terms, best first: evidence, then features, then weights."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from tesa.expander.related import constants, scoring
from tesa.expander.related.candidates import Features, candidates
from tesa.expander.related.encoded import EncodedQuery, encode
from tesa.expander.related.evidence.base import Evidence, Support
from tesa.expander.related.evidence.edges import edge_evidence
from tesa.expander.related.evidence.feedback import Feedback, UnavailableError
from tesa.expander.related.evidence.nearest import ENCODER_EVIDENCE
from tesa.expander.related.topic import Topic
from tesa.expander.tuning import Tuning
from tesa.frozen.encodings import Encodings

EVIDENCE: Mapping[str, Callable[[Topic], Evidence]] = {"edges": edge_evidence}
"""The kinds of evidence that need only the graph. `constants.TRUST` weighs them."""


class Related(NamedTuple):
    node: int
    weight: float
    number: int
    """Its place in the arrays of `RelatedTerms.features`."""


class RelatedTerms(NamedTuple):
    topic: Topic
    terms: list[Related]
    """Those that weigh enough, best first."""
    features: Features
    evidence: Mapping[str, Evidence]
    encoded: EncodedQuery | None
    notice: str | None = None
    """Why the index gave no evidence, if it was asked."""

    def support(self, term: Related) -> Support:
        """Why a term was proposed, for people to read. It is worked out only for those that are added."""
        features, n = self.features, term.number
        kinds = (kind for kind, values in features.evidence.items() if values.item(n))
        supports = [self.evidence[kind].support(term.node) for kind in kinds]
        reason = "".join(f"{support.reason}; " for support in supports)
        reason += f"fits the query by {features.agreement.item(n):.2f}"
        if features.encoder_fit is not None:
            reason += f", and for the encoder by {features.encoder_fit.item(n):.2f}"
        if not features.in_catalog[n]:
            reason += "; lowered, as the catalogue does not have it"
        sources = {source: score for support in supports for source, score in support.sources.items()}
        concepts = supports[0].concepts or tuple(self.topic.importance)
        return Support(reason, sources, concepts, supports[0].relation, supports[0].origin)


def related_terms(
    topic: Topic, tuning: Tuning, encodings: Encodings | None, feedback: Feedback | None
) -> RelatedTerms:
    evidence = {kind: find(topic) for kind, find in EVIDENCE.items()}
    if encoded := encode(encodings, topic) if encodings else None:
        evidence |= {kind: find(encoded) for kind, find in ENCODER_EVIDENCE.items()}

    def ranked(evidence: Mapping[str, Evidence]) -> RelatedTerms:
        nodes, features = candidates(topic, evidence, encoded)
        weights = scoring.weights(features, topic.concept_count, tuning)
        best = (-weights).argsort(kind="stable")[: (weights >= constants.LEAST_WEIGHT).sum()]
        terms = list(map(Related, nodes[best].tolist(), weights[best].tolist(), best.tolist()))
        return RelatedTerms(topic, terms, features, evidence, encoded)

    related = ranked(evidence)
    if feedback is None or not (topic.seeds and tuning.related_terms and tuning.related_weight):
        return related
    try:
        return ranked(evidence | {"live": feedback.evidence(_first_search(related, tuning))})
    except UnavailableError as error:
        return related._replace(notice=f"{error}, so the graph answered alone")


def _first_search(related: RelatedTerms, tuning: Tuning) -> dict[str, float]:
    """The query as the graph alone widens it, in single words, for the index."""
    topic, best = related.topic, related.terms[: tuning.related_terms]
    scale = min(tuning.related_weight * topic.words / (sum(term.weight for term in best) or 1), 1)
    added = {term.node: term.weight * scale for term in best}
    sure = (synonym for synonym in topic.synonyms.found if synonym.is_sure)
    added |= {each.node: each.strength * constants.FEEDBACK_SYNONYM_WEIGHT for each in sure}
    query: dict[str, float] = defaultdict(float)
    for node, weight in added.items():
        frozen = topic.reading.frozen
        for key in (keys := frozen.language.words(frozen.labels[node])):
            query[key] += weight / len(keys)
    return query | {word.key: 1.0 for word in topic.reading.words}
