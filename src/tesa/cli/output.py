"""Lines, tables and JSON on standard output."""

import json
import re
from collections.abc import Mapping, Sequence

import click

# Controls, line separators, direction overrides, and the surrogates that stand for undecodable bytes.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    r"""Escape what a terminal would obey, in the form that both JSON and Lucene read.

    >>> print(printable("Sjögren\x1b[2J"))
    Sjögren\u001b[2J
    """
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def print_line(text: str) -> None:
    click.echo(printable(text))


def print_json(value: object) -> None:
    lines = json.dumps(value, indent=2, ensure_ascii=False).split("\n")
    click.echo("\n".join(map(printable, lines)))


def print_table(rows: Sequence[Sequence[str]]) -> None:
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    click.echo("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells))


def scores(sources: Mapping[str, float]) -> str:
    return ", ".join(f"{source} {score:.2f}" for source, score in sources.items())
