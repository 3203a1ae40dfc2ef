"""The operator's files, and the checked copy of them that workers map."""

import os
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tesa import storage
from tesa.errors import TesaError
from tesa.graph.graph import Graph, frozen_of, load
from tesa.graph.rules import apply_rules
from tesa.graph.rules_check import log_warnings
from tesa.graph.rules_file import parse_rules, rules_text
from tesa.service.edition import Edition, Setup
from tesa.service.rules_loss import is_cut
from tesa.service.spool import Spool
from tesa.storage import StrPath

if TYPE_CHECKING:
    from tesa.index.protocol import Index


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


class Copy(NamedTuple):
    """Where its parts lie. Those that the operator has no file for do not exist."""

    graph: Path
    """With the rules applied."""
    unruled: Path
    rules: Path
    settings: Path
    derived: Path
    """The arrays of `Frozen.derived`, so that the workers share them."""

    @classmethod
    def numbered(cls, folder: Path, number: int) -> "Copy":
        return cls(*(folder / f"copy-{number}.{part}" for part in cls._fields))

    def rules_text(self) -> str:
        return self.rules.read_text("utf-8-sig", "replace") if self.rules.exists() else ""

    def make(self, files: Files, setup: Setup, earlier_rules: str) -> Edition:
        """An error names the operator's file, and not its copy."""
        try:
            if files.rules is None:
                _copy(files.graph, self.graph)
                ruled = load(self.graph)
            else:
                _copy(files.rules, self.rules)
                if is_cut(earlier_rules, self.rules_text()):
                    raise TesaError(
                        f"{files.rules}: is cut short in its last rule; if it is whole, end that line"
                    )
                _copy(files.graph, self.unruled)
                ruled = self._ruled(str(files.rules))
                ruled.save(self.graph)
            storage.write(self.derived, "derived", 1, {}, frozen_of(ruled).derived())
            if files.settings is not None:
                _copy(files.settings, self.settings)
            return self.open(setup)
        except TesaError as error:
            message = str(error)
            for copy, path in zip(self, (files.graph, *files), strict=False):
                message = message.replace(str(copy), str(path))
            error.args = (message,)
            raise

    def _ruled(self, name: str) -> Graph:
        frozen, text = frozen_of(load(self.unruled)), rules_text(self.rules)
        log_warnings(frozen, text, name)
        return Graph(apply_rules(frozen, parse_rules(text, name)))

    def open(self, setup: Setup) -> Edition:
        graph = load(self.graph)
        frozen_of(graph).adopt(storage.read(self.derived, "derived", 1)[1])
        return setup.edition(graph, self.settings if self.settings.exists() else None)


def private_index(target: StrPath | None) -> "Index | StrPath | None":
    """An index in a folder is mapped from a copy, which no write to that folder can reach."""
    if not isinstance(target, str | os.PathLike):
        return target
    from tesa.index.elastic.address import is_url
    from tesa.index.embedded import FILE_NAME, EmbeddedIndex

    if is_url(target):
        return target
    EmbeddedIndex.open(target)  # so that an error names the operator's folder
    spool = Spool()  # it goes on return, and the mapping outlives it
    _copy(Path(target, FILE_NAME), spool.folder / FILE_NAME)
    return EmbeddedIndex.open(spool.folder)


def _copy(source: StrPath, copy: Path) -> None:
    try:
        shutil.copyfile(source, copy)
    except OSError as error:
        step = f"be copied to {copy.parent}" if os.access(source, os.R_OK) else "be opened"
        raise TesaError(f"{source}: cannot {step}: {error.strerror or error}") from error
