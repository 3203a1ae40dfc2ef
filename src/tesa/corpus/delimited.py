"""CSV and TSV. The separator is the one that gives the best header."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

from tesa.corpus.document import Document
from tesa.corpus.files import CorpusFile
from tesa.corpus.limits import MAX_RECORD_BYTES, MAX_ROWS_TO_HEADER, TOO_LARGE
from tesa.corpus.lines import lines, undecodable
from tesa.corpus.options import named_fields
from tesa.corpus.tables import Header, find_header, no_header

_SEPARATORS = ",;\t|"
_LONGEST_HEADER = 1 << 16

Line = tuple[int, str]


def read(file: CorpusFile) -> Iterator[Document]:
    # The csv module has one limit for the whole process, and it is too low for a full text.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES + 1))
    rest = lines(file)
    top = list(_top(rest))
    separator, header = _header(file, [line[:_LONGEST_HEADER] for _, line in top])
    origin, width = file.origin, len(header.cells)
    below = chain(top[header.row + 1 :], rest)
    for number, cells in rows(file, below, separator, width, " (see --format csv)"):
        if any(map(str.strip, cells[width:])):
            advice = f"put quotes around text that holds {separator!r}"
            file.reject(number, f"the row has {len(cells)} cells and the header {width}; {advice}")
        elif document := header.document(file, cells, number, origin):
            yield document


def _top(source: Iterator[Line]) -> Iterator[Line]:
    """The lines that may hold the header."""
    size = 0
    for number, line in source:
        yield number, line
        if number == MAX_ROWS_TO_HEADER or (size := size + len(line)) > MAX_RECORD_BYTES:
            return


def _header(file: CorpusFile, top: list[str]) -> tuple[str, Header]:
    separators = "\t" if file.options.get("format") == "tsv" else _SEPARATORS
    if file.path.suffix.lower() in (".tsv", ".tab"):
        separators = "\t" + separators
    tables = {
        separator: [next(csv.reader([line], delimiter=separator, skipinitialspace=True), []) for line in top]
        for separator in separators
    }
    named = named_fields(file.options)
    found = {separator: header for separator, rows in tables.items() if (header := find_header(rows, named))}
    if not found:
        for number, line in enumerate(top, 1):
            if cause := undecodable(file, line):
                raise file.error(number, cause)
        raise no_header(file, max(tables.values(), key=lambda rows: sorted(map(len, rows))[len(rows) // 2]))

    def merit(separator: str) -> tuple[object, ...]:
        header = found[separator]
        alike = sum(len(row) == len(header.cells) for row in tables[separator][header.row :])
        return len(header.cells) > 1, alike, -header.row, header.merit

    separator = max(found, key=merit)
    found[separator].report(file, tables[separator], "line ")
    return separator, found[separator]


def rows(
    file: CorpusFile, source: Iterable[Line], separator: str, width: int, advice: str = ""
) -> Iterator[tuple[int, list[str]]]:
    """Each row with its first line. An unclosed quote spoils its own line, not those that it runs over."""
    rest = iter(source)
    again: deque[Line] = deque()
    taken: list[Line] = []

    def row_lines() -> Iterator[str]:
        size = 0
        while line := again.popleft() if again else next(rest, None):
            taken.append(line)
            if (size := size + len(line[1])) > MAX_RECORD_BYTES:
                raise file.error(taken[0][0], f"{TOO_LARGE}, or a quote is not closed")
            yield line[1]

    while True:
        taken.clear()
        try:
            cells = next(csv.reader(row_lines(), delimiter=separator, skipinitialspace=True, strict=True))
        except StopIteration:
            return
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            # Many programs write TSV with no quoting, so that a quote is plain text.
            cells = taken[0][1].split("\t")
            if separator != "\t" or len(cells) != width:
                file.reject(taken[0][0], "a quote is not closed, or one inside quoted text is not doubled")
                continue
        if len(taken) > 1 and _look_like_rows(taken, separator, width):
            if separator == "\t" and file.options.get("format") != "csv":
                file.remark(f"Quotes read as text, as they would join rows{advice}", taken[0][0])
                again.extendleft(reversed(taken[1:]))
                del taken[1:]
                cells = taken[0][1].split("\t")
            else:
                file.remark("Quoted cells that hold what looks like further rows", taken[0][0])
        if faults := [(number, cause) for number, line in taken if (cause := undecodable(file, line))]:
            file.reject(*faults[0])
        else:
            yield taken[0][0], cells


def _look_like_rows(taken: list[Line], separator: str, width: int) -> bool:
    """Whether two stray quotes may have joined these lines. Prose often has commas, and seldom tabs."""
    first, *rest = (line.count(separator) + 1 == width for _, line in taken if line.strip())
    return width > 1 and first and (any(rest) if separator == "\t" else all(rest))
