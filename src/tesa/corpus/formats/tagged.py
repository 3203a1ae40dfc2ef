"""The records of a file whose lines start with tags, one at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tesa.corpus.files import CorpusFile
from tesa.corpus.limits import MAX_RECORD_BYTES, TOO_LARGE
from tesa.corpus.lines import lines, undecodable
from tesa.corpus.markup import plain_text

_TAG_WIDTH = 8
_RETYPED = str.maketrans("\xa0–—", " --")


class Layout(NamedTuple):
    tag: re.Pattern[str]
    """Matches a line up to its value, with the tag as its group."""
    first: str
    last: str | None
    """None where a record runs up to the next."""
    outside: tuple[str, ...] = ()
    """Tags of the file, and not of a record."""


@dataclass
class Record:
    line: int
    fields: dict[str, list[list[str]]] = field(default_factory=dict)
    """The lines of each value of each tag."""
    fault: tuple[int, str] | None = None

    def values(self, tag: str) -> list[str]:
        texts = (plain_text(" ".join(" ".join(value).split())) for value in self.fields.get(tag, ()))
        return list(filter(None, texts))

    def text(self, *tags: str) -> str:
        """The values of the first of these tags that has any."""
        return next(filter(None, (" ".join(self.values(tag)) for tag in tags)), "")


def as_typed(text: str) -> str:
    """Undo what a web page or a word processor does to the spaces and the hyphen after a tag."""
    return text.translate(_RETYPED)


def records(file: CorpusFile, layout: Layout) -> Iterator[Record]:
    for record in _all_records(file, layout):
        if record.fault:
            file.reject(*record.fault)
        else:
            yield record


def _all_records(file: CorpusFile, layout: Layout) -> Iterator[Record]:
    """A line with no tag continues a value. Between records, such a line is an exporter's remark."""
    record: Record | None = None
    value: list[str] = []
    size = 0
    for number, line in lines(file):
        found = layout.tag.match(line if line.isascii() else as_typed(line[:_TAG_WIDTH]))
        tag = found[1] if found else None
        if record and tag == layout.first and tag in record.fields:
            yield _unclosed(record, layout)
            record, size = None, 0
        if (size := size + len(line)) > MAX_RECORD_BYTES:
            raise file.error(record.line if record else number, TOO_LARGE)
        if not record:
            if not tag and line.strip():
                file.remark("Lines passed over between records", number)
            if not tag or tag == layout.last or tag in layout.outside:
                continue
            record = Record(number)
        if cause := undecodable(file, line):
            record.fault = record.fault or (number, cause)
        if not found:
            if not line.isspace():
                value.append(line)
        elif tag == layout.last:
            yield record
            record, size = None, 0
        else:
            value = [line[found.end() :]]
            record.fields.setdefault(found[1], []).append(value)
    if record:
        yield _unclosed(record, layout)


def _unclosed(record: Record, layout: Layout) -> Record:
    if layout.last:
        record.fault = (record.line, f"the record has no closing {layout.last} line, and may be truncated")
    return record
