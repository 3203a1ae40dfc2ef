"""Choosing the expander's settings from a grid, and checking by cross-validation that it pays."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np

from tesa.errors import OptionError
from tesa.evaluation.search.judging import Judge
from tesa.evaluation.search.metrics import NDCG
from tesa.expander import Expander
from tesa.expander.tuning import Tuning
from tesa.progress import Progress, silent
from tesa.storage import Array

FOLDS = 5
_ROUNDS = 20  # one division into folds is a noisy estimate, and another costs no searches
_LEAST_QUERIES = 2 * FOLDS
_LEAST_GAIN = 1e-9

# Multiples of the defaults. A finer grid fits the noise of a few hundred queries.
_RELATED_WEIGHTS = (1, 0.5, 1.5, 0.25)
_RELATED_TERMS = (1, 0.5, 1.5)
_SYNONYM_WEIGHTS = (1, 0.5)
_PHRASE_WEIGHTS = (1, 0)


class Tuned(NamedTuple):
    """The scores are mean nDCG@10."""

    settings: Tuning
    """The best on all the queries, or the defaults where tuning did not beat them held out."""
    default: float
    held_out: float
    """With each query scored under the settings that the other folds chose."""
    tried: int

    @property
    def kept_defaults(self) -> bool:
        return self.settings == Tuning()


def grid() -> list[Tuning]:
    """The defaults come first, and so win ties."""
    usual = Tuning()
    related = [*product(_RELATED_WEIGHTS, _RELATED_TERMS), (0, 1)]
    return [
        Tuning(
            related_weight=round(usual.related_weight * weight, 3),
            related_terms=round(usual.related_terms * terms),
            synonym_weight=round(usual.synonym_weight * synonym, 3),
            phrase_weight=round(usual.phrase_weight * phrase, 3),
        )
        for (weight, terms), synonym, phrase in product(related, _SYNONYM_WEIGHTS, _PHRASE_WEIGHTS)
    ]


def check_tunable(queries: int) -> None:
    if queries < _LEAST_QUERIES:
        raise OptionError("tune", f"needs at least {_LEAST_QUERIES} judged queries, not {queries}")


def tune(judge: Judge, expander_with: Callable[[Tuning], Expander], progress: Progress = silent) -> Tuned:
    candidates = grid()
    scores = np.zeros((len(candidates), len(judge.topics)))
    for n, settings in enumerate(candidates):
        progress("Tuning", n, len(candidates))
        scores[n] = judge.expanded(expander_with(settings), [NDCG])[:, 0]
    return choose(candidates, scores)


def choose(candidates: list[Tuning], scores: Array) -> Tuned:
    """`scores` is candidates × queries, with the defaults in the first row."""
    means, held_out = scores.mean(axis=1), _cross_validated(scores)
    best = int(means.argmax()) if held_out > means[0] + _LEAST_GAIN else 0
    return Tuned(candidates[best], float(means[0]), held_out, len(candidates))


def _cross_validated(scores: Array) -> float:
    chance, queries, total = np.random.default_rng(0), len(scores[0]), 0.0
    for _ in range(_ROUNDS):
        for fold in np.array_split(chance.permutation(queries), FOLDS):
            chosen = np.delete(scores, fold, axis=1).mean(axis=1).argmax()
            total += float(scores[chosen, fold].sum())
    return total / (_ROUNDS * queries)
