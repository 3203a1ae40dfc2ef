"""Where results that are slow to make, and safe to lose, are kept: in memory, or between runs."""

import hashlib
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Generic, TypeVar

from cachetools import LRUCache

from tesa import storage
from tesa.errors import TesaError
from tesa.storage import Array, StrPath

MOST_BYTES = 2 << 30

_SPARED_SECONDS = 3600  # what one run needs may be more than the limit
_OWN_NAME = re.compile(r"[a-z]+-\d+-[0-9a-f]+")  # a kind, its version and a digest
_ENTRY_BYTES = 400  # the headers of the objects, and the cache's own tables
_LEAST_ENTRIES = 16  # so that one large value does not push out all others

Value = TypeVar("Value")


class MemoryCache(Generic[Value]):
    """The values last used, within `most_bytes`, keys included. It is safe to share between threads."""

    def __init__(self, most_bytes: float) -> None:
        self._entries: LRUCache[str, tuple[Value, int]] = LRUCache(most_bytes, lambda entry: entry[1])
        self._lock = threading.Lock()

    def get(self, key: str) -> Value | None:
        with self._lock:
            entry = self._entries.get(key)
        return None if entry is None else entry[0]

    def keep(self, key: str, value: Value, size: int) -> None:
        size += sys.getsizeof(key) + _ENTRY_BYTES
        if size * _LEAST_ENTRIES <= self._entries.maxsize:
            with self._lock:
                self._entries[key] = value, size


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "tesa")


def cache_name(kind: str, *inputs: object) -> str:
    """A name that changes with the inputs, and with the release, whose analysis may give other keys."""
    return f"{kind}-{hashlib.blake2b(ascii((version('tesa'), inputs)).encode(), digest_size=10).hexdigest()}"


def file_signature(path: StrPath) -> tuple[str, int, int, int]:
    """A file's path, size and times, which change when its contents do."""
    try:
        status = Path(path).stat()
    except OSError as error:
        raise TesaError(f"{path}: {error.strerror}") from error
    return str(Path(path).resolve()), status.st_size, status.st_mtime_ns, status.st_ctime_ns


def code_digest(*patterns: str) -> str:
    """Of some of tesa's own source files. Installed from git, they change while the version stays."""
    files = sorted(path for pattern in patterns for path in Path(__file__).parent.glob(pattern))
    return hashlib.blake2b(b"".join(path.read_bytes() for path in files)).hexdigest()


def cached(name: str, make: Callable[[], Mapping[str, Array]]) -> Mapping[str, Array]:
    """The arrays kept under `name`, made first if need be. The name must change when their content would."""
    folder = cache_folder()
    with suppress(TesaError):
        kept = storage.read(folder / name, "cache", 1, mapped=True)[1]
        with suppress(OSError):
            os.utime(folder / name)
        return kept
    arrays = make()
    with suppress(OSError, TesaError):  # a read-only home costs time and nothing else
        folder.mkdir(parents=True, exist_ok=True)
        storage.write(folder / name, "cache", 1, {}, arrays)
        _prune(folder)
    return arrays


def _prune(folder: Path) -> None:
    """Delete what was used longest ago, down to `MOST_BYTES`. A process that has a file open keeps it."""
    files = {path: path.lstat() for path in folder.iterdir() if _OWN_NAME.fullmatch(path.name)}
    total = sum(status.st_size for status in files.values())
    for path, status in sorted(files.items(), key=lambda file: file[1].st_mtime):
        if total <= MOST_BYTES or status.st_mtime > time.time() - _SPARED_SECONDS:
            return
        path.unlink(missing_ok=True)
        total -= status.st_size
