"""Finding what starts in a stretch of the query, without reading all that the query has."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Generic, TypeVar

from tesa.query.parser import Text

Item = TypeVar("Item")


class ByStart(Generic[Item]):
    """
    >>> ByStart([(9, "b"), (0, "a"), (4, "c")]).within(Text(4, 10))
    ['b', 'c']
    """

    def __init__(self, items: Iterable[tuple[int, Item]]) -> None:
        self._items = list(items)
        self._places = sorted((start, n) for n, (start, _) in enumerate(self._items))

    def within(self, text: Text) -> list[Item]:
        """In the order in which they were given."""
        first, last = (bisect_left(self._places, (at, 0)) for at in text)
        return [self._items[n][1] for n in sorted(n for _, n in self._places[first:last])]
