"""Finding what starts in a stretch of the query, without reading all that the query has."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from typing import Generic, TypeVar

from tesa.query.parser import Text

Item = TypeVar("Item")

_FEW = 32  # items; to read so many costs less than to sort them


class ByStart(Generic[Item]):
    """
    >>> ByStart([(9, "b"), (0, "a"), (4, "c")]).within(Text(4, 10))
    ['b', 'c']
    """

    def __init__(self, items: Iterable[tuple[int, Item]]) -> None:
        self._items = list(items)

    def within(self, text: Text) -> list[Item]:
        """In the order in which they were given."""
        start, end = text
        if len(self._items) <= _FEW:
            return [item for at, item in self._items if start <= at < end]
        places = self._places[bisect_left(self._places, (start, 0)) : bisect_left(self._places, (end, 0))]
        return [self._items[n][1] for n in sorted(n for _, n in places)]

    @cached_property
    def _places(self) -> list[tuple[int, int]]:
        return sorted((start, n) for n, (start, _) in enumerate(self._items))
