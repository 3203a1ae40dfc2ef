"""Where results go: lines, tables and JSON on standard output, or a file."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from tesa.errors import TesaError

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


def check_writable(output: Path, sources: Sequence[str | None]) -> None:
    """Fail now, and not after minutes of work."""
    from tempfile import TemporaryFile

    if output.exists():
        if not output.is_file():
            raise TesaError(f"{output}: cannot be written: it is not a regular file")
        if any(source and Path(source).exists() and output.samefile(source) for source in sources):
            raise TesaError(f"{output}: cannot be written: it is one of the sources")
    try:
        TemporaryFile(dir=output.parent).close()
    except OSError as error:
        raise TesaError(f"{output}: cannot be written: {error.strerror}") from error
