"""Files, folders and records in memory, as one stream."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from tesa.corpus.boilerplate import without_boilerplate
from tesa.corpus.document import Deletion, Document
from tesa.corpus.fields import FieldError, to_document
from tesa.corpus.files import open_file
from tesa.corpus.formats import FORMATS, named_like, recognise
from tesa.corpus.report import Report
from tesa.errors import TesaError
from tesa.progress import Progress, silent

Source = str | os.PathLike[str] | Document | Deletion | Mapping[str, Any]

_STAGE = "Reading"
_RECORDS_PER_UPDATE = 256
# What a download leaves beside a corpus, and is not worth a mention.
_SIDE_FILES = (".md5", ".part")


def read(
    sources: Iterable[Source], report: Report, progress: Progress = silent
) -> Iterator[Document | Deletion]:
    """Stream the sources in order, counting in `report`. Revisions and deletions are the caller's to apply.

    Paths are checked by this call, before anything is read. An iterator is not run ahead past its first
    record, so any path after that is checked when its turn comes.
    """
    if isinstance(sources, str | os.PathLike | Mapping):
        sources = [sources]
    rest = iter(sources)
    ahead: list[Source] = []
    for source in rest:
        ahead.append(source)
        if not isinstance(sources, Collection) and not isinstance(source, str | os.PathLike):
            break
    reading = _Reading(report, progress)
    return reading.stream(chain(list(reading.resolve(ahead)), reading.resolve(rest)))


class _Reading:
    """The counts of one pass over the sources."""

    def __init__(self, report: Report, progress: Progress) -> None:
        self._report = report
        self._progress = progress
        self._sizes: dict[Path, int] = {}
        self._done = 0
        self._total = 0

    def resolve(self, sources: Iterable[Source]) -> Iterator[Source]:
        """Replace each path with the files that it stands for."""
        for source in sources:
            if not isinstance(source, str | os.PathLike):
                yield source
                continue
            path = Path(source)
            try:
                for file in self._folder(path) if path.is_dir() else [path]:
                    self._sizes[file] = file.stat().st_size
                    self._total += self._sizes[file]
                    yield file
            except OSError as error:
                raise TesaError(f"{error.filename}: {error.strerror}") from error

    def stream(self, sources: Iterable[Source]) -> Iterator[Document | Deletion]:
        for number, source in enumerate(sources, 1):
            if isinstance(source, Path):
                yield from self._file(source)
            elif record := self._admit(_record(source, number)):
                yield record

    def _folder(self, folder: Path) -> list[Path]:
        found = [path for path in _walk(folder) if path.suffix not in _SIDE_FILES]
        files = [path for path in found if named_like(path)]
        if not files:
            suffixes = ", ".join(suffix for format in FORMATS for suffix in format.suffixes)
            raise TesaError(f"{folder}: the folder holds no corpus file ({suffixes}; plain or compressed)")
        self._report.other_files += len(found) - len(files)
        return files

    def _file(self, path: Path) -> Iterator[Document | Deletion]:
        usable = False
        with open_file(path) as file:
            format = recognise(file)
            for number, found in enumerate(format.read(file)):
                if number % _RECORDS_PER_UPDATE == 0:
                    self._progress(_STAGE, self._done + file.position(), self._total or None)
                if record := self._admit(found):
                    usable = True
                    yield record
        if not usable:
            raise TesaError(f'{path}: read as {format.label}, it has no record with a "title" or "abstract"')
        self._report.files += 1
        self._done += self._sizes[path]
        self._progress(_STAGE, self._done, self._total or None)

    def _admit(self, record: Document | Deletion) -> Document | Deletion | None:
        """Count a record, and return it unless it is empty."""
        if isinstance(record, Deletion):
            return record
        document = without_boilerplate(record)
        self._report.records += 1
        if not document.title and not document.abstract:
            self._report.empty += 1
            return None
        self._report.no_title += not document.title
        self._report.no_abstract += not document.abstract
        return document


def _walk(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if not path.name.startswith("."):
            yield from _walk(path) if path.is_dir() else [path]


def _record(source: object, number: int) -> Document | Deletion:
    if isinstance(source, Document | Deletion):
        return source
    if not isinstance(source, Mapping):
        raise TesaError(f"source {number}: {type(source).__name__} is not a path, a Document or a dict")
    try:
        return to_document(source, number, origin="")
    except FieldError as error:
        raise TesaError(f"source {number}: {error}") from error
