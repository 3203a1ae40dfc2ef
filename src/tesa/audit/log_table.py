"""A query log as a table, as analytics tools export it."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain

from tesa.audit.log import Log
from tesa.corpus.columns import find_columns
from tesa.corpus.delimited import Line
from tesa.corpus.files import CorpusFile
from tesa.errors import OptionError, TesaError

# The likeliest first. Case, spaces and punctuation do not matter.
QUERY_NAMES = (
    *("user_query", "query", "query text", "search term", "search terms", "search query", "search phrase"),
    *("queries", "q", "search", "keyword", "term"),
)
COUNT_NAMES = ("count", "searches", "total unique searches", "event count", "frequency", "freq", "total", "n")

_WHOLE = re.compile(r"([0-9]{1,12}|[0-9]{1,3}(?:,[0-9]{3}){1,3})(?:\.0{1,2})?")


def add_counted(log: Log, place: int, query: str, count: object) -> None:
    if whole := _WHOLE.fullmatch(str(count)):
        log.add(place, query, int(whole[1].replace(",", "")))
    else:
        log.pass_over("a count that is no whole number", place)


def is_header(line: Sequence[Line]) -> bool:
    """A lone `query` or `search` may be somebody's query."""
    columns = find_columns(line, QUERY_NAMES)
    return columns is not None and len(columns.names) > 1


def read(
    file: CorpusFile, log: Log, top: list[Line], rest: Iterable[Line], query: str | None, count: str | None
) -> None:
    names = [query] if query else QUERY_NAMES
    columns = find_columns(top, names)
    if columns is None or (text_at := columns.find(names)) is None:
        raise TesaError(
            f"{file.path}: no column is called {query or 'query'!r}; name it with --query-column, "
            "or pass --log-format lines for one query a line"
        )
    count_at = columns.find([count] if count else COUNT_NAMES)
    if count and count_at is None:
        raise OptionError("count_column", f"{count!r} is not one of {', '.join(columns.names)}")
    counted = "each row counted once" if count_at is None else f"counts in {columns.names[count_at]!r}"
    log.form = f"a table with queries in {columns.names[text_at]!r} and {counted}"
    for number, line in top[: columns.line - 1]:
        if line.strip():
            log.pass_over("a line above the header", number)
    for number, cells in columns.rows(file, chain(top, rest)):
        add_counted(log, number, cells[text_at], 1 if count_at is None else cells[count_at])
