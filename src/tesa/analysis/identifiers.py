"""Telling codes, addresses and file names from words, by their shape."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_CHUNK = re.compile(r"""[^\s,;()\[\]{}<>"“”]+""")
_TRAILING = ".:!?'’"
_ADDRESS = re.compile(
    r"""
      :// | \w@\w | [^\W_]_+[^\W_]                         # a URL, an e-mail address, a column's name
    | (?<!\d)10\.\d{4,9}/                                  # a DOI
    | \d\.\d{1,9}\.\d                                      # a version
    | ^\.[^\W\d]                                           # .NET
    | (?<![^\W_])[A-Za-z]\d{1,9}[A-Za-z]?\.\w              # E11.9 and v2.1, but not PM2.5
    | (?:\w\w|\d)\.(?:[a-z][a-z\d]{0,4}|[A-Z]{2,4})(?!\w)  # a file or a host, but not a missing space
    """,
    re.VERBOSE,
)
_ABBREVIATED = re.compile(r"(?i:st|mt|vs)\.\w+")
_HYPHENATED = re.compile(r"(?<![^\W_])[^\W_]+(?:[-‐‑–#][^\W_]+)+")
_SERIAL_NUMBER = re.compile(r"(?<![\w.])0\d|\d{5}")


class Identifier(NamedTuple):
    start: int
    end: int
    certain: bool
    """False where only a vocabulary can tell: `ABC-12` has the shape of `COVID-19`."""


def identifiers(text: str) -> Iterator[Identifier]:
    """
    >>> [found.certain for found in identifiers("ABC-001-XYZ, cases.csv, IL-6 and beta-blockers")]
    [True, True, False]
    """
    for chunk in _CHUNK.finditer(text):
        written = chunk[0].rstrip(_TRAILING)
        if written.isalpha():
            continue
        if _ADDRESS.search(written) and not _ABBREVIATED.fullmatch(written):
            yield Identifier(chunk.start(), chunk.start() + len(written), True)
            continue
        for run in _HYPHENATED.finditer(text, *chunk.span()):
            if any(map(str.isdigit, run[0])):
                yield Identifier(*run.span(), bool(_SERIAL_NUMBER.search(run[0])))
