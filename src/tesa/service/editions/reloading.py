"""Serving the newest good graph, rules and settings."""

import logging
import os
import threading
import time
import weakref
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from tesa.errors import TesaError
from tesa.graph.graph import Graph, frozen_of, load
from tesa.graph.rules import apply_rules
from tesa.graph.rules_check import log_warnings
from tesa.graph.rules_file import parse_rules, rules_text
from tesa.service.editions.edition import Edition, Setup
from tesa.service.editions.memory import give_back
from tesa.service.editions.rules_text import big_loss, is_cut, revision_of, rule_lines
from tesa.storage import StrPath

POLL_SECONDS = 0.5

_REVISIONS = 30  # kept, to tell an editor what others have changed meanwhile
_log = logging.getLogger("tesa")


class Files(NamedTuple):
    graph: Graph | StrPath
    rules: StrPath | None
    settings: StrPath | None

    def stamps(self) -> list[str]:
        """For each file, a text that changes when the file does."""
        return [_stamp(file) if isinstance(file, str | os.PathLike) else "" for file in self]


class Status(NamedTuple):
    """See `tesa.service.schema.answers.RulesStatus`."""

    live_since: str
    live_revision: str | None = None
    live_rules: int = 0
    refused: str | None = None
    warning: str | None = None


class Live(NamedTuple):
    """The edition that is served, and what it was made from."""

    edition: Edition
    unruled: Graph
    rules: str
    stamps: list[str]
    status: Status
    history: dict[str | None, str]
    """The text of the rules at each recent revision."""


class Reloader:
    """Each process that asks for `live` watches the files in a thread, unless `watches` is set to false."""

    def __init__(self, files: Files, setup: Setup) -> None:
        self._files, self._setup = files, setup
        self._seen = self._tried = files.stamps()
        self._live = self._load(None)
        self.watches = any(self._seen)
        self._starting, self._watcher = threading.Lock(), 0

    @property
    def live(self) -> Live:
        if self.watches and self._watcher != os.getpid():
            with self._starting:
                if self._watcher != os.getpid():
                    self._seen = self._files.stamps()  # a worker may be forked long after the load
                    self.check()
                    threading.Thread(target=_watch, args=[weakref.ref(self)], daemon=True).start()
                    self._watcher = os.getpid()
        return self._live

    @property
    def stale(self) -> bool:
        return self.live.status.refused is not None

    @property
    def is_changed(self) -> bool:
        """Whether the last check saw files that have not been tried yet."""
        return self._seen != self._tried

    def check(self) -> bool:
        """Whether new files were tried. They may be half written, so two checks must see them the same."""
        before, self._seen = self._seen, self._files.stamps()
        if before != self._seen or not self.is_changed:
            return False
        self._tried = self._seen
        try:
            self._live = self._load(self._live)
        except Exception as error:  # whatever is wrong with the new files, the old ones still serve
            _log.error("kept the old graph: %s", error)
            status = self._live.status._replace(refused=self._for_callers(error))
            self._live = self._live._replace(status=status)
        else:
            _log.info("serving %s as version %s", self._files.graph, self._live.edition.version)
        return True

    def _load(self, before: Live | None) -> Live:
        graph, path, settings = self._files
        if not isinstance(graph, Graph):
            graph = before.unruled if before and before.stamps[0] == self._seen[0] else load(graph)
        ruled, rules, status = graph, "", Status(datetime.now(UTC).isoformat(timespec="seconds"))
        if path is not None:
            rules, revision = rules_text(path), revision_of(Path(path).read_bytes())
            if before and is_cut(before.rules, rules):
                raise TesaError(f"{path}: is cut short in its last rule; if it is whole, end that line")
            log_warnings(frozen_of(graph), rules, str(path))
            ruled = Graph(
                apply_rules(frozen_of(graph), parse_rules(rules, str(path), frozen_of(graph).language))
            )
            status = status._replace(live_revision=revision, live_rules=len(rule_lines(rules)))
            if before and before.status.live_revision == revision:
                status = before.status._replace(refused=None)
            elif before and (warning := big_loss(before.rules, rules)):
                _log.warning("%s: %s", path, warning)
                status = status._replace(warning=warning)
        frozen_of(ruled).prepare()  # now, so that no request waits for it and forked workers share it
        recent = [*(before.history.items() if before else ()), (status.live_revision, rules)][-_REVISIONS:]
        return Live(self._setup.edition(ruled, settings), graph, rules, self._seen, status, dict(recent))

    def _for_callers(self, error: Exception) -> str:
        """The error's message, with each file's name in place of its path."""
        message = str(error) if isinstance(error, TesaError) else "the files cannot be loaded; see the log"
        for path in self._files:
            if isinstance(path, str | os.PathLike):
                message = message.replace(str(path), Path(path).name)
        return message


def _stamp(path: StrPath) -> str:
    try:
        found = Path(path).stat()
    except OSError:
        return "missing"
    return f"{found.st_ino}:{found.st_size}:{found.st_mtime_ns}:{found.st_ctime_ns}"


def _watch(reference: "weakref.ref[Reloader]") -> None:
    while True:
        time.sleep(POLL_SECONDS)
        if (reloader := reference()) is None:
            return
        if reloader.check():
            time.sleep(POLL_SECONDS)  # for the requests that still use the old edition
            give_back()
        del reloader
