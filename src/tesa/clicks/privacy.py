"""Which queries may be learned from."""

import re
from collections import defaultdict
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy import sparse

from tesa.clicks.log import ClickLog, once_each
from tesa.storage import Array, gather, offsets_of

LEAST_VISITORS = 5
"""How many must have typed each word of a query before it is learned from."""

_PERSONAL = re.compile(r"[@＠]|%40|\d(?:[\s().,/-]{0,2}\d){5}")


def looks_personal(query: str) -> bool:
    """Whether it has an e-mail address, or a number of six digits or more.

    >>> [looks_personal(text) for text in ("ann@example.org", "call (0113) 496 0000", "census 2021")]
    [True, True, False]
    """
    return bool(_PERSONAL.search(query))


class PublicQueries(NamedTuple):
    """The queries that may be learned from. Those with the same words are one."""

    words: list[str]
    """Sorted keys."""
    holds: sparse.csr_array
    """Queries × words."""
    number: Array
    """For each of the log's queries, its row in `holds`, or -1 for a private one."""


def public_queries(log: ClickLog, words_of: Callable[[str], list[str]]) -> PublicQueries:
    bags: dict[tuple[str, ...], int] = defaultdict(count().__next__)
    keyed = (() if looks_personal(query) else sorted({*words_of(query)}) for query in log.queries)
    bag_of = np.fromiter((bags[tuple(keys)] for keys in keyed), np.int32, len(log.queries))
    words, holds = _matrix(list(bags))

    rows = once_each(bag_of[log.query], log.visitor, log.count)
    cells, starts = gather(holds.indptr, bag_of[log.query[rows]])
    typed, rows = holds.indices[cells], rows.astype(np.int32).repeat(np.diff(starts))
    del cells
    once = once_each(typed, log.visitor[rows], log.count[rows])
    is_rare = np.bincount(typed[once], log.count[rows[once]], len(words)) < LEAST_VISITORS

    public = sorted(
        bag for bag, rare in zip(bags, (holds @ is_rare).tolist(), strict=True) if bag and not rare
    )
    number = {bag: n for n, bag in enumerate(public)}
    return PublicQueries(*_matrix(public), np.array([number.get(bag, -1) for bag in bags], np.int32)[bag_of])


def _matrix(bags: list[tuple[str, ...]]) -> tuple[list[str], sparse.csr_array]:
    number = {word: n for n, word in enumerate(sorted({word for bag in bags for word in bag}))}
    columns = np.array([number[word] for bag in bags for word in bag], np.int32)
    cells = np.ones(len(columns)), columns, offsets_of(list(map(len, bags))).astype(np.int32)
    return list(number), sparse.csr_array(cells, (len(bags), len(number)))
