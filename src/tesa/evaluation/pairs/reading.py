"""Files of rated pairs: CSV or TSV, with or without a header."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tesa.corpus.files import CorpusFile, open_file
from tesa.corpus.header import Schema
from tesa.corpus.report import remarks
from tesa.corpus.table import Row, Table
from tesa.errors import TesaError
from tesa.relatedness.base import Pair
from tesa.storage import Array, StrPath

_FEWEST = 4  # Zou's interval divides by √(n − 3)
_NUMBER = re.compile(r"[-+]?([0-9]{1,30}([.,][0-9]*)?|[.,][0-9]+)([eE][-+]?[0-9]{1,2})?")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")
_TERMS = ("term", "word", "text", "concept", "label")
_RATINGS = ("mean", "score", "rating", "similarity", "relatedness", "sim", "gold", "average")
_NAMES = {
    "first term": [term + end for term in _TERMS for end in "1a"],
    "second term": [term + end for term in _TERMS for end in "2b"],
    "rating": [start + rating for rating in _RATINGS for start in ("", "human", "gold", "mean")],
    "standard deviation": ["stdev", "stddev", "std", "sd", "standard deviation"],
}
_SCHEMA = Schema(_NAMES, [["first term", "second term"], ["rating"]], bare_width=3)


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


def read_pairs(path: StrPath, encoding: str = "utf-8") -> RatedPairs:
    """Columns are found by their headings, or else are two terms, a rating and perhaps a deviation."""
    with open_file(Path(path)) as opened:
        file = replace(opened, options={"encoding": encoding})
        table = Table(file, _SCHEMA)
        rows = list(table)
    if len(table.columns.keys() & {"first term", "second term"}) == 1:
        raise TesaError(f"{path}: the header names only one column of terms; expected term1 and term2")
    columns = list(table.columns.values()) or _by_position(file, rows)
    pairs, numbers = [], []
    for line, cells in rows:
        if len(cells) < 3 or not all(cells[column] for column in columns[:3]):
            raise file.error(line, "expected two terms and a rating")
        a, b, *values = (" ".join(cells[column].split()) for column in columns)
        pairs.append((a, b))
        numbers.append([_number(file, line, value) for value in values])
    if len(pairs) < _FEWEST:
        raise TesaError(f"{path}: a correlation needs {_FEWEST} rated pairs, and the file has {len(pairs)}")
    ratings, *deviations = np.array(numbers).T
    notes = remarks(file.report)
    if (width := len(rows[0][1])) > max(len(table.columns), 3):  # only then was there a choice
        places = ", ".join(f"{role} {column + 1}" for role, column in zip(_NAMES, columns, strict=False))
        notes.append(f"Columns read from the {width} of {file.path.name}: {places}.")
    return RatedPairs(Path(path).stem, pairs, ratings, next(iter(deviations), None), notes=tuple(notes))


def _by_position(file: CorpusFile, rows: list[Row]) -> list[int]:
    """The columns of a table with no known header. One of unknown names is removed from `rows`."""
    first = rows[0][1] if rows else []
    if not any(map(_NUMBER.fullmatch, first)) and re.search("|".join(_RATINGS), "".join(first[2:3]).lower()):
        file.remark("Rows taken for a header, with names that are not known", rows.pop(0)[0])
        return [0, 1, 2]
    numeric = [bool(_NUMBER.fullmatch(cell)) for cell in first if cell]
    if numeric[:4] == [True, True, False, False]:  # the layout of UMNSRS
        return [2, 3, 0, 1]
    return [0, 1, 2, 3] if numeric[2:] == [True, True] else [0, 1, 2]


def _number(file: CorpusFile, line: int, value: str) -> float:
    if not _NUMBER.fullmatch(value):
        raise file.error(line, f"{value!r} is not a number such as 3.5")
    if _THOUSANDS.fullmatch(value):
        raise file.error(line, f"the comma in {value!r} may mark decimals or thousands; use a decimal point")
    return float(value.replace(",", "."))
