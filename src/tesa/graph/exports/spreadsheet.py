"""CSV with one edge a row, safe to open in a spreadsheet."""

import csv
import re
from types import SimpleNamespace

from tesa.graph.exports.selection import Exported, Selection, Write
from tesa.graph.exports.text import one_line

# Where the list separator is a semicolon, a spreadsheet starts a new cell after each, quoted or not.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[ "]*[=+\-@＝＋－＠])')


def export(selection: Selection, write: Write) -> Exported:
    frozen = selection.frozen
    terms = {node: _cell(frozen.labels[node]) for node in selection.nodes.tolist()}
    table = csv.writer(SimpleNamespace(write=write))
    scores = [_cell(f"score_{source}") for source in frozen.sources]
    table.writerow(["source", "target", "weight", "relation", "sense", *scores])
    for row in selection.rows():
        cells = terms[row.origin], terms[row.target], row.weight, row.relation, row.sense and _cell(row.sense)
        table.writerow([*cells, *(score or "" for score in row.scores)])
    return selection.size


def _cell(text: str) -> str:
    """
    >>> print(_cell("=cmd"), _cell("a;+b"), _cell("IL-6"))
    '=cmd a;'+b IL-6
    """
    return _FORMULA.sub("'", one_line(text))
