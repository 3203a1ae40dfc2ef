"""A private temporary folder that a service's workers share."""

import fcntl
import os
import shutil
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = "tesa-spool-"
_LOCK = "lock"


class Spool:
    """It goes when the process that made it ends or, if that was killed, when the next spool is made."""

    def __init__(self) -> None:
        _remove_abandoned()
        self.folder = Path(tempfile.mkdtemp(prefix=_PREFIX))
        handle = os.open(self.folder, os.O_RDONLY)
        fcntl.flock(handle, fcntl.LOCK_SH)
        (self.folder / _LOCK).touch()
        weakref.finalize(self, _remove, self.folder, handle, os.getpid())

    @contextmanager
    def locked(self) -> Iterator[Path]:
        with (self.folder / _LOCK).open("ab") as lock:
            fcntl.lockf(lock, fcntl.LOCK_EX)  # unlike flock, a fork does not inherit it
            yield self.folder


def _remove(folder: Path, handle: int, maker: int) -> None:
    if os.getpid() == maker:
        shutil.rmtree(folder, ignore_errors=True)
    os.close(handle)


def _remove_abandoned() -> None:
    """A spool in use is held by its processes from before it has a lock file."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if folder.lstat().st_uid == os.getuid() and (folder / _LOCK).exists():
                handle = os.open(folder, os.O_RDONLY)
                try:
                    fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    shutil.rmtree(folder)
                finally:
                    os.close(handle)
