"""The text of a file, whole or a line at a time."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from tesa.corpus.files import CorpusFile
from tesa.corpus.limits import MAX_RECORD_BYTES, TOO_LARGE
from tesa.errors import TesaError


@contextmanager
def text_of(file: CorpusFile) -> Iterator[io.TextIOWrapper]:
    """Bytes that the encoding lacks are kept as surrogates, so that `undecodable` can blame one record."""
    text = io.TextIOWrapper(file.stream, file.encoding, errors="surrogateescape")
    try:
        yield text
    except UnicodeError as error:
        raise TesaError(f"{file.path}: the text is not {_advice(file)}") from error
    finally:
        # The wrapper would close the stream, which is its opener's to close.
        if not file.stream.closed:
            text.detach()


def lines(file: CorpusFile) -> Iterator[tuple[int, str]]:
    """Numbered lines. Any of them may start with a byte order mark, where files were joined."""
    with text_of(file) as text:
        for number, line in enumerate(iter(partial(text.readline, MAX_RECORD_BYTES + 1), ""), 1):
            if len(line) > MAX_RECORD_BYTES:
                raise file.error(number, TOO_LARGE)
            yield number, line.removeprefix("\ufeff")


def decoded(file: CorpusFile, encoding: str) -> str:
    """The whole text, with no byte order mark and with line feeds alone between lines."""
    data = file.stream.read()
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise file.error(
            line, f"the text is not {encoding}; save it as UTF-8, or name its encoding"
        ) from error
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


def _advice(file: CorpusFile) -> str:
    return f"{file.encoding.upper()}; name the file's encoding with --encoding, such as cp1252 or utf-16"
