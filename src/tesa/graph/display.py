"""Rows as a table: in text for a terminal, and in HTML for a notebook."""

import html
from collections.abc import Iterable, Mapping, Sequence

Rows = Iterable[Sequence[object]]


def text_table(header: Sequence[str], rows: Rows) -> str:
    """
    >>> print(text_table(["term", "weight", "sources"], [("flu", 0.5, {"wordnet": 1.0})]))
    term  weight  sources
    flu   0.50    wordnet 1.00
    """
    lines = [list(map(_cell, row)) for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def html_table(header: Sequence[str], rows: Rows, caption: str = "") -> str:
    def line(tag: str, values: Sequence[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(_cell(value))}</{tag}>" for value in values) + "</tr>"

    body = "".join(line("td", row) for row in rows)
    head = f"<caption>{html.escape(caption)}</caption><thead>{line('th', header)}</thead>"
    return f"<table>{head}<tbody>{body}</tbody></table>"


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.2f}"
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {_cell(score)}" for name, score in value.items())
    if isinstance(value, tuple):
        return ", ".join(value)
    return "" if value is None else str(value)
