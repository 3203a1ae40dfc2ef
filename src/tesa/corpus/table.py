"""The one reader of CSV and TSV, for corpora, query logs, clicks, judgements and rated pairs."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import chain

from tesa.corpus.files import CorpusFile, suffix_of
from tesa.corpus.header import Header, Schema, filled, find_header
from tesa.corpus.limits import MAX_RECORD_BYTES, MAX_ROWS_TO_HEADER, TOO_LARGE
from tesa.corpus.lines import Line, lines, undecodable

Row = tuple[int, list[str]]
"""The number of a row's first line, and its cells."""

_LONGEST_HEADER = 1 << 16
_SEPARATOR_HINT = re.compile(r'"?sep=.\W*', re.IGNORECASE)  # a first line that only Excel reads
_COMMENT = re.compile(r"#(?!N/A|[A-Z/0]+[!?])")  # a spreadsheet's #N/A and #REF! are bad cells
# Either a cell with doubled quotes and none around it, as Quepid writes `""bird flu""`, or a quoted cell.
_CELL_WITH_QUOTES = re.compile(
    r'(?<![^,])(?:(?=[^,]*"")(?=[ "]*+[^,\n])((?:[^",\n]|"")++)(?![^,\n])| *"(?:[^"]|"")*+"?)'
)


