"""The text of a file, whole or a line at a time."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from tempfile import SpooledTemporaryFile

from tesa.corpus.files import CorpusFile
from tesa.corpus.limits import MAX_LIST_LINE, MAX_RECORD_BYTES, TOO_LARGE
from tesa.errors import TesaError

Line = tuple[int, str]
"""A line's number, and its text."""

_CHUNK_BYTES = 1 << 20


@contextmanager
def text_of(file: CorpusFile) -> Iterator[io.TextIOWrapper]:
    """The file as text. Bad bytes become surrogates, so that `undecodable` can blame one record."""
    _check_mark(file)
    text = io.TextIOWrapper(file.stream, file.encoding, errors="surrogateescape")
    try:
        yield text
    except UnicodeError as error:
        raise TesaError(f"{file.path}: the text is not {_advice(file)}") from error
    finally:
        # The wrapper would close the stream, which is its opener's to close.
        if not file.stream.closed:
            text.detach()


def lines(file: CorpusFile) -> Iterator[Line]:
    """Numbered lines. Any of them may start with a byte order mark, where files were joined."""
    with text_of(file) as text:
        for number, line in enumerate(iter(partial(text.readline, MAX_RECORD_BYTES + 1), ""), 1):
            if len(line) > MAX_RECORD_BYTES:
                raise file.error(number, TOO_LARGE)
            yield number, line.removeprefix("\ufeff")


def list_lines(file: CorpusFile) -> Iterator[Line]:
    """The numbered and stripped lines of a list of terms, in which any fault stops the run."""
    for number, line in lines(file):
        if len(line) > MAX_LIST_LINE:
            raise file.error(number, f"the line is longer than the limit of {MAX_LIST_LINE:,} characters")
        if undecodable(file, line):
            raise file.error(number, _not_in(file.encoding))
        yield number, line.strip()


def whole(file: CorpusFile, limit: int) -> bytes:
    """All the bytes, up to a limit. They wait on disk, so that a refusal takes no memory."""
    with SpooledTemporaryFile(_CHUNK_BYTES) as copy:
        while chunk := file.stream.read(_CHUNK_BYTES):
            copy.write(chunk)
            if copy.tell() > limit:
                raise TesaError(f"{file.path}: the file is larger than the limit of {limit // 1_000_000} MB")
        copy.seek(0)
        return copy.read()


def decoded(file: CorpusFile, limit: int = MAX_RECORD_BYTES) -> str:
    """The whole text, with no byte order mark and with line feeds alone between lines."""
    _check_mark(file)
    data = whole(file, limit)
    try:
        text = data.decode(file.encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise file.error(line, _not_in(file.encoding)) from error
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def undecodable(file: CorpusFile, text: str) -> str:
    """What is wrong with the bytes of this text, or nothing."""
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError as error:
            before = text[: error.start].rpartition("\n")[2]
            return f"byte {len(before.encode(file.encoding)) + 1} is not {_advice(file)}"
    return ""


def _check_mark(file: CorpusFile) -> None:
    encoding = file.encoding
    if file.marked_utf8 and not codecs.lookup(encoding).name.startswith("utf-8"):
        raise TesaError(
            f"{file.path}: its byte order mark says that it is UTF-8, not {encoding}; leave out --encoding"
        )


def _not_in(encoding: str) -> str:
    return f"the text is not {encoding}; save it as UTF-8, or name its encoding"


def _advice(file: CorpusFile) -> str:
    return f"{file.encoding.upper()}; save the file as UTF-8, or name its encoding, as in --encoding cp1252"
