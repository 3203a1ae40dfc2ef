"""A CSV or TSV table whose columns are found by name: a query log, or judgements."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tesa.corpus.delimited import Line, rows
from tesa.corpus.files import CorpusFile

_SEPARATORS = ",\t;|"
_LONGEST_HEADER = 1 << 14


def plain_name(name: str) -> str:
    """
    >>> plain_name(" Doc ID"), plain_name("query_text")
    ('docid', 'querytext')
    """
    return re.sub(r"[\W_]", "", name).lower()


class Columns(NamedTuple):
    names: list[str]
    separator: str
    line: int

    def find(self, names: Sequence[str]) -> int | None:
        """The place of the first of these names that the header has."""
        own = list(map(plain_name, self.names))
        return next((own.index(name) for name in map(plain_name, names) if name in own), None)

    def rows(self, file: CorpusFile, lines: Iterable[Line]) -> Iterator[tuple[int, list[str]]]:
        """The rows under the header that are not blank, each with its line and a cell for each column."""
        width = len(self.names)
        below = (line for line in lines if line[0] > self.line)
        for number, cells in rows(file, below, self.separator, width):
            cells = [cell.strip() for cell in cells]
            if any(cells[width:]):
                advice = f"put quotes around text that holds {self.separator!r}"
                file.reject(number, f"the row has {len(cells)} cells and the header {width}; {advice}")
            elif any(cells):
                yield number, (cells + [""] * width)[:width]


def find_columns(top: Iterable[Line], *required: Sequence[str]) -> Columns | None:
    """The first line that has one of each list of names, cut at the separator that gives the most cells."""
    for number, line in top:
        readings = [Columns(_cells(line, separator), separator, number) for separator in _SEPARATORS]
        if found := [each for each in readings if None not in map(each.find, required)]:
            return max(found, key=lambda each: len(each.names))
    return None


def _cells(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]
