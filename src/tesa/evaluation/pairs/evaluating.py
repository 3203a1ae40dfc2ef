"""Running the two papers' experiments."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from tesa.errors import OptionError, whole_number
from tesa.evaluation.pairs.reading import RatedPairs
from tesa.evaluation.pairs.report import Agreement, Difference, PairsReport, Result, SetReport, Unknown
from tesa.evaluation.pairs.statistics import roc, spearman, zou_interval
from tesa.progress import Progress, silent
from tesa.relatedness.base import DocVectorMeasure, Measure, non_zeros, resized
from tesa.storage import Array

_KEPT_SHARES = np.arange(10, 1, -1) / 10  # of the pairs, as the limit on the deviation falls


def evaluate_pairs(
    sets: Sequence[RatedPairs],
    measures: Mapping[str, Measure],
    *,
    sizes: Sequence[int] = (),
    unknown: Unknown = "zero",
    progress: Progress = silent,
) -> PairsReport:
    """Every measure on every set. `tesa`, `esa` and `ds` are run again with each of the `sizes` as M."""
    if unknown not in ("zero", "median"):
        raise OptionError("unknown", f"must be zero or median, not {unknown!r}")
    sizes = sorted({whole_number("sizes", size) for size in sizes})
    middles = list(map(_middle, sets))
    reports = []
    for rated, middle in zip(sets, middles, strict=True):
        terms = sorted({term for pair in rated.pairs for term in pair})
        related = rated.ratings >= middle
        results, scores = {}, {}
        for done, (name, measure) in enumerate(measures.items()):
            progress(f"Scoring {rated.name}", done, len(measures))
            results[name], scores[name] = _result(measure, rated, terms, related, sizes, unknown)
        counts = len(rated.pairs), len(terms), middle, int(related.sum())
        reports.append(SetReport(rated.name, *counts, results, _differences(scores, rated.ratings)))
    return PairsReport(unknown, reports)


def _middle(rated: RatedPairs) -> float:
    lowest, highest = float(rated.ratings.min()), float(rated.ratings.max())
    low, high = rated.scale or (lowest, highest)
    if not low <= lowest <= highest <= high:
        raise OptionError("scale", f"{rated.name} has ratings from {lowest:g} to {highest:g}")
    return (low + high) / 2


def _result(
    measure: Measure, rated: RatedPairs, terms: list[str], related: Array, sizes: list[int], unknown: Unknown
) -> tuple[Result, Array]:
    lengths = non_zeros(measure, terms) if isinstance(measure, DocVectorMeasure) else None
    known = measure.knows(terms) if lengths is None else lengths > 0
    covered = known[np.searchsorted(terms, rated.pairs)].all(axis=1)

    def scored(by: Measure) -> Array:
        scores = by.scores(rated.pairs)
        fill = np.median(scores[covered]) if unknown == "median" and covered.any() else 0
        return np.where(covered, scores, fill)

    scores = scored(measure)
    others = {size: resized(measure, size) for size in sizes} if isinstance(measure, DocVectorMeasure) else {}
    result = Result(
        rho=spearman(scores, rated.ratings),
        recall=float(known.mean()),
        coverage=float(covered.mean()),
        rho_covered=spearman(scores[covered], rated.ratings[covered]),
        non_zeros=float(lengths[known].mean()) if lengths is not None and known.any() else None,
        by_size={size: spearman(scored(other), rated.ratings) for size, other in others.items()},
        by_agreement=_by_agreement(scores, rated),
        roc=roc(scores, related),
    )
    return result, scores


def _by_agreement(scores: Array, rated: RatedPairs) -> list[Agreement]:
    if rated.deviations is None:
        return []
    points = []
    for limit in dict.fromkeys(np.quantile(rated.deviations, _KEPT_SHARES, method="higher").tolist()):
        kept = rated.deviations <= limit
        points.append(Agreement(limit, int(kept.sum()), spearman(scores[kept], rated.ratings[kept])))
    return points


def _differences(scores: Mapping[str, Array], ratings: Array) -> list[Difference]:
    rhos = {name: rho for name, values in scores.items() if (rho := spearman(values, ratings)) is not None}
    differences = []
    for a, b in combinations(sorted(rhos, key=lambda name: -rhos[name]), 2):
        interval = zou_interval(rhos[a], rhos[b], spearman(scores[a], scores[b]) or 0, len(ratings))
        differences.append(Difference(a, b, rhos[a] - rhos[b], interval))
    return differences
