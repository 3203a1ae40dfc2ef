"""Serving the newest good graph, rules and settings.

Workers never map the operator's file, where a write in place would change or cut the arrays under them.
The first to see a change checks it and leaves a copy in the spool, with the rules applied. All of them map
that copy, so they share its memory, and a worker that starts later finds the last good one.
"""

import json
import logging
import os
import shutil
import threading
import time
import weakref
from pathlib import Path
from typing import NamedTuple

from tesa import storage
from tesa.errors import TesaError
from tesa.graph.graph import frozen_of, load
from tesa.service.edition import Edition, Setup
from tesa.service.memory import give_back
from tesa.service.spool import Spool
from tesa.storage import StrPath

POLL_SECONDS = 0.5

_log = logging.getLogger("tesa")


class Files(NamedTuple):
    graph: StrPath
    rules: StrPath | None
    settings: StrPath | None

    def stamp(self) -> str:
        return " ".join(_stamp(path) for path in self if path is not None)


def _stamp(path: StrPath) -> str:
    try:
        found = Path(path).stat()
    except OSError:
        return "missing"
    return f"{found.st_ino}:{found.st_size}:{found.st_mtime_ns}:{found.st_ctime_ns}"


class _State(NamedTuple):
    """What the workers agree on."""

    stamp: str
    """Of the files that were last tried."""
    number: int
    """Of the last good copy."""
    stale: bool


class Fixed:
    """A graph that was handed over in memory, and never changes."""

    stale = False

    def __init__(self, edition: Edition) -> None:
        self._edition = edition

    def current(self) -> Edition:
        return self._edition


class Reloader:
    def __init__(self, files: Files, setup: Setup) -> None:
        self._files, self._setup, self._spool = files, setup, Spool()
        self._starting, self._checking = threading.Lock(), threading.Lock()
        self._maker, self._watcher = os.getpid(), 0
        self._seen = files.stamp()
        self._edition = self._prepare(0)
        self._state = self._publish(_State(self._seen, 0, stale=False))

    @property
    def stale(self) -> bool:
        return self._state.stale

    def current(self) -> Edition:
        """The first call in a process catches up with the others, and starts its watch."""
        if self._watcher != os.getpid():
            with self._starting:
                if self._watcher != os.getpid():
                    self._checking = threading.Lock()  # a thread of the parent may have held it
                    if self._maker != os.getpid():
                        # The parent's edition may be out of the collector's reach, with all that it caches.
                        self._state = self._state._replace(number=-1)
                    self.check()
                    threading.Thread(target=_watch, args=[weakref.ref(self)], daemon=True).start()
                    self._watcher = os.getpid()
        return self._edition

    def check(self) -> None:
        """Files are tried once they are the same at two checks running, as they may be half written."""
        try:
            with self._checking, self._spool.locked() as folder:
                before, self._seen = self._seen, self._files.stamp()
                state = _State(*json.loads((folder / "state").read_bytes()))
                if before == self._seen != state.stamp:
                    state = self._try(state)
                elif state.number != self._state.number:
                    self._edition = self._open(state.number)
                self._state = state
        except (OSError, TesaError) as error:
            if not self.stale:
                _log.error("cannot reload: %s", error)
            self._state = self._state._replace(stale=True)

    def _try(self, state: _State) -> _State:
        try:
            edition = self._prepare(state.number + 1)
        except Exception as error:  # whatever is wrong with the new files, the old ones still serve
            _log.error("kept the old graph: %s", error)
            state = self._publish(_State(self._seen, state.number, stale=True))
            if state.number != self._state.number:
                self._edition = self._open(state.number)
            return state
        state = self._publish(_State(self._seen, state.number + 1, stale=False))
        self._edition = edition
        _log.info("serving %s as version %s", self._files.graph, edition.version)
        return state

    def _prepare(self, number: int) -> Edition:
        graph, settings, incoming = self._copies(number)
        try:
            _copy(self._files.graph, graph)
            ruled = load(graph, rules=self._files.rules)
            if self._files.rules is not None:
                ruled.save(graph)
            numbers, starts = frozen_of(ruled).incoming
            storage.write(incoming, "links", 1, {}, {"numbers": numbers, "starts": starts})
            if self._files.settings is not None:
                _copy(self._files.settings, settings)
            return self._open(number)
        except TesaError as error:
            message = str(error).replace(str(graph), str(self._files.graph))
            error.args = (message.replace(str(settings), str(self._files.settings)),)
            raise

    def _open(self, number: int) -> Edition:
        path, settings, incoming = self._copies(number)
        graph, arrays = load(path), storage.read(incoming, "links", 1)[1]
        frozen_of(graph).incoming = arrays["numbers"], arrays["starts"]  # or each worker would sort its own
        return self._setup.edition(graph, None if self._files.settings is None else settings)

    def _publish(self, state: _State) -> _State:
        with storage.replacing(self._spool.folder / "state") as file:
            file.write(json.dumps(state).encode())
        for copy in set(self._spool.folder.glob("copy-*")) - set(self._copies(state.number)):
            copy.unlink()
        return state

    def _copies(self, number: int) -> list[Path]:
        return [self._spool.folder / f"copy-{number}.{part}" for part in ("graph", "settings", "incoming")]


def _copy(source: StrPath, copy: Path) -> None:
    try:
        shutil.copyfile(source, copy)
    except OSError as error:
        step = f"be copied to {copy.parent}" if os.access(source, os.R_OK) else "be opened"
        raise TesaError(f"{source}: cannot {step}: {error.strerror or error}") from error


def _watch(reference: "weakref.ref[Reloader]") -> None:
    while True:
        time.sleep(POLL_SECONDS)
        if (reloader := reference()) is None:
            return
        version = reloader.current().version
        reloader.check()
        if reloader.current().version != version:
            time.sleep(POLL_SECONDS)  # for the requests that still use the old edition
            give_back()
        del reloader
