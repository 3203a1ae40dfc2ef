"""Stepping through JSON that is too large to hold."""

import json
import re
from collections.abc import Iterator
from typing import TextIO

from tesa.corpus.files import CorpusFile
from tesa.corpus.limits import MAX_RECORD_BYTES, TOO_LARGE

# Not strict, so that a raw tab in a string is accepted.
DECODER = json.JSONDecoder(strict=False)
TOO_DEEP = "the JSON is nested too deeply or has too long a number"

_CHUNK = 1 << 16
# This near to the end of what has been read, a number, a word or an escape may only be cut short.
_MARGIN = 16
_NOT_SPACE = re.compile(r"[^\s\ufeff]")


class Scanner:
    """Steps over the punctuation around records, and leaves each value to the json module."""

    def __init__(self, file: CorpusFile, text: TextIO, line: int = 1) -> None:
        self._file = file
        self._text = text
        self._buffer = ""
        self._at = 0
        self.line = line

    def peek(self) -> str:
        """The next character that is not white space, or nothing at the end."""
        while not (found := _NOT_SPACE.search(self._buffer, self._at)):
            self._advance(len(self._buffer))
            if not self._read_more():
                return ""
        self._advance(found.start())
        return found[0]

    def members(self, opening: str, closing: str) -> Iterator[None]:
        """Yield before each member of an array or object, for the caller to read it."""
        self.take(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self.take(",")
        self.take(closing)

    def take(self, expected: str) -> None:
        if (found := self.peek()) != expected:
            cause = f"expected {expected!r}, not {found!r}" if found else "the file is truncated"
            raise self._file.error(self.line, f"malformed JSON ({cause})")
        self._at += 1

    def value(self) -> tuple[int, str, object]:
        """The next value, after its line and its text."""
        self.peek()
        while True:
            try:
                value, end = DECODER.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                cut = error.msg.startswith("Unterminated") or error.pos + _MARGIN > len(self._buffer)
                line = self.line + self._buffer.count("\n", self._at, error.pos)
                if not (cut and self._read_more()):
                    cause = error.msg.removesuffix(" at").removesuffix(" starting")
                    raise self._file.error(line, f"malformed or truncated JSON ({cause})") from error
            except (RecursionError, ValueError) as error:
                raise self._file.error(self.line, TOO_DEEP) from error
            else:
                if end + _MARGIN <= len(self._buffer) or not self._read_more():
                    found = self.line, self._buffer[self._at : end], value
                    self._advance(end)
                    return found

    def _advance(self, to: int) -> None:
        self.line += self._buffer.count("\n", self._at, to)
        self._at = to

    def _read_more(self) -> bool:
        pending = len(self._buffer) - self._at
        if pending > MAX_RECORD_BYTES:
            raise self._file.error(self.line, TOO_LARGE)
        if more := self._text.read(max(_CHUNK, min(pending, MAX_RECORD_BYTES - pending))):
            self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)
