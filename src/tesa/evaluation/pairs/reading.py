"""Files of rated pairs: CSV or TSV, with or without a header."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tesa.corpus.files import CorpusFile, open_file
from tesa.corpus.lines import decoded
from tesa.corpus.options import encoding_of
from tesa.corpus.report import remarks
from tesa.errors import TesaError
from tesa.relatedness.base import Pair
from tesa.storage import Array, StrPath

_FEWEST = 4  # Zou's interval divides by √(n − 3)
_TITLE_ROWS = 10  # the most rows above the table
_NUMBER = re.compile(r"[-+]?([0-9]{1,30}([.,][0-9]*)?|[.,][0-9]+)([eE][-+]?[0-9]{1,2})?")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")
_COMMENT = re.compile(r"#(?![A-Z])")  # a spreadsheet's #N/A and #REF! are bad cells
_TERM = r"(term|word|text|concept|label)"
_HEADINGS = (
    re.compile(rf"{_TERM}[1a]"),
    re.compile(rf"{_TERM}[2b]"),
    re.compile(r"(human|gold|mean)?(mean|score|rating|similarity|relatedness|sim|gold|average)"),
    re.compile(r"stdev|stddev|std|sd|standarddeviation"),
)

Row = tuple[int, list[str]]
"""A line's number, and its cells."""


class RatedPairs(NamedTuple):
    name: str
    pairs: list[Pair]
    ratings: Array
    deviations: Array | None = None
    """The raters' standard deviation on each pair."""
    scale: tuple[float, float] | None = None
    """The lowest and highest rating that could be given, where that is known."""
    notes: tuple[str, ...] = ()
    """What the reader passed over, or had to decide."""


class _Layout(NamedTuple):
    columns: list[int]
    """Those to read."""
    width: int
    rows: list[Row]
    """Those below any title and header."""
    is_headed: bool = False
    """Whether the columns were found by their headings."""


def read_pairs(path: StrPath, encoding: str = "utf-8") -> RatedPairs:
    """Columns are found by their headings, or else are two terms, a rating and perhaps a deviation."""
    encoding = encoding_of({"encoding": encoding})
    with open_file(Path(path)) as file:
        text = decoded(file, encoding)
    filled = [(line, content) for line, content in enumerate(io.StringIO(text), 1) if not content.isspace()]
    tables = [list(_rows(file, filled, delimiter)) for delimiter in "\t;,| "]
    table = max(tables, key=_merit)
    for line, _ in filter(_is_comment, table):
        file.remark("Comment lines passed over", line)
    columns, width, rows, is_headed = _layout(file, [row for row in table if not _is_comment(row)])
    pairs, numbers = [], []
    for line, cells in rows:
        if len(cells) > width or len(cells) <= max(columns):
            raise file.error(line, f"expected {width} columns with two terms and a rating, not {len(cells)}")
        a, b, *values = (cells[column] for column in columns)
        if not a or not b:
            raise file.error(line, "a term is missing")
        pairs.append((a, b))
        numbers.append([_number(file, line, value) for value in values])
    if len(pairs) < _FEWEST:
        raise TesaError(f"{path}: a correlation needs {_FEWEST} rated pairs, and the file has {len(pairs)}")
    ratings, *deviations = np.array(numbers).T
    notes = remarks(file.report)
    if width > (len(columns) if is_headed else 3):  # only then was there a choice
        roles = zip(("first term", "second term", "rating", "standard deviation"), columns, strict=False)
        places = ", ".join(f"{role} {column + 1}" for role, column in roles)
        notes.append(f"Columns read from the {width} of {file.path.name}: {places}.")
    deviation = deviations[0] if deviations else None
    return RatedPairs(Path(path).stem, pairs, ratings, deviation, notes=tuple(notes))


def _rows(file: CorpusFile, filled: list[tuple[int, str]], delimiter: str) -> Iterator[Row]:
    """Line by line, so that a stray quotation mark cannot swallow the rows below it."""
    for line, content in filled:
        try:
            cells = next(csv.reader([content], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise file.error(line, f"not a table ({error})") from error
        cells = [" ".join(cell.split()) for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield line, cells


def _is_comment(row: Row) -> bool:
    return bool(_COMMENT.match(row[1][0]))


def _merit(table: list[Row]) -> tuple[int, int]:
    """Where no row fits, the separator that cuts the most rows gives the truest error."""
    rows = [row for row in table if not _is_comment(row)]
    return _fit(rows), sum(len(cells) > 1 for _, cells in rows)


def _fit(rows: list[Row]) -> int:
    return sum(len(cells) > 2 and any(map(_NUMBER.fullmatch, cells)) for _, cells in rows)


def _layout(file: CorpusFile, rows: list[Row]) -> _Layout:
    for n, (line, cells) in enumerate(rows[:_TITLE_ROWS]):
        names = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
        found = [next((at for at, name in enumerate(names) if h.fullmatch(name)), -1) for h in _HEADINGS]
        if -1 not in found[:3]:
            _pass_over(file, rows[:n])
            return _Layout([at for at in found if at >= 0], len(cells), rows[n + 1 :], is_headed=True)
        if found[2] >= 0 and found[:2].count(-1) == 1:
            raise file.error(line, "the header names only one column of terms; expected term1 and term2")
    start = next((n for n, (_, cells) in enumerate(rows[:_TITLE_ROWS]) if len(cells) > 1), 0)
    _pass_over(file, rows[:start])
    rows = rows[start:]
    if not rows:
        return _Layout([0, 1, 2], 3, rows)
    # Unknown headings are told from a bad first row by the name that a rating's column has.
    first = rows[0][1]
    has_header = not any(map(_NUMBER.fullmatch, first)) and bool(
        _HEADINGS[2].search("".join(first[2:3]).lower())
    )
    if has_header:
        file.remark("Rows taken for a header, with names that are not known", rows.pop(0)[0])
    cells = next((cells for _, cells in rows if _fit([(0, cells)])), ["", "", "0"])
    numeric = [bool(_NUMBER.fullmatch(cell)) for cell in cells]
    if numeric[:4] == [True, True, False, False]:  # the layout of UMNSRS
        return _Layout([2, 3, 0, 1], len(cells), rows)
    has_deviation = numeric[2:] == [True, True] and not has_header
    return _Layout([0, 1, 2, 3] if has_deviation else [0, 1, 2], len(cells), rows)


def _pass_over(file: CorpusFile, above: list[Row]) -> None:
    for line, _ in above:
        file.remark("Lines above the table, passed over", line)


def _number(file: CorpusFile, line: int, value: str) -> float:
    if not _NUMBER.fullmatch(value):
        raise file.error(line, f"{value!r} is not a number such as 3.5")
    if _THOUSANDS.fullmatch(value):
        raise file.error(line, f"the comma in {value!r} may mark decimals or thousands; use a decimal point")
    return float(value.replace(",", "."))
