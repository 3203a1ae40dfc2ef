"""Streaming records to the bulk API, with the next batch being prepared while the server takes the last."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from tesa.errors import TesaError
from tesa.es_mappings.corpus import Json
from tesa.index.elastic.connection import BUSY, Connection, EngineError, tries

_BATCH_BYTES = 4_000_000  # well under the 10 MB that the smallest hosted servers take
_BATCH_RECORDS = 5_000
_MOST_FAILURES = 100  # by then the cause is not in the records
_MOST_NAMED = 10
_OPTIONS = "timeout=30s&filter_path=items.*.status,items.*.error,items.delete.result"


class RejectedError(TesaError):
    """The server would not take some records. `failures` has the reason for each one's key."""

    def __init__(self, label: str, failures: dict[str, str]) -> None:
        by_reason = defaultdict(list)
        for key, reason in list(failures.items())[:_MOST_NAMED]:
            by_reason[reason].append(key)
        named = "; ".join(f"{', '.join(keys)} ({reason})" for reason, keys in by_reason.items())
        more = f"; and {len(failures) - _MOST_NAMED:,} more" if len(failures) > _MOST_NAMED else ""
        problem = f"nothing was changed, as the server rejected {len(failures):,} of the records"
        super().__init__(f"{label}: {problem}: {named}{more}")
        self.failures = failures


class Action(NamedTuple):
    """One record's lines of a bulk request. It may be sent twice, so that must do no harm."""

    key: str
    """What an error calls the record."""
    lines: bytes


class Loader:
    """Sends actions to the index or alias at `path`.

    With `require_alias`, the server does not make up an index if the alias is deleted meanwhile.
    """

    def __init__(self, connection: Connection, path: str, *, require_alias: bool = False) -> None:
        self._connection = connection
        self._path = f"{path}/_bulk?{'require_alias=true&' if require_alias else ''}{_OPTIONS}"
        self._failures: dict[str, str] = {}
        self.deleted = 0

    def load(self, actions: Iterable[Action]) -> None:
        with ThreadPoolExecutor(1) as sender:
            sent = None
            for batch in _batches(actions):
                if sent:
                    self._settle(*sent)
                sent = batch, sender.submit(self._send, batch)
            if sent:
                self._settle(*sent)
        if self._failures:
            raise RejectedError(self._connection.address.label, self._failures)

    def _send(self, batch: Sequence[Action]) -> Json:
        return self._connection.request("POST", self._path, b"".join(a.lines for a in batch), retry=False)

    def _settle(self, batch: Sequence[Action], first_try: Future[Json] | None) -> None:
        """Send again what may yet succeed. The pauses are in this thread, where Ctrl-C can end them."""
        for last in tries():
            try:
                answer = first_try.result() if first_try else self._send(batch)
            except EngineError as error:
                if last or not error.may_pass:
                    raise
            else:
                if not (batch := self._unsettled(batch, answer, last)):
                    break
            first_try = None
        if batch or len(self._failures) >= _MOST_FAILURES:
            raise RejectedError(self._connection.address.label, self._failures)

    def _unsettled(self, batch: Sequence[Action], answer: Json, last: bool) -> list[Action]:
        if len(answer.get("items", ())) != len(batch):
            raise self._connection.error("the server did not account for every record of a batch")
        again = []
        for action, item in zip(batch, answer["items"], strict=True):
            [outcome] = item.values()
            self.deleted += outcome.get("result") == "deleted"
            status, error = outcome["status"], outcome.get("error")
            if not error or status == 409:  # the record, or a later revision or deletion, is already there
                continue
            if isinstance(error, dict) and error.get("type") == "index_not_found_exception":
                raise self._connection.error("another run took over the writing of this index")
            may_pass = status in BUSY or status == 500  # 500 is how a node's death is first reported
            if may_pass:
                again.append(action)
            if last or not may_pass:
                self._failures[action.key] = self._connection.reason(error)
        return again


def _batches(actions: Iterable[Action]) -> Iterator[list[Action]]:
    batch: list[Action] = []
    size = 0
    for action in actions:
        batch.append(action)
        size += len(action.lines)
        if size >= _BATCH_BYTES or len(batch) == _BATCH_RECORDS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
