"""The one formula that turns features into weights. docs/expansion.md works through an example."""

import numpy as np

from tesa.expander import constants
from tesa.expander.candidates import Features
from tesa.expander.tuning import Tuning
from tesa.storage import Array


def weights(features: Features, concepts: float, tuning: Tuning) -> Array:
    """What a match on each candidate counts, against a typed word's 1. `concepts` is the query's number.

    A synonym weighs `synonym_weight` × equivalence. Any other term has a score of
    `related_weight` × GAIN × concepts × evidence × fit × topicality, which levels off towards a most weight.
    """
    evidence = sum(constants.TRUST[kind] * values for kind, values in features.evidence.items())
    strongest = np.max(list(features.evidence.values()), axis=0)
    fit = np.maximum(features.agreement, strongest**2)  # the latent space cannot veto strong evidence
    score = tuning.related_weight * constants.GAIN * concepts * evidence * fit * features.topicality
    score *= np.where(features.is_sibling, constants.SIBLING, 1)
    score *= np.where(features.in_catalog, 1, constants.OUTSIDE_CATALOG)
    score *= features.stem_share**constants.STEM_POWER
    related = score / (1 + score / constants.MOST_RELATED_WEIGHT)
    return np.where(features.equivalence > 0, tuning.synonym_weight * features.equivalence, related)
