"""Finding a table's header among its first rows, by the names of its columns."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

_NAMES_SHOWN = 12


class Schema(NamedTuple):
    """What one kind of table calls its columns."""

    names: Mapping[str, Sequence[str]]
    """For each role, the usual names of its column, the best first."""
    needs: Sequence[Sequence[str]]
    """A header has at least one role of each of these groups."""
    named: Mapping[str, str] = {}
    """Columns that the user named. They replace the usual names, and must be there."""
    bare_width: int = 0
    """If the header is optional, the fewest cells in a row. Such a table may have spaces between its
    cells, and comment lines that start with `#`."""


class Header(NamedTuple):
    row: int
    """Counted from 0."""
    cells: list[str]
    columns: dict[str, int]
    """The column of each role that has one."""

    @property
    def width(self) -> int:
        """Up to the last cell that has text."""
        return max(column for column, cell in enumerate(self.cells, 1) if cell)


def find_header(rows: Sequence[Sequence[str]], schema: Schema) -> Header | None:
    """The first row that has the needed columns, unless it is a row of data or a note above the table."""
    chosen = None
    for number, row in enumerate(rows):
        cells = [cell.strip() for cell in row]
        taken = matching(cells, schema.named.values())
        free = [cell for cell in cells if cell not in taken]
        found = {role: matching(free, names) for role, names in schema.names.items()}
        found |= {role: matching(cells, [name]) for role, name in schema.named.items()}
        columns = {role: cells.index(keys[0]) for role, keys in found.items() if keys}
        if schema.named.keys() - columns or not all(columns.keys() & group for group in schema.needs):
            continue
        # Under a header of unknown names, a row of data may well hold the word `text` or `name`.
        if not schema.named and number and len(columns) < len(filled(cells)) <= len(filled(rows[number - 1])):
            continue
        header = Header(number, cells, columns)
        if not chosen or _is_note_above(chosen, header, rows, schema):
            chosen = header
    return chosen


def _is_note_above(upper: Header, lower: Header, rows: Sequence[Sequence[str]], schema: Schema) -> bool:
    """A line above the table may read `Title` or `Search terms` too, but it is narrower than the table."""
    is_whole = len(upper.columns) > 1 and all(upper.columns.keys() >= set(group) for group in schema.needs)
    has_less = len(upper.columns) < len(lower.columns) or len(upper.cells) == 1
    is_narrower = not any(filled(row[lower.width - 1 :]) for row in rows[upper.row : lower.row])
    return not is_whole and has_less and is_narrower


def matching(keys: Iterable[str], names: Iterable[str]) -> list[str]:
    """The keys that spell these names, in the order of the names. Case, spaces and hyphens do not matter.

    >>> matching(["Notes", "Year", " ARTICLE_TITLE"], ["article title", "notes"])
    [' ARTICLE_TITLE', 'Notes']
    """
    spellings: dict[str, list[str]] = {}
    for key in keys:
        spellings.setdefault(_folded(str(key)), []).append(key)
    return [
        key for name in names for key in sorted(spellings.get(_folded(name), ()), key=lambda key: key != name)
    ]


def _folded(name: str) -> str:
    return re.sub(r"[\s_.:()-]", "", name).casefold() or name


def filled(cells: Iterable[str]) -> list[str]:
    """The cells that have text."""
    return list(filter(None, map(str.strip, cells)))


def listed(names: Sequence[str]) -> str:
    """Names for a message."""
    shown = ", ".join(repr(str(name)[:40]) for name in names[:_NAMES_SHOWN])
    return shown + (" and more" if len(names) > _NAMES_SHOWN else "")
