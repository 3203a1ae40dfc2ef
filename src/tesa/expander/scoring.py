"""From a candidate's features to its score."""

from collections.abc import Mapping

import numpy as np

from tesa.expander import constants
from tesa.storage import Array


def score(features: Mapping[str, Array]) -> Array:
    fit = np.where(features["cosine"] == 0, constants.UNPLACED_COSINE, np.maximum(features["cosine"], 0.01))
    fit = fit * features["addable"] * np.where(features["in_catalog"], 1, constants.OUTSIDE_CATALOG)
    evidence = _scaled(features["edges"]) + constants.LATENT_VOTE * _scaled(features["latent"])
    scores = _scaled(evidence * (features["frequency"] + 1.0) ** -constants.COMMON_POWER * fit)
    if "live" in features:
        scores = (1 - constants.LIVE_SHARE) * scores + constants.LIVE_SHARE * _scaled(features["live"] * fit)
    return scores


def _scaled(scores: Array) -> Array:
    scaled: Array = scores / max(np.sort(scores)[-constants.COUNTED :].sum(), 1e-12)
    return scaled
