"""Learning which runs of words are terms."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from tesa.analysis.language import Language
from tesa.analysis.stream import Stream, Vocabulary
from tesa.analysis.words import BREAK, is_label
from tesa.builder import constants
from tesa.storage import Array


def learn_phrases(sample: Stream, vocabulary: Vocabulary, min_count: int) -> list[str]:
    """The keys of runs that are frequent, hold together, and often stand with no other word attached."""
    names = vocabulary.key_list
    keys = vocabulary.key_of[sample.tokens]
    label = np.array([is_label(name) and len(name) < 3 for name in names])
    letter = label & np.array([name.isalpha() for name in names])
    attaches = vocabulary.is_word & ~np.array([name in vocabulary.language.filler_keys for name in names])
    usable = vocabulary.is_word | label | np.array([name in vocabulary.language.connectors for name in names])

    counts: Counter[tuple[str, ...]] = Counter()
    counts.update({(names[key],): n for key, n in enumerate(np.bincount(keys).tolist()) if n >= min_count})
    phrases = []
    for length, starts, runs in _frequent_runs(keys, usable, min_count):
        count = np.bincount(runs)
        in_initials = letter[keys[starts]] & letter[keys[starts - 2]] & ~usable[keys[starts - 1]]  # U.S.
        free_left = np.bincount(runs, ~(attaches[keys[starts - 1]] | in_initials)) / count
        free_right = np.bincount(runs, ~attaches[keys[starts + length]]) / count
        free = np.minimum(free_left, free_right) >= constants.LEAST_FREE_SHARE
        example = np.empty(len(count), np.int64)
        example[runs] = starts
        rows = keys[example[:, None] + np.arange(length)].tolist()
        for row, n, is_free in zip(rows, count.tolist(), free.tolist(), strict=True):
            run = tuple(names[key] for key in row)
            counts[run] = n
            if is_free and _well_formed(run, vocabulary.language):
                needed = (
                    constants.LEAST_OF_COHESION
                    if vocabulary.language.connectors.intersection(run)
                    else constants.LEAST_COHESION
                )
                if _cohesion(run, counts, len(keys)) >= needed:
                    phrases.append(" ".join(run))
    return phrases


def _frequent_runs(keys: Array, usable: Array, min_count: int) -> Iterator[tuple[int, Array, Array]]:
    """For each length, where the frequent runs start and which run each is. Only frequent runs grow."""
    frequent = usable & (np.bincount(keys, minlength=len(usable)) >= min_count)
    starts = np.flatnonzero(frequent[keys])
    runs = keys[starts].astype(np.int64)
    for length in range(2, constants.LONGEST_PHRASE + 1):
        grows = np.flatnonzero(np.diff(starts) == 1)
        starts = starts[grows]
        _, runs, counts = np.unique(
            runs[grows] << 32 | keys[starts + length - 1], return_inverse=True, return_counts=True
        )
        kept = counts >= min_count
        starts, runs = starts[kept[runs]], (np.cumsum(kept) - 1)[runs[kept[runs]]]
        if not len(starts):
            return
        yield length, starts, runs


def _well_formed(run: tuple[str, ...], language: Language) -> bool:
    first, last = run[0], run[-1]
    connectors = language.connectors
    if first in language.stop_words or last in connectors or BREAK in run or first.isdigit():
        return False
    if last in language.filler_keys - _HEADS or (first in language.filler_keys and not is_label(run[1])):
        return False
    joined = next((after for key, after in pairwise(run) if key in connectors), None)
    if joined and ((joined in language.stop_words and is_label(joined)) or is_label(last)):
        return False
    return any(not is_label(key) and key not in connectors and key not in language.filler_keys for key in run)


_HEADS = frozenset({"factor", "effect", "analyze", "method", "change", "review", "study"})
"""Keys of the fillers that do end terms: `risk factor`, `climate change`, `cohort study`."""


def _cohesion(run: tuple[str, ...], counts: Counter[tuple[str, ...]], total: int) -> float:
    by_chance = max(counts[run[:cut]] * counts[run[cut:]] for cut in range(1, len(run))) / total
    return float(np.log(counts[run] / by_chance) / np.log(total / counts[run]))
