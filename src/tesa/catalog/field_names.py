"""The names of the fields that an index on a server has, kept so that no request waits for them."""

import threading
import time
from contextlib import suppress

from tesa.errors import TesaError
from tesa.index.elastic.connection import Connection
from tesa.query.fields import names_any

FRESH_SECONDS = 60.0

_CONTAINERS = {"object", "nested"}
_OPEN_ENDED = {"flattened", "flat_object"}  # any key under such a field can be searched


class FieldNames:
    """Read when it is made, and again in the background when it is used after `FRESH_SECONDS`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._known: tuple[frozenset[str], tuple[str, ...]] | None = None
        self._asked = time.monotonic()
        self._read()

    def lacks(self, pattern: str) -> bool:
        """False as long as the server has not told."""
        known = self._known
        if time.monotonic() - self._asked > FRESH_SECONDS:
            self._asked = time.monotonic()
            threading.Thread(target=self._read, daemon=True).start()
        return known is not None and not (names_any(pattern, known[0]) or pattern.startswith(known[1]))

    def _read(self) -> None:
        """Unlike the mapping, this needs only the right to search."""
        with suppress(TesaError):  # the next search reports it
            answer = self._connection.request("GET", f"{self._connection.address.path}/_field_caps?fields=*")
            if fields := answer.get("fields"):
                self._known = (
                    frozenset(name for name, types in fields.items() if types.keys() - _CONTAINERS),
                    tuple(f"{name}." for name, types in fields.items() if types.keys() & _OPEN_ENDED),
                )
