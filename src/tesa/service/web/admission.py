"""Large requests run one at a time, and only a few may wait, so that they do not hold up small ones."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from werkzeug.exceptions import ServiceUnavailable

from tesa.service.schema.models import BatchRequest, Parameters, RewriteRequest

LARGE_CHARACTERS = 1000
LARGE_BATCH = 10
MOST_LARGE = 4


class Turns:
    """One thread at a time. With `most` having a turn or waiting for one, any other gets a 503."""

    def __init__(self, most: int, refusal: str) -> None:
        self._turn, self._room, self._refusal = threading.Lock(), threading.Semaphore(most), refusal

    @contextmanager
    def take(self) -> Iterator[None]:
        if not self._room.acquire(blocking=False):
            raise ServiceUnavailable(self._refusal, retry_after=1)
        try:
            with self._turn:
                yield
        finally:
            self._room.release()


# One for the process, as all its catalogues share one interpreter.
_LARGE = Turns(MOST_LARGE, "too many large requests are waiting; short queries still work")


def admitted(asked: Parameters) -> AbstractContextManager[None]:
    return _LARGE.take() if is_large(asked) else nullcontext()


def is_large(asked: Parameters) -> bool:
    if isinstance(asked, BatchRequest):
        return len(asked.queries) > LARGE_BATCH or sum(map(len, asked.queries)) > LARGE_CHARACTERS
    if isinstance(asked, RewriteRequest):
        return _prose_length(asked.body) > LARGE_CHARACTERS
    return len(getattr(asked, "q", "")) > LARGE_CHARACTERS


def _prose_length(body: object) -> int:
    """The total length of the values that have several words, and so not of field names or ids."""
    length, values = 0, [body]
    while values:
        value = values.pop()
        if isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value
        elif isinstance(value, str) and " " in value:
            length += len(value)
    return length
