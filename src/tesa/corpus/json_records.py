"""JSON objects as documents, and the items of a JSON array, one at a time."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from tesa.corpus.document import Document
from tesa.corpus.fields import FieldError, Fields
from tesa.corpus.files import CorpusFile
from tesa.corpus.header import listed
from tesa.corpus.limits import MAX_RECORD_BYTES, TOO_LARGE
from tesa.corpus.lines import lines, text_of, undecodable
from tesa.corpus.options import named_fields

# Not strict, so that a raw tab in a string is accepted.
DECODER = json.JSONDecoder(strict=False)
TOO_DEEP = "the JSON is nested too deeply or has too long a number"

_CHUNK = 1 << 16
# This near to the end of what has been read, a number, a word or an escape may only be cut short.
_MARGIN = 16
_NOT_SPACE = re.compile(r"[^\s\ufeff]")


def documents(file: CorpusFile, values: Iterable[tuple[int, int, object]]) -> Iterator[Document]:
    """Each value comes after its line, and the number that stands in for a missing id."""
    fields, origin = Fields(named_fields(file.options)), file.origin
    for line, number, value in values:
        if not isinstance(value, dict):
            file.reject(line, "not a JSON object")
            continue
        try:
            yield fields.document(value, number, origin)
        except FieldError as error:
            file.reject(line, str(error))
    fields.check_found(str(file.path))
    for role, key in fields.used:
        file.note_source(role, key)
    if {role for role, _ in fields.used} == {"abstract"}:
        file.remark("Files with no titles (see --title-field)", f"which has {listed(fields.example)}")


def json_lines(file: CorpusFile) -> Iterator[tuple[int, object]]:
    """The number and the value of each line of JSON Lines."""
    for number, line in lines(file):
        if not (text := line.strip()):
            continue
        if not text.isascii() and (cause := undecodable(file, line)):
            file.reject(number, cause)
            continue
        try:
            value, end = DECODER.raw_decode(text)
            if end < len(text):
                raise json.JSONDecodeError("Extra data", text, end)
        except json.JSONDecodeError as error:
            cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
            file.reject(number, f"not one whole JSON object on a line ({cause})")
        except (RecursionError, ValueError):
            file.reject(number, TOO_DEEP)
        else:
            yield number, value


def items(file: CorpusFile, path: Sequence[str]) -> Iterator[tuple[int, int, object]]:
    """The line, number and value of each item of the first array on a path of keys.

    Several replies may follow one another in the file.
    """
    with text_of(file) as text:
        scanner = _Scanner(file, text)
        number = 0
        while scanner.peek():
            for line, source, value in scanner.items(path):
                number += 1
                if cause := undecodable(file, source):
                    sound = re.split("[\ud800-\udfff]", source, maxsplit=1)[0]
                    file.reject(line + sound.count("\n"), cause)
                else:
                    yield line, number, value


class _Scanner:
    """Steps over the punctuation around records, and leaves each value to the json module."""

    def __init__(self, file: CorpusFile, text: TextIO) -> None:
        self._file = file
        self._text = text
        self._buffer = ""
        self._at = 0
        self._line = 1

    def items(self, path: Sequence[str]) -> Iterator[tuple[int, str, object]]:
        if self.peek() == "[" or not path:
            for _ in self._members("[", "]"):
                yield self._value()
            return
        for _ in self._members("{", "}"):
            *_, key = self._value()
            self._take(":")
            if key == path[0]:
                yield from self.items(path[1:])
            else:
                self._value()

    def peek(self) -> str:
        """The next character that is not white space, or nothing at the end."""
        while not (found := _NOT_SPACE.search(self._buffer, self._at)):
            self._advance(len(self._buffer))
            if not self._read_more():
                return ""
        self._advance(found.start())
        return found[0]

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self._take(",")
        self._take(closing)

    def _take(self, expected: str) -> None:
        if (found := self.peek()) != expected:
            cause = f"expected {expected!r}, not {found!r}" if found else "the file is truncated"
            raise self._file.error(self._line, f"malformed JSON ({cause})")
        self._at += 1

    def _value(self) -> tuple[int, str, object]:
        self.peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                cut = error.msg.startswith("Unterminated") or error.pos + _MARGIN > len(self._buffer)
                line = self._line + self._buffer.count("\n", self._at, error.pos)
                if not (cut and self._read_more()):
                    cause = error.msg.removesuffix(" at").removesuffix(" starting")
                    raise self._file.error(line, f"malformed or truncated JSON ({cause})") from error
            except (RecursionError, ValueError) as error:
                raise self._file.error(self._line, TOO_DEEP) from error
            else:
                if end + _MARGIN <= len(self._buffer) or not self._read_more():
                    found = self._line, self._buffer[self._at : end], value
                    self._advance(end)
                    return found

    def _advance(self, to: int) -> None:
        self._line += self._buffer.count("\n", self._at, to)
        self._at = to

    def _read_more(self) -> bool:
        pending = len(self._buffer) - self._at
        if pending > MAX_RECORD_BYTES:
            raise self._file.error(self._line, TOO_LARGE)
        if more := self._text.read(max(_CHUNK, min(pending, MAX_RECORD_BYTES - pending))):
            self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)
