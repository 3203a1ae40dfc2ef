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
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from tesa import storage
from tesa.errors import TesaError
from tesa.graph.graph import Graph, frozen_of, load
from tesa.service.edition import Edition, Setup
from tesa.service.memory import give_back
from tesa.service.rules_loss import big_loss, is_cut
from tesa.service.rules_text import revision_of, rule_lines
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


class Status(NamedTuple):
    """See `tesa.service.answers.RulesStatus`."""

    live_since: str
    live_revision: str | None = None
    live_rules: int = 0
    refused: str | None = None
    warning: str | None = None


class Basis(NamedTuple):
    """An edition, and the graph and the text of the rules that it was made from."""

    edition: Edition
    unruled: Graph
    rules: str


class _Copies(NamedTuple):
    graph: Path
    unruled: Path
    rules: Path
    settings: Path
    incoming: Path


class _State(NamedTuple):
    """What the workers agree on."""

    stamp: str
    """Of the files that were last tried."""
    number: int
    """Of the last good copy."""
    status: Status


class Fixed:
    """A graph that was handed over in memory, and never changes."""

    stale = False

    def __init__(self, edition: Edition) -> None:
        self._edition, self._status = edition, Status(_now())

    def current(self) -> Edition:
        return self._edition

    def status(self) -> Status:
        return self._status

    def basis(self) -> Basis:
        return Basis(self._edition, self._edition.graph, "")


class Reloader:
    def __init__(self, files: Files, setup: Setup) -> None:
        self._files, self._setup, self._spool = files, setup, Spool()
        self._starting, self._checking = threading.Lock(), threading.Lock()
        self._maker, self._watcher = os.getpid(), 0
        self._seen = files.stamp()
        self._edition = self._prepare(0)
        self._state = self._publish(_State(self._seen, 0, self._status(0, Status(_now()))))
        self._basis: Basis | None = None

    @property
    def stale(self) -> bool:
        return self._state.status.refused is not None

    def status(self) -> Status:
        return self._state.status

    def basis(self) -> Basis:
        """The graph without its rules is mapped only once a preview needs it."""
        if self._files.rules is None:
            return Basis(edition := self.current(), edition.graph, "")
        if (basis := self._basis) and basis.edition is self.current():
            return basis
        with self._checking, self._spool.locked():
            self._follow(self._shared())
            number = self._state.number
            self._basis = Basis(self._edition, load(self._copies(number).unruled), self._rules(number))
            return self._basis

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
            with self._checking, self._spool.locked():
                before, self._seen = self._seen, self._files.stamp()
                state = self._shared()
                if before == self._seen != state.stamp:
                    self._try(state)
                else:
                    self._follow(state)
        except (OSError, TesaError) as error:
            if not self.stale:
                _log.error("cannot reload: %s", error)
            status = self._state.status._replace(refused="the service cannot reload; see its log")
            self._state = self._state._replace(status=status)

    def _shared(self) -> _State:
        stamp, number, status = json.loads((self._spool.folder / "state").read_bytes())
        return _State(stamp, number, Status(*status))

    def _follow(self, state: _State) -> None:
        if state.number != self._state.number:
            self._edition, self._basis = self._open(state.number), None
        self._state = state

    def _try(self, state: _State) -> None:
        number = state.number + 1
        try:
            edition = self._prepare(number)
        except Exception as error:  # whatever is wrong with the new files, the old ones still serve
            _log.error("kept the old graph: %s", error)
            status = state.status._replace(refused=self._for_callers(error))
            self._follow(self._publish(_State(self._seen, state.number, status)))
            return
        state = self._publish(_State(self._seen, number, self._status(number, state.status)))
        self._edition, self._basis, self._state = edition, None, state
        _log.info("serving %s as version %s", self._files.graph, edition.version)

    def _status(self, number: int, before: Status) -> Status:
        if self._files.rules is None:
            return Status(_now())
        if (revision := revision_of(self._copies(number).rules.read_bytes())) == before.live_revision:
            return before._replace(refused=None)
        rules = self._rules(number)
        if warning := big_loss(self._rules(number - 1), rules):
            _log.warning("%s: %s", self._files.rules, warning)
        return Status(_now(), revision, len(rule_lines(rules)), None, warning)

    def _for_callers(self, error: Exception) -> str:
        """The files by their names alone."""
        message = str(error) if isinstance(error, TesaError) else "the files cannot be loaded; see the log"
        for path in filter(None, self._files):
            message = message.replace(str(path), Path(path).name)
        return message.replace(str(self._spool.folder), "TMPDIR")

    def _prepare(self, number: int) -> Edition:
        files, copies = self._files, self._copies(number)
        try:
            if files.rules is None:
                _copy(files.graph, copies.graph)
                ruled = load(copies.graph)
            else:
                _copy(files.rules, copies.rules)
                if is_cut(self._rules(number - 1), self._rules(number)):
                    raise TesaError(
                        f"{files.rules}: is cut short in its last rule; if it is whole, end that line"
                    )
                _copy(files.graph, copies.unruled)
                ruled = load(copies.unruled, rules=copies.rules)
                ruled.save(copies.graph)
            numbers, starts = frozen_of(ruled).incoming
            storage.write(copies.incoming, "links", 1, {}, {"numbers": numbers, "starts": starts})
            if files.settings is not None:
                _copy(files.settings, copies.settings)
            return self._open(number)
        except TesaError as error:
            message = str(error)
            for copy, path in zip(copies, (files.graph, *files), strict=False):
                message = message.replace(str(copy), str(path))
            error.args = (message,)
            raise

    def _open(self, number: int) -> Edition:
        copies = self._copies(number)
        graph, arrays = load(copies.graph), storage.read(copies.incoming, "links", 1)[1]
        frozen_of(graph).incoming = arrays["numbers"], arrays["starts"]  # or each worker would sort its own
        return self._setup.edition(graph, None if self._files.settings is None else copies.settings)

    def _publish(self, state: _State) -> _State:
        with storage.replacing(self._spool.folder / "state") as file:
            file.write(json.dumps(state).encode())
        for copy in set(self._spool.folder.glob("copy-*")) - set(self._copies(state.number)):
            copy.unlink()
        return state

    def _copies(self, number: int) -> _Copies:
        return _Copies(*(self._spool.folder / f"copy-{number}.{part}" for part in _Copies._fields))

    def _rules(self, number: int) -> str:
        return self._copies(number).rules.read_text("utf-8-sig", "replace") if number >= 0 else ""


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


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
