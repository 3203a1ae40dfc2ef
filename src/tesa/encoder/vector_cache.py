"""One model's vectors, kept between builds. A cache that is damaged or read-only costs only time."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np

from tesa.storage import Array

STORED_TYPE = np.dtype("<f2")
MOST_VECTORS = 600_000  # twice what the largest build encodes

_LOCK_SECONDS = 5  # another build holds the lock for milliseconds, and no interrupt ends the wait
_RENEWED_AT_ONCE = 1000


class VectorCache:
    """Rows are numbered as they are written, and only the last `MOST_VECTORS` numbers are kept.

    A row of the older half is written anew when it is read, so what is in use stays.
    """

    def __init__(self, path: Path, dimensions: int) -> None:
        self._path, self._size = path, dimensions * STORED_TYPE.itemsize
        self._database: sqlite3.Connection | None = None
        self._renewed: dict[bytes, Array] = {}
        self._is_writable, self._last_row = True, 0
        with self._or_go_without():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._database = database = sqlite3.connect(path, timeout=_LOCK_SECONDS)
            database.execute("pragma synchronous = off")
            database.execute("create table if not exists vectors (key blob primary key, vector blob)")
            self._last_row = database.execute("select max(rowid) from vectors").fetchone()[0] or 0

    def get(self, key: bytes) -> Array | None:
        if self._database is None:
            return None
        found = []
        with self._or_go_without():
            found = self._database.execute(
                "select rowid, vector from vectors where key = ?", [key]
            ).fetchall()
        if not found or (vector := self._sound(found[0][1])) is None:
            return None
        if found[0][0] <= self._last_row - MOST_VECTORS // 2:
            self._renewed[key] = vector
            if len(self._renewed) == _RENEWED_AT_ONCE:
                self.add({})
        return vector

    def add(self, vectors: Mapping[bytes, Array]) -> None:
        rows = [(key, vector.tobytes()) for key, vector in (self._renewed | dict(vectors)).items()]
        self._renewed = {}
        if self._database is None or not self._is_writable or not rows:
            return
        self._is_writable = False  # until this write succeeds; what is there can still be read
        with self._or_go_without(), suppress(sqlite3.OperationalError), self._database as database:
            database.executemany("insert or replace into vectors values (?, ?)", rows)
            database.execute(
                "delete from vectors where rowid <= (select max(rowid) from vectors) - ?", [MOST_VECTORS]
            )
            database.commit()
            self._is_writable = True

    def close(self) -> None:
        self.add({})
        if self._database is not None:
            self._database.close()

    def _sound(self, stored: object) -> Array | None:
        """SQLite does not notice damage inside a value, but a vector's length is then seldom 1."""
        if not isinstance(stored, bytes) or len(stored) != self._size:
            return None
        vector = np.frombuffer(stored, STORED_TYPE)
        return vector if abs(np.linalg.norm(vector.astype(np.float32)) - 1) < 0.01 else None

    @contextmanager
    def _or_go_without(self) -> Iterator[None]:
        """After a failure the cache is not used. A damaged file is removed, for a new one to be made."""
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            if self._database is not None:
                self._database.close()
                self._database = None
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in (
                sqlite3.SQLITE_CORRUPT,
                sqlite3.SQLITE_NOTADB,
            ):
                with suppress(OSError):
                    self._path.unlink()
