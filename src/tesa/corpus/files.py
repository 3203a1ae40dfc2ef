"""Corpus files on disk, plain or compressed."""

import bz2
import codecs
import gzip
import hashlib
import io
import lzma
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from tesa.corpus.options import ReadOptions, encoding_of
from tesa.corpus.report import Report, count_bad, remark
from tesa.errors import TesaError

_BUFFER_BYTES = 1 << 16
_DECOMPRESSORS: dict[bytes, Callable[[BinaryIO], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ\x00": lzma.open,
}
COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz")


@dataclass(frozen=True)
class CorpusFile:
    """An open file, as a reader gets it."""

    path: Path
    stream: BinaryIO
    """The decompressed bytes, from the start."""
    head: bytes
    """The first of those bytes, without a byte order mark or leading white space."""
    position: Callable[[], int]
    """Gives the number of bytes read from the disk."""
    options: ReadOptions = field(default_factory=ReadOptions)
    report: Report = field(default_factory=Report)
    marked_utf8: bool = False
    """Whether it starts with UTF-8's byte order mark."""

    @property
    def encoding(self) -> str:
        return encoding_of(self.options)

    @property
    def start(self) -> str:
        """`head` as text."""
        return self.head.decode(self.encoding, errors="replace").removeprefix("\ufeff").lstrip()

    @property
    def origin(self) -> str:
        """A name for the id space of this file alone."""
        return hashlib.blake2b(os.fsencode(self.path.resolve()), digest_size=6).hexdigest()

    def error(self, line: int, cause: str) -> TesaError:
        return TesaError(f"{self.path}, line {line}: {cause}")

    def reject(self, line: int, cause: str) -> None:
        """Stop at a bad record, or count it where those are skipped."""
        self.skip(self.error(line, cause))

    def remark(self, what: str, place: int | str = "", count: int = 1) -> None:
        """Count something for the summary. `place` is a line's number, or any other place in the file."""
        place = f"line {place}" if isinstance(place, int) else place
        remark(self.report, what, f"{self.path.name}, {place}" if place else self.path.name, count)

    def note_source(self, role: str, name: str) -> None:
        """Tell the summary that this column or key gave titles, or abstracts."""
        if name not in (names := self.report.columns.setdefault(role, [])):
            names.append(name)

    def skip(self, error: TesaError) -> None:
        if not self.options.get("skip_bad"):
            raise error
        count_bad(self.report, error)


def suffix_of(path: Path) -> str:
    """The suffix that tells the format, which lies before that of any compression."""
    return (path.with_suffix("") if path.suffix.lower() in COMPRESSED_SUFFIXES else path).suffix.lower()


def without_lead(data: bytes) -> bytes:
    """Drop a byte order mark and blank lines from the start of a file."""
    return data.removeprefix(codecs.BOM_UTF8).lstrip()


@contextmanager
def open_file(path: Path) -> Iterator[CorpusFile]:
    """Open a file, and turn any failure to read or decompress it into a `TesaError`."""
    with ExitStack() as stack:
        try:
            raw = stack.enter_context(io.BufferedReader(io.FileIO(path), _BUFFER_BYTES))
        except OSError as error:
            raise TesaError(f"{path}: {error.strerror}") from error
        position = raw.tell if raw.seekable() else lambda: 0
        try:
            stream = stack.enter_context(_decompressed(raw))
            head = stream.peek()
            marked = head.startswith(codecs.BOM_UTF8)
            yield CorpusFile(path, stream, without_lead(head), position, marked_utf8=marked)
        except EOFError as error:
            raise TesaError(f"{path}, byte {position():,}: the compressed data is truncated") from error
        except (OSError, zlib.error, lzma.LZMAError) as error:
            raise TesaError(f"{path}, before byte {position():,}: the file is damaged ({error})") from error


def _decompressed(raw: "io.BufferedReader[Any]") -> "io.BufferedReader[Any]":
    start = raw.peek()
    for magic, decompressor in _DECOMPRESSORS.items():
        if start.startswith(magic):
            return io.BufferedReader(decompressor(raw), _BUFFER_BYTES)
    return raw
