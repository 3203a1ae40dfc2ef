"""The statistics of the two papers."""

import math
from typing import NamedTuple

import numpy as np
from scipy import stats

from tesa.storage import Array

THRESHOLDS = tuple(n / 10 for n in range(10))

_Z = 1.959964  # two-sided, at 95%
_NEARLY_ONE = 1 - 1e-9  # Fisher's z has no value at 1


class RocPoint(NamedTuple):
    """A rate is None where it would divide by zero."""

    threshold: float
    true_positive_rate: float | None
    false_positive_rate: float | None
    accuracy: float
    precision: float | None


def spearman(x: Array, y: Array) -> float | None:
    """Spearman's ρ, or None where either side has only one value."""
    if len(x) < 2 or not np.ptp(x) or not np.ptp(y):
        return None
    return float(stats.spearmanr(x, y).statistic)


def zou_interval(first: float, second: float, between: float, n: int) -> tuple[float, float]:
    """Zou's (2007) 95% interval for first − second: two correlations with one variable, in one sample.

    >>> [round(bound, 2) for bound in zou_interval(0.396, 0.179, 0.088, 66)]
    [-0.09, 0.52]
    """
    a, b = (max(-_NEARLY_ONE, min(r, _NEARLY_ONE)) for r in (first, second))
    covariance = (between - a * b / 2) * (1 - a**2 - b**2 - between**2) + between**3
    dependence = max(-1, min(covariance / ((1 - a**2) * (1 - b**2)), 1))

    def reach(r: float, side: int) -> float:
        return abs(math.tanh(math.atanh(r) + side * _Z / math.sqrt(n - 3)) - r)

    def margin(x: float, y: float) -> float:
        return math.sqrt(max(x**2 + y**2 - 2 * dependence * x * y, 0))

    return a - b - margin(reach(a, -1), reach(b, 1)), a - b + margin(reach(a, 1), reach(b, -1))


def roc(scores: Array, related: Array) -> list[RocPoint]:
    """A point for each threshold, over which a score counts as related."""

    def share(flags: Array) -> float | None:
        return float(flags.mean()) if len(flags) else None

    points = []
    for threshold in THRESHOLDS:
        taken = scores > threshold
        accuracy = float((taken == related).mean())
        points.append(
            RocPoint(
                threshold, share(taken[related]), share(taken[~related]), accuracy, share(related[taken])
            )
        )
    return points
