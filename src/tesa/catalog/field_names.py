"""The fields of an index on a server that may be searched, kept so that no request waits for them."""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatchcase

from tesa.errors import TesaError
from tesa.index.elastic.connection import Connection
from tesa.query.fields import names_any

FRESH_SECONDS = 60.0

_CONTAINERS = {"object", "nested"}
_OPEN_ENDED = {"flattened", "flat_object"}  # any key under such a field can be searched


class FieldNames:
    """Only the `named` fields and their multi-fields may be searched. Any other counts as missing.

    The index's names are read at once, and again in the background on a use after `FRESH_SECONDS`.
    """

    def __init__(self, connection: Connection, named: Sequence[str]) -> None:
        self._connection, self.named = connection, list(dict.fromkeys(named))
        self._known: tuple[frozenset[str], tuple[str, ...]] | None = None
        self._asked = time.monotonic()
        self._read()

    def allowed(self, pattern: str) -> list[str]:
        """What may be searched of a field, or of the fields that a pattern stands for."""
        parent = pattern.partition(".*")[0] if ".*" in pattern else pattern.rpartition(".")[0]
        holders = [pattern, parent] if self._known and parent in self._known[0] else [pattern]
        if any(fnmatchcase(holder, name) for holder in holders for name in self.named):
            return [pattern]
        return [name for name in self.named if fnmatchcase(name, pattern)]

    def lacks(self, pattern: str) -> bool:
        """Whether the index has no such searchable field. Until the server answers, all may exist."""
        known = self._known
        if time.monotonic() - self._asked > FRESH_SECONDS:
            self._asked = time.monotonic()
            threading.Thread(target=self._read, daemon=True).start()
        return not any(
            known is None or names_any(name, known[0]) or name.startswith(known[1])
            for name in self.allowed(pattern)
        )

    def every(self) -> frozenset[str]:
        """All the index's fields, named or not. It waits for the server if that has never told."""
        if self._known is None:
            self._read()
        return self._known[0] if self._known else frozenset()

    def _read(self) -> None:
        """Fetch the names from `_field_caps`, which unlike the mapping needs only the right to search."""
        with suppress(TesaError):  # the next search reports it
            answer = self._connection.request("GET", f"{self._connection.address.path}/_field_caps?fields=*")
            if fields := answer.get("fields"):
                self._known = (
                    frozenset(name for name, types in fields.items() if types.keys() - _CONTAINERS),
                    tuple(f"{name}." for name, types in fields.items() if types.keys() & _OPEN_ENDED),
                )
