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
        return len(self.columns), sum(map(bool, self.cells))

    @property
    def width(self) -> int:
        """Up to the last cell that has text."""
        return max(column for column, cell in enumerate(self.cells, 1) if cell)

    def is_note_above(self, other: "Header", rows: Sequence[Sequence[str]]) -> bool:
        """A line above the table may read `Title` or `Notes` too, but all such lines are narrower than it."""
        is_whole = self.columns.keys() >= {"title", "abstract"}
        has_less = len(self.columns) < len(other.columns) or len(self.cells) == 1
        is_narrower = not any(_trimmed(row[other.width - 1 :]) for row in rows[self.row : other.row])
        return not is_whole and has_less and is_narrower

    def report(self, file: CorpusFile, top: Sequence[Sequence[str]], unit: str) -> None:
        """Tell the summary of the columns and of the rows above. `unit` goes before a row's number."""
        for role in ("title", "abstract"):
            if role in self.columns:
                file.note_source(role, self.cells[self.columns[role]])
        if "title" not in self.columns:
            file.remark(
                "Tables with no titles (see --title-field)", f"which has {listed(_trimmed(self.cells))}"
            )
        for number, cells in enumerate(top[: self.row], 1):
            if _trimmed(cells):
                file.remark("Rows passed over above a header", f"{unit}{number}")

    def document(
        self, file: CorpusFile, cells: Sequence[str], place: int | str, origin: str
    ) -> Document | None:
        """None for an empty row, and for the header again, where tables were joined."""
        if not (filled := _trimmed(cells)):
            return None
        if filled == _trimmed(self.cells):
            file.remark("Repeats of a header passed over", place)
            return None
        record = {role: cells[column] for role, column in self.columns.items() if column < len(cells)}
        return to_document(record, place, origin)


def find_header(rows: Sequence[Sequence[str]], named: Mapping[str, str]) -> Header | None:
    """The first row that has a title or an abstract and all named columns, and is no note and no data."""
    chosen = None
    for number, row in enumerate(rows):
        cells = [cell.strip() for cell in row]
        free = [cell for cell in cells if cell not in matching([cell], named.values())] if named else cells
        found = {role: matching(free, names) for role, names in USUAL_NAMES.items()}
        found |= {role: matching(cells, [name]) for role, name in named.items()}
        columns = {role: cells.index(keys[0]) for role, keys in found.items() if keys}
        if not (columns.keys() >= named.keys() and columns.keys() & {"title", "abstract"}):
            continue
        # Under a header of unknown names, a row of data may well hold the word `text` or `name`.
        filled = len(_trimmed(cells))
        if not named and number and len(columns) < filled <= len(_trimmed(rows[number - 1])):
            continue
        header = Header(number, cells, columns)
        if not chosen or chosen.is_note_above(header, rows):
            chosen = header
    return chosen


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
