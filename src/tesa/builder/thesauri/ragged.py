"""Lists of lists of numbers, worked on all at once."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from tesa.storage import Array, gather, offsets_of


class Ragged(NamedTuple):
    """
    >>> lists = Ragged.of(np.array([0, 0, 2]), np.array([7, 8, 9]), 3)
    >>> [column.tolist() for column in lists.items(np.array([2, 1, 0]))]
    [[0, 2, 2], [9, 7, 8]]
    """

    starts: Array
    values: Array

    @classmethod
    def of(cls, rows: Array, values: Array, size: int) -> "Ragged":
        """`rows`, which is in order, has the row of each value."""
        return cls(offsets_of(np.bincount(rows, minlength=size)), values)

    def items(self, rows: Array) -> tuple[Array, Array]:
        """For each value of these rows, its row's position in `rows`; and the values."""
        at, starts = gather(self.starts, rows)
        return owners(starts), self.values[at]

    def lists(self) -> list[list[Any]]:
        values, starts = self.values.tolist(), self.starts.tolist()
        return [values[start:end] for start, end in pairwise(starts)]


def owners(starts: Array) -> Array:
    """The row of each value."""
    return np.arange(len(starts) - 1).repeat(np.diff(starts))


def first_few(rows: Array, limit: int, *columns: Array) -> tuple[Array, ...]:
    """`rows`, which is in order, and the columns beside it, with only the first `limit` values of a row."""
    kept = np.ones(len(rows), bool)
    kept[limit:] = rows[limit:] != rows[:-limit]
    return tuple(column[kept] for column in (rows, *columns))
