"""Streaming records into an index, with the next batch being analysed while the server takes the last."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from tesa.corpus import Deletion, Document
from tesa.errors import TesaError
from tesa.es_mappings.corpus import Json
from tesa.index.elastic.connection import BUSY, Connection, EngineError, json_lines, tries
from tesa.index.elastic.documents import identity, to_source

_BATCH_BYTES = 4_000_000  # well under the 10 MB that the smallest hosted servers take
_BATCH_RECORDS = 5_000
_MOST_FAILURES = 100  # by then the cause is not in the records
_MOST_NAMED = 10
# Without `require_alias` the server would make up an index if ours were deleted meanwhile.
_OPTIONS = "require_alias=true&timeout=30s&filter_path=items.*.status,items.*.error,items.delete.result"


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


class _Action(NamedTuple):
    key: str
    lines: bytes


class Loader:
    """Each record carries its number as its version, so one that is sent twice or late does no harm."""

    def __init__(self, connection: Connection, alias: str, next_number: int) -> None:
        self._connection = connection
        self._path = f"/{alias}/_bulk?{_OPTIONS}"
        self._failures: dict[str, str] = {}
        self.next_number = next_number
        self.written = 0
        self.deleted = 0

    def load(self, records: Iterable[Document | Deletion]) -> None:
        with ThreadPoolExecutor(1) as sender:
            sent = None
            for batch in self._batches(records):
                if sent:
                    self._settle(*sent)
                sent = batch, sender.submit(self._send, batch)
            if sent:
                self._settle(*sent)
        if self._failures:
            raise RejectedError(self._connection.address.label, self._failures)

    def _batches(self, records: Iterable[Document | Deletion]) -> Iterator[list[_Action]]:
        batch: list[_Action] = []
        size = 0
        for record in records:
            batch.append(self._action(record))
            size += len(batch[-1].lines)
            if size >= _BATCH_BYTES or len(batch) == _BATCH_RECORDS:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def _action(self, record: Document | Deletion) -> _Action:
        number = self.next_number
        self.next_number += 1
        target = {"_id": identity(record), "version": number, "version_type": "external_gte"}
        if isinstance(record, Deletion):
            return _Action(record.key, json_lines({"delete": target}))
        self.written += 1
        return _Action(record.key, json_lines({"index": target}, to_source(record, number)))

    def _send(self, batch: Sequence[_Action]) -> Json:
        return self._connection.request("POST", self._path, b"".join(a.lines for a in batch), retry=False)

    def _settle(self, batch: Sequence[_Action], first_try: Future[Json] | None) -> None:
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

    def _unsettled(self, batch: Sequence[_Action], answer: Json, last: bool) -> list[_Action]:
        if len(answer.get("items", ())) != len(batch):
            raise self._connection.error("the server did not account for every record of a batch")
        again = []
        for action, item in zip(batch, answer["items"], strict=True):
            [outcome] = item.values()
            self.deleted += outcome.get("result") == "deleted"
            status, error = outcome["status"], outcome.get("error")
            if not error or status == 409:  # a later revision or deletion is already there
                continue
            if error.get("type") == "index_not_found_exception":
                raise self._connection.error("another run took over the writing of this index")
            may_pass = status in BUSY or status == 500  # 500 is how a node's death is first reported
            if may_pass:
                again.append(action)
            if last or not may_pass:
                self._failures[action.key] = self._connection.reason(error)
        return again
