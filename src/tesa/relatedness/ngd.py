"""Normalised Google distance: texts are related when documents hold both more often than by chance."""

from collections.abc import Callable, Iterable, Sequence
from numbers import Real

import numpy as np

from tesa.errors import OptionError, whole_number
from tesa.index.protocol import Index
from tesa.relatedness.base import Measure, Pair, batches, required_index
from tesa.relatedness.query_terms import required_terms
from tesa.storage import Array

Counts = Callable[[tuple[str, ...]], float]
"""Given one text or two, the number of documents that hold them all."""

_BATCH = 200_000  # pairs; an index finds each term's documents once in a batch


def ngd_similarity(first: Array, second: Array, both: Array, total: float) -> Array:
    """1 − NGD, clipped to 0..1, from the counts of each text and of the two together."""
    fewer, more = np.minimum(first, second), np.maximum(first, second)
    cooccur = (both > 0) & (fewer > 0)
    distance = np.log(more[cooccur] / both[cooccur]) / np.maximum(np.log(total / fewer[cooccur]), 1e-12)
    scores = np.zeros(len(both))
    scores[cooccur] = (1 - distance).clip(0, 1)
    return scores


class Ngd(Measure):
    """Counts come from the index's documents that hold every text of `within`, or else from `counts`."""

    name = "ngd"

    def __init__(
        self,
        index: Index | None,
        *,
        within: str | Sequence[str] = (),
        counts: Counts | None = None,
        total: int | None = None,
    ) -> None:
        within = [within] if isinstance(within, str) else list(within)
        self._counts = counts
        if counts is not None:
            if not callable(counts):
                raise OptionError("counts", f"must be a function, not {counts!r}")
            if within:
                raise OptionError("within", "filters an index, so it cannot be combined with counts")
            self._total = whole_number("total", total)
            return
        if total is not None:
            raise OptionError("total", "applies only with counts")
        self._index = required_index(index, self.name)
        groups = required_terms(within, self._index)
        self._filter = [term for group in groups for term in group]
        self._total = int(self._index.hit_counts([self._filter])[0]) if within else len(self._index)
        if not self._total or not all(groups):
            raise OptionError("within", f"no document holds {' and '.join(map(repr, within))}")

    def scores(self, pairs: Iterable[Pair]) -> Array:
        scores = [np.zeros(0)]
        for texts, rows in batches(pairs, _BATCH):
            count = self._counter(texts)
            alone = count([[n] for n in range(len(texts))])
            first, second, both = alone[rows[:, 0]], alone[rows[:, 1]], np.zeros(len(rows))
            known = (first > 0) & (second > 0)
            distinct, positions = np.unique(np.sort(rows[known], axis=1), axis=0, return_inverse=True)
            both[known] = count(distinct.tolist())[positions.ravel()]
            scores.append(ngd_similarity(first, second, both, self._total))
        return np.concatenate(scores)

    def knows(self, texts: Iterable[str]) -> Array:
        texts = list(texts)
        return self._counter(texts)([[n] for n in range(len(texts))]) > 0

    def _counter(self, texts: Sequence[str]) -> Callable[[list[list[int]]], Array]:
        """Counts the documents that hold each group of texts, which are given by their positions."""
        if (counts := self._counts) is not None:
            return lambda groups: np.array(
                [_checked(counts, tuple(texts[n] for n in group)) for group in groups], float
            )
        terms = required_terms(texts, self._index)

        def query(group: list[int]) -> list[str]:
            wanted = [term for n in group for term in terms[n]]
            return wanted and wanted + self._filter

        return lambda groups: self._index.hit_counts(list(map(query, groups)))


def _checked(counts: Counts, texts: tuple[str, ...]) -> float:
    count: object = counts(texts)
    if not isinstance(count, Real) or not 0 <= float(count) < np.inf:
        raise OptionError("counts", f"must return a number from 0 up, and returned {count!r} for {texts!r}")
    return float(count)
