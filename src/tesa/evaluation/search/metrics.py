"""The measures of one ranking, as trec_eval defines them. `relevant` holds the grades above 0."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple


def ndcg(ranking: Sequence[str], relevant: Mapping[str, float], depth: int) -> float:
    """
    >>> round(ndcg(["x", "b", "a"], {"a": 2, "b": 1}, 10), 4)  # (1 / log2(3) + 2 / 2) / (2 + 1 / log2(3))
    0.6199
    """
    ideal = sorted(relevant.values(), reverse=True)[:depth]
    return _discounted(relevant.get(id, 0) for id in ranking[:depth]) / _discounted(ideal)


def _discounted(grades: Iterable[float]) -> float:
    return sum(grade / math.log2(rank + 1) for rank, grade in enumerate(grades, 1))


def recall(ranking: Sequence[str], relevant: Mapping[str, float], depth: int) -> float:
    return sum(id in relevant for id in ranking[:depth]) / len(relevant)


def average_precision(ranking: Sequence[str], relevant: Mapping[str, float], depth: int) -> float:
    ranks = [rank for rank, id in enumerate(ranking[:depth], 1) if id in relevant]
    return sum(found / rank for found, rank in enumerate(ranks, 1)) / len(relevant)


class Metric(NamedTuple):
    name: str
    formula: Callable[[Sequence[str], Mapping[str, float], int], float]
    depth: int

    def of(self, ranking: Sequence[str], relevant: Mapping[str, float]) -> float:
        return self.formula(ranking, relevant, self.depth)


NDCG = Metric("nDCG@10", ndcg, 10)
RECALL = Metric("recall@100", recall, 100)
MAP = Metric("MAP", average_precision, 1000)
METRICS = (NDCG, RECALL, MAP)
