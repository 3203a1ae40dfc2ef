"""Serving the newest good graph, rules and settings.

Workers never map the operator's file, where a write in place would change or cut the arrays under them.
The first to see a change checks it and leaves a copy in the spool, with the rules applied. All of them map
that copy, so they share its memory, and a worker that starts later finds the last good one.
"""

import json
import logging
import os
import threading
import time
import weakref
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from tesa import storage
from tesa.errors import TesaError
from tesa.graph.graph import Graph, load
from tesa.service.copies import Copy, Files
from tesa.service.edition import Edition, Setup
from tesa.service.memory import give_back
from tesa.service.rules_loss import big_loss
from tesa.service.rules_text import revision_of, rule_lines
from tesa.service.spool import Spool

POLL_SECONDS = 0.5

_log = logging.getLogger("tesa")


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
        self._edition = self._copy(0).make(files, setup, "")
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
            copy = self._copy(self._state.number)
            self._basis = Basis(self._edition, load(copy.unruled), copy.rules_text())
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
            self._edition, self._basis = self._copy(state.number).open(self._setup), None
        self._state = state

    def _try(self, state: _State) -> None:
        number = state.number + 1
        try:
            edition = self._copy(number).make(self._files, self._setup, self._copy(state.number).rules_text())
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
        if (revision := revision_of(self._copy(number).rules.read_bytes())) == before.live_revision:
            return before._replace(refused=None)
        rules = self._copy(number).rules_text()
        if warning := big_loss(self._copy(number - 1).rules_text(), rules):
            _log.warning("%s: %s", self._files.rules, warning)
        return Status(_now(), revision, len(rule_lines(rules)), None, warning)

    def _for_callers(self, error: Exception) -> str:
        """The files by their names alone."""
        message = str(error) if isinstance(error, TesaError) else "the files cannot be loaded; see the log"
        for path in filter(None, self._files):
            message = message.replace(str(path), Path(path).name)
        return message.replace(str(self._spool.folder), "TMPDIR")

    def _publish(self, state: _State) -> _State:
        with storage.replacing(self._spool.folder / "state") as file:
            file.write(json.dumps(state).encode())
        for copy in set(self._spool.folder.glob("copy-*")) - set(self._copy(state.number)):
            copy.unlink()
        return state

    def _copy(self, number: int) -> Copy:
        return Copy.numbered(self._spool.folder, number)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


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
