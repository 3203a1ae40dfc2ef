"""The one formula that turns features into weights. docs/method.md works through an example."""

from functools import reduce

import numpy as np

from tesa.expander.related import constants
from tesa.expander.related.candidates import Features, trusted
from tesa.expander.tuning import Tuning
from tesa.storage import Array


def weights(features: Features, concepts: float, tuning: Tuning) -> Array:
    """What a match on each candidate counts, against a typed word's 1. `concepts` is the query's number.

    A term has a score of `related_weight` × GAIN × concepts × evidence × fit × topicality,
    times three penalties:

    - SIBLING, if it has some of the typed words and not all;
    - OUTSIDE_CATALOG, if the catalogue does not have it;
    - stem_share ** STEM_POWER, as an engine that stems also finds other words with it.

    Its weight is score / (1 + score / most), which levels off towards the most that it may weigh.
    """
    evidence = trusted(features.evidence)
    fit, most = features.agreement, constants.MOST_RELATED_WEIGHT
    if features.encoder_fit is not None:
        fit, most = fit * features.encoder_fit, constants.MOST_ENCODED_WEIGHT
    sure = [values for kind, values in features.evidence.items() if kind in constants.SURE_EVIDENCE]
    strongest = np.maximum(reduce(np.maximum, sure) ** 2, features.listed)
    fit = np.maximum(fit, strongest)  # no vector can veto a strong edge
    score = tuning.related_weight * constants.GAIN * concepts * evidence * fit * features.topicality
    score[features.is_sibling] *= constants.SIBLING
    score[~features.in_catalog] *= constants.OUTSIDE_CATALOG
    score *= features.stem_share**constants.STEM_POWER
    related: Array = score / (1 + score / most)
    return related
