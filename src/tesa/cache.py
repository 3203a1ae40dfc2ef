"""Where results that are slow to make, and safe to lose, are kept between runs."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from tesa import storage
from tesa.errors import TesaError
from tesa.storage import Array


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "tesa")


def cached(name: str, make: Callable[[], Mapping[str, Array]]) -> Mapping[str, Array]:
    """The arrays kept under `name`, made first if need be. The name must change when their content would."""
    folder = cache_folder()
    with suppress(TesaError):
        return storage.read(folder / name, "cache", 1)[1]
    arrays = make()
    with suppress(OSError, TesaError):  # a read-only home costs time and nothing else
        folder.mkdir(parents=True, exist_ok=True)
        storage.write(folder / name, "cache", 1, {}, arrays)
    return arrays
