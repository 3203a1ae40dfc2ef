"""The answers that a worker gave most recently, as it sent them."""

import sys
import threading

from cachetools import LRUCache

from tesa.errors import OptionError

DEFAULT_MEGABYTES = 16

_ENTRY_BYTES = 400  # the headers of the objects, and the cache's own tables
_LEAST_ENTRIES = 16  # so that one large batch does not push out all else


def cache_megabytes(given: float | None) -> float:
    if not (given is None or (isinstance(given, int | float) and 0 <= given < float("inf"))):
        raise OptionError("cache_mb", f"must be a number that is not negative, not {given!r}")
    return DEFAULT_MEGABYTES if given is None else given


class AnswerCache:
    """Bounded in bytes, keys included. It is safe to share between threads."""

    def __init__(self, megabytes: float) -> None:
        self.is_on = megabytes > 0
        self._entries: LRUCache[str, tuple[bytes, int]] = LRUCache(megabytes * 1e6, lambda entry: entry[1])
        self._lock = threading.Lock()

    def get(self, key: str) -> bytes | None:
        with self._lock:
            entry = self._entries.get(key)
        return None if entry is None else entry[0]

    def keep(self, key: str, answer: bytes) -> None:
        size = sys.getsizeof(key) + len(answer) + _ENTRY_BYTES
        if size * _LEAST_ENTRIES <= self._entries.maxsize:
            copy = bytes(memoryview(answer))  # orjson's own bytes hold on to a larger buffer
            with self._lock:
                self._entries[key] = copy, size
