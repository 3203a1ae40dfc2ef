"""Remembering what was worked out for a word, in bounded memory however long the words are."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_ORDINARY = 64  # characters; the number of entries bounds the memory of words up to this length
_LONG_TOTAL = 1 << 18  # characters of longer words, past which a cache starts afresh


def word_cache(function: F, entries: int = 8192, length: Callable[[Any], int] = len) -> F:
    """An `lru_cache` for a function whose first argument is a text, or has the `length` of one.

    Only a miss is measured, so a hit runs no Python code.
    """
    long_total = 0

    def on_miss(text: Any, *others: Any) -> Any:
        nonlocal long_total
        if (size := length(text)) > _ORDINARY:
            long_total += size
            if long_total > _LONG_TOTAL:
                cached.cache_clear()
                long_total = size
        return function(text, *others)

    cached = lru_cache(entries)(on_miss)
    return cast(F, cached)
