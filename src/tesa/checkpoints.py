"""The finished steps of a long job, kept on disk so that it can resume after a failure."""

import fcntl
import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from tesa import storage
from tesa.cache import cache_folder
from tesa.errors import TesaError
from tesa.storage import Array

_KEPT_SECONDS = 7 * 24 * 3600
_KIND, _VERSION = "step", 1


class Checkpoints:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def step(self, name: str, make: Callable[[], Mapping[str, Array]]) -> Mapping[str, Array]:
        """The step's result, made now unless an earlier run left it whole."""
        with suppress(TesaError):
            return self.result(name)
        storage.write(self._folder / name, _KIND, _VERSION, {}, make())
        return self.result(name)

    def result(self, name: str) -> Mapping[str, Array]:
        return storage.read(self._folder / name, _KIND, _VERSION, mapped=True)[1]


@contextmanager
def checkpoints_of(job: Iterable[str]) -> Iterator[Checkpoints]:
    """`job` is all that the steps depend on. Their files are deleted on success, or after a week.

    A second process with the same job waits for the first.
    """
    jobs = cache_folder() / "unfinished"
    folder = jobs / sha256("\n".join(job).encode()).hexdigest()[:32]
    try:
        jobs.mkdir(parents=True, exist_ok=True)
        _remove_abandoned(jobs)
        lock = folder.with_suffix(".lock").open("wb")
    except OSError as error:
        problem = f"cannot keep the build's progress here ({error.strerror})"
        raise TesaError(f"{jobs}: {problem}; set XDG_CACHE_HOME to a folder that can be written") from error
    with lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        folder.mkdir(exist_ok=True)
        yield Checkpoints(folder)
        shutil.rmtree(folder)


def _remove_abandoned(jobs: Path) -> None:
    for path in jobs.glob("*.lock"):
        with suppress(OSError), path.open("rb") as lock:
            if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(path.with_suffix(""), ignore_errors=True)
                path.unlink()
