"""The answers that a worker gave most recently, as it sent them."""

from tesa.cache import MemoryCache
from tesa.errors import OptionError

DEFAULT_MEGABYTES = 16


def cache_megabytes(given: float | None) -> float:
    if not (given is None or (isinstance(given, int | float) and 0 <= given < float("inf"))):
        raise OptionError("cache_mb", f"must be a number that is not negative, not {given!r}")
    return DEFAULT_MEGABYTES if given is None else given


class AnswerCache:
    def __init__(self, megabytes: float) -> None:
        self._answers: MemoryCache[bytes] = MemoryCache(megabytes * 1e6)
        self.is_on, self.get = megabytes > 0, self._answers.get

    def keep(self, key: str, answer: bytes) -> None:
        """Store a copy of an answer, as orjson's own bytes hold on to a larger buffer."""
        self._answers.keep(key, bytes(memoryview(answer)), len(answer))
