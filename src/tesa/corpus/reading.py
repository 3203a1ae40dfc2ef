"""Files, folders and records in memory, as one stream."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, Unpack
from zlib import crc32

from tesa.corpus.boilerplate import without_boilerplate
from tesa.corpus.document import Deletion, Document, Withdrawal
from tesa.corpus.fields import FieldError, Fields
from tesa.corpus.files import open_file
from tesa.corpus.formats import FORMATS, by_name, is_corpus_file, named_like, recognise
from tesa.corpus.options import ReadOptions, encoding_of, named_fields
from tesa.corpus.privacy import WITHDRAWN, without_addresses
from tesa.corpus.report import Report, count_bad, count_other, remark
from tesa.errors import OptionError, TesaError
from tesa.progress import Progress, silent

Source = str | os.PathLike[str] | Document | Deletion | Mapping[str, Any]

_STAGE = "Reading"
_RECORDS_PER_UPDATE = 256
# What a download leaves beside a corpus, and is not worth a mention.
_SIDE_FILES = (".md5", ".part")


def read(
    sources: Iterable[Source], report: Report, progress: Progress = silent, **options: Unpack[ReadOptions]
) -> Iterator[Document | Deletion]:
    """Stream the sources in order, counting in `report`. Revisions and deletions are the caller's to apply.

    Paths are checked by this call, before anything is read. An iterator is not run ahead past its first
    record, so any path after that is checked when its turn comes.
    """
    encoding_of(options)
    if name := options.get("format"):
        by_name(name)
    if isinstance(sources, str | os.PathLike | Mapping | Document):
        sources = [sources]
    rest = iter(sources)
    ahead: list[Source] = []
    for source in rest:
        ahead.append(source)
        if not isinstance(sources, Collection) and not isinstance(source, str | os.PathLike):
            break
    reading = _Reading(report, progress, options)
    ahead = list(reading.resolve(ahead))
    if ahead and all(isinstance(source, Path) and _has_fixed_fields(source, options) for source in ahead):
        for role in named_fields(options):
            raise OptionError(f"{role}_field", "applies only to tables, JSON and your own index at a URL")
    return reading.stream(chain(ahead, reading.resolve(rest)))


def _has_fixed_fields(path: Path, options: ReadOptions) -> bool:
    formats = [by_name(name)] if (name := options.get("format")) else named_like(path)
    return bool(formats) and not any(format.has_fields for format in formats)


class _Reading:
    """The counts of one pass over the sources."""

    def __init__(self, report: Report, progress: Progress, options: ReadOptions) -> None:
        self._options = options
        self._fields = Fields(named_fields(options))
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
            elif (found := self._record(source, number)) and (record := self._admit(found)):
                yield record
        self._fields.check_found("the dicts")

    def _record(self, source: object, number: int) -> Document | Deletion | None:
        if isinstance(source, Document | Deletion):
            return source
        if not isinstance(source, Mapping):
            raise TesaError(f"source {number}: {type(source).__name__} is not a path, a Document or a dict")
        try:
            return self._fields.document(source, number, origin="")
        except FieldError as cause:
            error = TesaError(f"source {number}: {cause}")
            if not self._options.get("skip_bad"):
                raise error from cause
            count_bad(self._report, error)
            return None

    def _folder(self, folder: Path) -> list[Path]:
        found = [path for path in _walk(folder) if path.suffix not in _SIDE_FILES]
        files = [path for path in found if is_corpus_file(path, self._options)]
        if not files:
            suffixes = ", ".join(dict.fromkeys(suffix for format in FORMATS for suffix in format.suffixes))
            raise TesaError(f"{folder}: the folder holds no corpus file ({suffixes}; plain or compressed)")
        taken = set(files)
        for path in found:
            if path not in taken:
                count_other(self._report, path)
        return files

    def _file(self, path: Path) -> Iterator[Document | Deletion]:
        usable, bad_before, records_before = False, self._report.bad, self._report.records
        with open_file(path) as opened:
            file = replace(opened, options=self._options, report=self._report)
            format = recognise(file)
            for number, found in enumerate(format.read(file)):
                if number % _RECORDS_PER_UPDATE == 0:
                    self._progress(_STAGE, self._done + file.position(), self._total or None)
                if record := self._admit(found, path):
                    usable = True
                    yield record
        if not usable and self._report.bad == bad_before:
            if self._report.records == records_before and format.kind in ("delimited", "workbook"):
                raise TesaError(f"{path}: read as {format.label}, it has a header and no rows")
            problem = f'read as {format.label}, it has no record with a "title" or "abstract"'
            advice = (
                "; name other fields with --title-field and --abstract-field" if format.has_fields else ""
            )
            raise TesaError(f"{path}: {problem}{advice}")
        self._report.files += 1
        self._done += self._sizes[path]
        self._progress(_STAGE, self._done, self._total or None)

    def _admit(self, record: Document | Deletion, path: Path | None = None) -> Document | Deletion | None:
        """Count a record, and return it unless it is empty."""
        if isinstance(record, Withdrawal):
            self._report.records += 1
            remark(self._report, WITHDRAWN, f"{_place(record, path)}, where {record.mark}")
        if isinstance(record, Deletion):
            return record
        document, addresses = without_addresses(without_boilerplate(record))
        if addresses:
            remark(self._report, "E-mail addresses removed", _place(record, path), addresses)
        self._report.records += 1
        if not document.title and not document.abstract:
            self._report.empty += 1
            if path and not self._report.first_empty:
                self._report.first_empty = _place(record, path)
            return None
        self._report.no_title += not document.title
        self._report.no_abstract += not document.abstract
        if document.origin.endswith("#"):
            # Its id is only a position, so it must not replace another text that an index has there.
            checksum = crc32(f"{document.title}\n{document.abstract}".encode(errors="replace"))
            return replace(document, origin=f"{document.origin[:-1]}/{checksum:x}#")
        return document


def _place(record: Document | Deletion, path: Path | None) -> str:
    return f"{f'{path.name}, ' if path else ''}record {record.id[:40]!r}"


def _walk(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        # `~$` starts the name of the lock file of a workbook that is open.
        if not path.name.startswith((".", "~$")):
            yield from _walk(path) if path.is_dir() else [path]