class Table:
    """Finds the separator and the header from the first lines, and then streams the rows, once.

    `source` is for a caller that has already taken lines from the file.
    """

    def __init__(self, file: CorpusFile, schema: Schema, source: Iterable[Line] | None = None) -> None:
        # The csv module has one limit for the whole process, and it is too low for a full text.
        csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_BYTES + 1))
        self._file = file
        self._advice = " (see --format csv)" if "title" in schema.names else ""
        self._rest = iter(lines(file) if source is None else source)
        if schema.bare_width:
            self._rest = _without_comments(file, self._rest)
        self._top = list(_first_lines(self._rest))
        readings = {
            separator: [_cells(line[:_LONGEST_HEADER], separator) for _, line in self._top]
            for separator in _separators(file, schema)
        }
        headers = {separator: find_header(rows, schema) for separator, rows in readings.items()}
        self._separator = max(readings, key=lambda each: _merit(readings[each], headers[each], schema))
        rows, header = readings[self._separator], headers[self._separator]
        self.columns = header.columns if header else {}
        """The column of each role that has one. It is empty if no header was found."""
        self.names = header.cells if header else max(map(filled, rows), key=len, default=[])
        """The header's cells. Without one, those of the fullest row, for a message."""
        self._width = len(self.names) if header else _usual_width(rows)[0]
        self._first = header.row if header else next((n for n, r in enumerate(rows) if filled(r)[1:]), 0)
        self._above = [self._top[n][0] for n in range(self._first) if filled(rows[n])]
        if not header and not schema.bare_width:
            for number, line in self._top:
                if cause := undecodable(file, line):
                    raise file.error(number, cause)

    def __iter__(self) -> Iterator[Row]:
        """The rows that have text. Their cells are stripped, and there is one for each column."""
        file, separator, width, names = self._file, self._separator, self._width, self.names
        for number in self._above:
            file.remark("Rows passed over above a header", number)
        header = names if self.columns else None
        for number, cells in self._split(chain(self._top[self._first + bool(header) :], self._rest)):
            if len(cells) != width:
                if any(cells[width:]):
                    cause = (
                        f"the row has {len(cells)} cells and the {'header' if header else 'others'} {width}"
                    )
                    file.reject(number, f"{cause}; put quotes around text that holds {separator!r}")
                    continue
                cells = (cells + [""] * width)[:width]
            if cells == header:
                file.remark("Repeats of a header passed over", number)
            elif any(cells):
                yield number, cells

    def _split(self, source: Iterator[Line]) -> Iterator[Row]:
        separator, again = self._separator, deque[Line]()
        # Nearly every row is one sound line. This reader gets that line, and fails if it asks for more.
        waiting: list[str] = []
        reader = csv.reader(iter(waiting.pop, None), delimiter=separator, skipinitialspace=True, strict=True)
        while first := again.popleft() if again else next(source, None):
            number, line = first
            waiting.append(" ".join(line.split()) if separator == " " else _requoted(line, separator))
            try:
                cells = next(reader) if line.isascii() or not undecodable(self._file, line) else None
            except (IndexError, csv.Error):
                cells = None
            if cells is None:
                waiting.clear()
                cells = self._irregular_row(first, again, source)
            if cells:
                yield number, list(map(str.strip, cells))

    def _irregular_row(self, first: Line, again: deque[Line], source: Iterator[Line]) -> list[str] | None:
        """A row of several lines, or None for a bad one.

        An unclosed quote spoils only its own line: the lines that it ran over are put into `again`.
        """
        file, separator, (number, text) = self._file, self._separator, first
        taken = [first]

        def row_lines() -> Iterator[str]:
            yield _requoted(text, separator)
            size = len(text)
            while line := again.popleft() if again else next(source, None):
                taken.append(line)
                if (size := size + len(line[1])) > MAX_RECORD_BYTES:
                    raise file.error(number, f"{TOO_LARGE}, or a quote is not closed")
                yield _requoted(f'"x{line[1]}', separator)[2:]  # it starts inside quotes

        try:
            cells = next(csv.reader(row_lines(), delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:
            cells = None
        if cells and len(taken) > 1 and _look_like_rows(taken, separator, self._width):
            if separator == "\t" and file.options.get("format") != "csv":
                file.remark(f"Quotes read as text, as they would join rows{self._advice}", number)
                cells = None
            else:
                file.remark("Quoted cells that hold what looks like further rows", number)
        if cells is None:
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            # Many programs write TSV with no quoting, so that a quote is plain text.
            cells = text.split("\t")
            if separator != "\t" or len(cells) != self._width:
                file.reject(number, "a quote is not closed, or one inside quoted text is not doubled")
                return None
        for at, line in taken:
            if cause := undecodable(file, line):
                file.reject(at, cause)
                return None
        return cells


def _without_comments(file: CorpusFile, source: Iterable[Line]) -> Iterator[Line]:
    for line in source:
        if _COMMENT.match(line[1]):
            file.remark("Comment lines passed over", line[0])
        else:
            yield line


def _first_lines(source: Iterator[Line]) -> Iterator[Line]:
    """The lines that may hold the header."""
    size = 0
    for count, (number, line) in enumerate(source, 1):
        if count > 1 or not _SEPARATOR_HINT.fullmatch(line):
            yield number, line
        if count == MAX_ROWS_TO_HEADER or (size := size + len(line)) > MAX_RECORD_BYTES:
            return


def _separators(file: CorpusFile, schema: Schema) -> str:
    """The separators to try. Of two that fit equally well, the first is taken."""
    if schema.bare_width:
        return "\t;,| "
    if file.options.get("format") == "tsv":
        return "\t"
    return "\t,;|" if suffix_of(file.path) in (".tsv", ".tab") else ",;\t|"


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        line = " ".join(line.split())
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _merit(rows: list[list[str]], header: Header | None, schema: Schema) -> tuple[int, ...]:
    """How well a separator fits: best if it gives a header, and many rows that are as wide."""
    if header is None:
        width, alike = _usual_width(rows)
        return False, min(width, schema.bare_width or 2), alike
    alike = sum(len(row) == len(header.cells) for row in rows[header.row :])
    return True, len(header.cells) > 1, alike, -header.row, len(header.columns), len(filled(header.cells))


def _usual_width(rows: list[list[str]]) -> tuple[int, int]:
    """The commonest number of cells, and how many rows have it. Titles, of one cell, do not count."""
    return (Counter(len(row) for row in rows if filled(row)[1:]).most_common(1) or [(1, 0)])[0]


def _requoted(line: str, separator: str) -> str:
    """Put quotes around each cell that has doubled quotes and lacks them."""
    if separator != "," or '""' not in line:
        return line
    return _CELL_WITH_QUOTES.sub(lambda cell: f'"{cell[1]}"' if cell[1] else cell[0], line)


def _look_like_rows(taken: list[Line], separator: str, width: int) -> bool:
    """Whether two stray quotes may have joined these lines. Prose often has commas, and seldom tabs."""
    first, *rest = (line.count(separator) + 1 == width for _, line in taken if line.strip())
    return width > 1 and first and (any(rest) if separator == "\t" else all(rest))
