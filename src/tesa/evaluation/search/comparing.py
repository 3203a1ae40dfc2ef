"""Plain search beside expanded search."""

from typing import NamedTuple

import numpy as np

from tesa.evaluation.search.judging import Judge
from tesa.evaluation.search.losses import Loss, explain
from tesa.evaluation.search.metrics import METRICS, NDCG
from tesa.evaluation.significance import Difference, paired_difference
from tesa.expander import Expander
from tesa.progress import Progress, silent
from tesa.storage import Array

_TIE = 1e-9


class Outcome(NamedTuple):
    """One metric's score for each query."""

    plain: Array
    expanded: Array

    @property
    def gain(self) -> float | None:
        """The relative change of the mean; None where plain search scores 0."""
        return float(self.expanded.sum() / self.plain.sum() - 1) if self.plain.any() else None

    @property
    def difference(self) -> Difference:
        return paired_difference(self.plain, self.expanded)

    @property
    def won(self) -> int:
        return int(np.count_nonzero(self.expanded > self.plain + _TIE))

    @property
    def lost(self) -> int:
        return int(np.count_nonzero(self.expanded < self.plain - _TIE))

    @property
    def tied(self) -> int:
        return len(self.plain) - self.won - self.lost


class HitCounts(NamedTuple):
    """How many records one search found for each query."""

    counts: Array

    def summary(self) -> dict[str, float]:
        median, high = np.percentile(self.counts, [50, 90], method="inverted_cdf").tolist()
        return {"median": median, "p90": high, "no_hits": int(np.count_nonzero(self.counts == 0))}


class Comparison(NamedTuple):
    outcomes: dict[str, Outcome]
    """By the metric's name."""
    losses: list[Loss]
    """The worst first."""
    hits: dict[str, HitCounts]
    """Of the `plain` and the `expanded` search."""


def compare(judge: Judge, expander: Expander, losses: int = 5, progress: Progress = silent) -> Comparison:
    plain, expanded = judge.plain(METRICS, progress), judge.expanded(expander, METRICS, progress)
    outcomes = {metric.name: Outcome(plain[:, n], expanded[:, n]) for n, metric in enumerate(METRICS)}
    top = outcomes[NDCG.name]
    worst = np.argsort(top.expanded - top.plain, kind="stable")[: min(losses, top.lost)].tolist()
    explained: list[Loss] = []
    for n in worst:
        progress("Explaining the losses", len(explained), len(worst))
        topic = judge.topics[n]
        explained.append(explain(judge, topic, judge.expand(expander, topic), float(top.plain[n])))
    progress("Counting the hits", 0, None)
    before, after = map(HitCounts, judge.hits(expander))
    return Comparison(outcomes, explained, {"plain": before, "expanded": after})
