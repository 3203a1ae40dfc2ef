"""A click log as arrays, with a row for each search or click."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count, pairwise
from typing import Any, Self

import numpy as np

from tesa.storage import Array

ANONYMOUS = 0
"""The one visitor of all rows that name none."""

_POSITION_BIAS = 0.7  # a result at rank r is seen with a chance of r ** -0.7
_LAST_POSITION = 20  # a click further down counts as one there, or a few stray ones would outweigh the rest
_LONGEST_QUERY = 500  # characters; a longer one is pasted text
_HASH_BITS = 60  # of a visitor's code; those above tell the kind of id
_NOBODY = {"", "-", "null", "\\n", "none", "nan", "n/a", "undefined", "(not set)", "anonymous", "guest"}

Ids = Iterable[tuple[int, str]]
"""A row's ids for its visitor, each after its kind: 3 for a user, 2 for a device, 1 for a session."""


@dataclass(frozen=True)
class ClickLog:
    queries: list[str]
    ids: list[str]
    """Of the records that were clicked."""
    passed_over: Counter[str]
    """Rows, by the cause."""
    is_summed: bool
    """Whether any row is from a summed table."""
    visitor: Array
    query: Array
    record: Array
    """Its number in `ids`, or -1 for a search with no click."""
    position: Array
    """From 1."""
    count: Array
    """1, except in a summed table."""
    time: Array

    def take(self, rows: Array) -> Self:
        columns = ("visitor", "query", "record", "position", "count", "time")
        return replace(self, **{name: getattr(self, name)[rows] for name in columns})

    @property
    def worth(self) -> Array:
        """Of each click: 1 / the chance that its position was seen."""
        worth: Array = self.position.clip(1, _LAST_POSITION) ** np.float32(_POSITION_BIAS)
        return worth


def once_each(groups: Array, visitors: Array, counts: Array) -> Array:
    """One row for each group and visitor, in the order of the groups.

    A summed table does not say whose its clicks are. Its rows may all be the same people's, so the
    one with the highest count stands for them.
    """
    pairs = groups.astype(np.int64) << 32 | visitors
    order = np.lexsort((counts, pairs)) if counts.max(initial=1) > 1 else pairs.argsort(kind="stable")
    pairs = pairs[order]
    rows: Array = order[pairs != np.append(pairs[1:], -1)]
    return rows


class LogWriter:
    """Grows a `ClickLog`. Of a visitor's id it keeps only a hash."""

    def __init__(self) -> None:
        self.passed_over: Counter[str] = Counter()
        self.is_summed = False
        self._queries: dict[str, int] = defaultdict(count().__next__)
        self._ids: dict[str, int] = defaultdict(count().__next__, {"": -1})
        self._columns: list[array[Any]] = [array(code) for code in "qiifidq"]
        self._owners: dict[int, int] = {}

    def add(
        self,
        ids: Ids,
        query: str,
        id: str = "",
        position: float = 1,
        count: int = 1,
        time: object = None,
        search: str = "",
    ) -> None:
        """A row with no `query` takes it from the row that has the same `search`, which is an id."""
        if len(query) > _LONGEST_QUERY or not (query or search):
            self.passed_over["with no query, or too long a one"] += 1
            return
        visitors, queries, records, positions, counts, times, searches = self._columns
        visitors.append(self._visitor(ids))
        queries.append(self._queries[query] if query else -1)
        records.append(self._ids[id])
        positions.append(position)
        counts.append(min(count, 2**31 - 1))
        times.append(_seconds(time) if time else 0)
        searches.append(hash(search))

    def _visitor(self, ids: Ids) -> int:
        """The code of the best id that is filled in."""
        codes = {
            kind: kind << _HASH_BITS | hash(id) % (1 << _HASH_BITS)
            for kind, id in ids
            if id.lower() not in _NOBODY
        }
        if len(codes) > 1:
            self._note_owners(pairwise(sorted(codes.values())))
        return codes[max(codes)] if codes else ANONYMOUS

    def _note_owners(self, pairs: Iterable[tuple[int, int]]) -> None:
        """A session or a device is its owner's in other rows too. One with several owners is nobody's."""
        for owned, owner in pairs:
            if owned != ANONYMOUS and self._owners.setdefault(owned, owner) != owner:
                self._owners[owned] = owned

    def _people(self, codes: Array) -> Array:
        """For each code, its person's number. A session leads to its device, and that to its user."""
        distinct, rows = np.unique(np.append(codes, ANONYMOUS), return_inverse=True)
        people = distinct.tolist()
        for _ in range(2):
            people = list(map(self._owners.get, people, people))
        return np.unique(people, return_inverse=True)[1].astype(np.int32)[rows[:-1]]

    def log(self) -> ClickLog:
        visitor, query, record, position, counts, time, search = map(np.asarray, self._columns)
        asked = np.flatnonzero((record < 0) & (query >= 0) & (search != 0))
        place = np.arange(len(query))
        if len(asked):
            asked = asked[search[asked].argsort(kind="stable")]
            own = asked[search[asked].searchsorted(search).clip(max=len(asked) - 1)]
            [joined] = np.nonzero((search[own] == search) & (record >= 0))
            own = own[joined]
            query[joined], time[joined], place[joined] = query[own], time[own], own  # it follows its search
            asker, clicker = visitor[own], visitor[joined]
            is_better = clicker >> _HASH_BITS > asker >> _HASH_BITS
            self._note_owners(zip(asker[is_better].tolist(), clicker[is_better].tolist(), strict=True))
            visitor[joined] = np.where(is_better, clicker, asker)
        if (position[record >= 0] == 0).any():  # the site counts from 0
            position += 1
        columns = self._people(visitor), query, record, position, counts, time
        log = ClickLog(list(self._queries), list(self._ids)[1:], self.passed_over, self.is_summed, *columns)
        unnamed = 0 if self.is_summed else int(((visitor == ANONYMOUS) & (record >= 0)).sum())
        self.passed_over += Counter({"with a click and no visitor, taken as one visitor's": unnamed})
        self.passed_over += Counter({"whose query_id is in no query record": int((query < 0).sum())})
        order = place.argsort(kind="stable")
        return log.take(order[query[order] >= 0]) if search.any() else log


def _seconds(time: object) -> float:
    """From ISO 8601, or seconds, milliseconds or microseconds since 1970. Any other time is 0.

    >>> _seconds("2026-03-01T10:00:00Z") == _seconds(1772359200000) == _seconds("1772359200")
    True
    """
    text = str(time)
    if text.isascii() and text.isdigit():
        return float(f"{text[:10]}.{text[10:]}")
    try:
        return datetime.fromisoformat(text).timestamp()
    except (ValueError, OverflowError):
        return 0
