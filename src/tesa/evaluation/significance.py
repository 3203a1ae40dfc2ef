"""Whether a difference could be chance."""

import math
from typing import NamedTuple

from scipy import special

from tesa.storage import Array


class Difference(NamedTuple):
    mean: float
    interval: tuple[float, float] | None
    """At 95%. None, like `p`, where there is only one pair."""
    p: float | None


def paired_difference(before: Array, after: Array) -> Difference:
    """Student's paired t-test, two-sided."""
    changes = after - before
    mean, freedom = float(changes.mean()), len(changes) - 1
    if not freedom:
        return Difference(mean, None, None)
    error = float(changes.std(ddof=1)) / math.sqrt(len(changes))
    if not error:
        return Difference(mean, (mean, mean), float(mean == 0))
    margin = error * float(special.stdtrit(freedom, 0.975))
    p = 2 * float(special.stdtr(freedom, -abs(mean) / error))
    return Difference(mean, (mean - margin, mean + margin), p)
