"""A query log as a table, as analytics tools export it."""

from collections.abc import Iterable, Iterator, Sequence

from tesa.audit.log import Log
from tesa.clicks.table import NAMES
from tesa.corpus.analytics import COUNT_NAMES, QUERY_NAMES, is_summary, whole_count
from tesa.corpus.files import CorpusFile
from tesa.corpus.header import Schema, listed, matching
from tesa.corpus.lines import Line
from tesa.corpus.table import Row, Table
from tesa.errors import OptionError, TesaError

# Where a table does not count searches, it may count the people who made them, or their clicks.
_SCHEMA = Schema({"query": QUERY_NAMES, "count": COUNT_NAMES, "stand-in": NAMES["count"]}, [["query"]])


def add_counted(log: Log, place: int, query: str, count: object) -> None:
    if (whole := whole_count(str(count))) is None:
        log.pass_over("a count that is no whole number", place)
    else:
        log.add(place, query, whole)


def has_header(file: CorpusFile, top: Sequence[Line]) -> bool:
    """Whether a file of any name is a table. A lone `query` or `search` may be somebody's query."""
    first, whole = (Table(file, _SCHEMA, lines) for lines in (top[:1], top))
    return bool(first.columns and first.names[1:]) or len(whole.columns) > 1


def read(file: CorpusFile, log: Log, lines: Iterable[Line], query: str | None, count: str | None) -> None:
    named = {role: name for role, name in (("query", query), ("count", count)) if name}
    table = Table(file, _SCHEMA._replace(named=named), lines)
    if not table.columns:
        if count and not matching(table.names, [count]):
            raise OptionError("count_column", f"{count!r} is not one of {listed(table.names)}")
        raise TesaError(
            f"{file.path}: no column is called {query or 'query'!r}; name it with --query-column, "
            "or pass --log-format lines for one query a line"
        )
    visitors, ids = (matching(table.names, NAMES[role]) for role in ("visitor", "id"))
    stand_in = None if visitors or "count" in table.columns else table.columns.get("stand-in")
    text_at, count_at = table.columns["query"], table.columns.get("count", stand_in)
    counted = "each row counted once" if count_at is None else f"counts in {table.names[count_at]!r}"
    log.form = f"a table with queries in {table.names[text_at]!r} and {counted}"
    log.has_clicks = bool(visitors and ids)
    visitor_at, last = table.names.index(visitors[0]) if log.has_clicks else -1, None
    for number, cells in _own_rows(table, log):
        before, last = last, (cells[visitor_at], cells[text_at])
        if is_summary(cells[text_at], count_at is not None):
            log.pass_over("a summary row", number)
        elif log.has_clicks and before == last:
            log.pass_over("a further click of one search", number)
        elif count_at is None or (stand_in is not None and not whole_count(cells[stand_in])):
            log.add(number, cells[text_at])  # a query with no clicks was still asked
        else:
            add_counted(log, number, cells[text_at], cells[count_at])


def _own_rows(table: Table, log: Log) -> Iterator[Row]:
    """An export may go on, after a blank line, with a table of the same measure by day or by page."""
    measures = {table.names[at] for role, at in table.columns.items() if role != "query"}
    text_at, last, is_other = table.columns["query"], 0, False
    for number, cells in table:
        if number > last + 1:
            is_other = not measures.isdisjoint(cells[:text_at] + cells[text_at + 1 :])
        last = number
        if is_other:
            log.pass_over("a row of another table", number)
        else:
            yield number, cells
