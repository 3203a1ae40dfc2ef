"""Rows under a header, as documents."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tesa.corpus.document import Document
from tesa.corpus.fields import USUAL_NAMES, listed, matching, to_document
from tesa.corpus.files import CorpusFile
from tesa.corpus.options import named_fields
from tesa.errors import OptionError, TesaError


class Header(NamedTuple):
    row: int
    """Counted from 0."""
    cells: list[str]
    columns: dict[str, int]
    """The column of each role that has one."""

    @property
    def merit(self) -> tuple[int, int]:
        """A line above the table may read `Title` or `Notes` too, but it has fewer roles or fewer cells."""
        return len(self.columns), sum(map(bool, self.cells))

    def document(self, cells: Sequence[str], number: int | str, origin: str) -> Document | None:
        """None for an empty row, and for the header again, where tables were joined."""
        filled = _trimmed(cells)
        if not filled or filled == _trimmed(self.cells):
            return None
        record = {role: cells[column] for role, column in self.columns.items() if column < len(cells)}
        return to_document(record, number, origin)


def find_header(rows: Iterable[Sequence[str]], named: Mapping[str, str]) -> Header | None:
    """The likeliest of the first rows, if any has a title or an abstract and all the named columns."""
    headers = []
    for number, row in enumerate(rows):
        cells = [cell.strip() for cell in row]
        free = [cell for cell in cells if cell not in matching([cell], named.values())] if named else cells
        found = {role: matching(free, names) for role, names in USUAL_NAMES.items()}
        found |= {role: matching(cells, [name]) for role, name in named.items()}
        columns = {role: cells.index(keys[0]) for role, keys in found.items() if keys}
        if columns.keys() >= named.keys() and columns.keys() & {"title", "abstract"}:
            headers.append(Header(number, cells, columns))
    return max(headers, key=lambda header: header.merit, default=None)


def no_header(file: CorpusFile, rows: Iterable[Sequence[str]]) -> TesaError:
    """Say which columns there are, by the first of the fullest rows."""
    cells = max(([cell.strip() for cell in row if cell.strip()] for row in rows), key=len, default=[])
    has = f"it has {listed(cells) or 'none'}"
    for role, name in named_fields(file.options).items():
        if not matching(cells, [name]):
            return OptionError(f"{role}_field", f"{file.path} has no column {name!r}; {has}")
    return TesaError(
        f"{file.path}: no header names a title or abstract column; {has}. "
        "Name them with --title-field and --abstract-field"
    )


def _trimmed(cells: Sequence[str]) -> list[str]:
    return list(filter(None, map(str.strip, cells)))
