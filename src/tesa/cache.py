"""Where results that are slow to make, and safe to lose, are kept between runs."""

import os
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from tesa import storage
from tesa.errors import TesaError
from tesa.storage import Array

MOST_BYTES = 2 << 30

_SPARED_SECONDS = 3600  # what one run needs may be more than the limit
_OWN_NAME = re.compile(r"[a-z]+-\d+-[0-9a-f]+")  # a kind, its version and a digest


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "tesa")


def cached(name: str, make: Callable[[], Mapping[str, Array]]) -> Mapping[str, Array]:
    """The arrays kept under `name`, made first if need be. The name must change when their content would."""
    folder = cache_folder()
    with suppress(TesaError):
        kept = storage.read(folder / name, "cache", 1)[1]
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
