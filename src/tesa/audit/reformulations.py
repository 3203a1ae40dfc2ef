"""Synonyms that visitors supply: they open nothing, type other words, and then open a record."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tesa.analysis.language import Language
from tesa.clicks.log import ANONYMOUS, ClickLog
from tesa.clicks.privacy import public_queries

_LEAST_VISITORS = 3  # who made the same change
_LEAST_SHARE = 0.2  # of those who replaced these words; fewer may only have turned to a popular subject
_LONGEST_PAUSE = 600  # seconds
_MOST_WORDS = 4  # on each side of a rule


class Reformulation(NamedTuple):
    old: str
    new: str
    """The words that differ."""
    visitors: int
    query: str
    retyped: str
    opened: str
    """The commonest case: its two queries, and the id of its record."""


def reformulations(log: ClickLog, language: Language) -> Iterator[Reformulation]:
    """The changes that several visitors made to a query, commonest first. Private queries are left out."""
    is_public = public_queries(log, lambda query: language.term_key(query.lower()).split()).number >= 0
    cases: dict[tuple[str, str], dict[int, tuple[str, str, str]]] = defaultdict(dict)
    for visitor, first, second, record in _retyped(log):
        query, retyped = log.queries[first], log.queries[second]
        if is_public[first] and is_public[second] and (change := _change(query, retyped, language)):
            cases[change].setdefault(visitor, (query, retyped, log.ids[record]))
    replaced: Counter[str] = Counter()
    for (old, _), visitors in cases.items():
        replaced[old] += len(visitors)
    for (old, new), visitors in sorted(cases.items(), key=lambda case: (-len(case[1]), case[0])):
        if len(visitors) >= max(_LEAST_VISITORS, _LEAST_SHARE * replaced[old]):
            [(case, _)] = Counter(sorted(visitors.values())).most_common(1)
            yield Reformulation(old, new, len(visitors), *case)


def _retyped(log: ClickLog) -> Iterator[list[int]]:
    """A visitor, a query with no click, their next query, and a record that they opened after it."""
    log = log.take(np.lexsort((log.time, log.visitor)))
    starts = np.flatnonzero(np.diff(log.visitor, prepend=-1) | np.diff(log.query, prepend=-1))
    opened, first, second = np.maximum.reduceat(log.record, starts), starts[:-1], starts[1:]
    is_same = (log.visitor[first] == log.visitor[second]) & (log.visitor[first] != ANONYMOUS)
    is_soon = log.time[second] - log.time[second - 1] <= _LONGEST_PAUSE
    found = np.stack([log.visitor[first], log.query[first], log.query[second], opened[1:]], axis=1)
    yield from found[is_same & is_soon & (opened[:-1] < 0) & (opened[1:] >= 0)].tolist()


def _change(query: str, retyped: str, language: Language) -> tuple[str, str] | None:
    """The words between what the two share at their starts and ends. Adding or dropping words is none."""
    old, new = query.lower().split(), retyped.lower().split()
    for _ in range(2):
        while old and new and old[-1] == new[-1]:
            del old[-1], new[-1]
        old, new = old[::-1], new[::-1]
    before, after = (set(language.stems(" ".join(words)).split()) for words in (old, new))
    if before <= after or after <= before or max(len(old), len(new)) > _MOST_WORDS:
        return None
    return " ".join(old), " ".join(new)
