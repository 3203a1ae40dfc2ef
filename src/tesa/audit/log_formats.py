"""Telling the form of a query log, and reading it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from tesa.audit import log_records, log_service, log_table
from tesa.audit.log import Log
from tesa.clicks.ubi import file_records, is_json
from tesa.corpus.files import CorpusFile, open_file, suffix_of
from tesa.corpus.limits import MAX_ROWS_TO_HEADER
from tesa.corpus.lines import Line, lines
from tesa.errors import OptionError, TesaError
from tesa.index.elastic.address import is_url

FORMATS = ("lines", "table", "json", "service")

_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_COUNTED = re.compile(r" +\d+ .*|\d+\t.*|.*[\t,;]\d+")  # what `uniq -c` writes, or a table with no header


def read_log(
    source: str,
    format: str | None = None,
    query_column: str | None = None,
    count_column: str | None = None,
    encoding: str | None = None,
) -> Log:
    """`source` is a file, plain or compressed, or the URL of an index of UBI records."""
    if format not in (None, *FORMATS):
        raise OptionError("log_format", f"must be one of {', '.join(FORMATS)}, not {format!r}")
    if is_url(source):
        log = log_records.read_index(source, query_column, count_column)
    else:
        log = Log(source)
        with open_file(Path(source)) as opened:
            file = replace(opened, options={"encoding": encoding, "skip_bad": True})
            _read_file(file, log, format, query_column, count_column)
        if file.report.bad:
            first = file.report.first_bad.removeprefix(f"{file.path}, ")
            log.pass_over("a record that cannot be read", first, file.report.bad)
        for what, (count, place) in file.report.remarks.items():
            log.form += f" ({what.lower()}: {count:,}, first at {place})"
    if not log.counts:
        causes = (f"; {cause}: {n:,}, first at {first}" for cause, (n, first) in log.passed_over.items())
        raise TesaError(f"{log.source}: read as {log.form}, it has no queries{''.join(causes)}")
    return log


def _read_file(file: CorpusFile, log: Log, format: str | None, query: str | None, count: str | None) -> None:
    if "\0" in file.start[:1000]:
        raise TesaError(f"{file.path}: not {file.encoding} text; name its encoding, as in --encoding utf-16")
    if format == "json" or (format is None and is_json(file)):
        log_records.read(log, file_records(file), query, count)
        return
    rest = lines(file)
    top = list(islice(rest, MAX_ROWS_TO_HEADER))
    format = format or ("table" if query or count else _recognise(file, top))
    if format == "table":
        log_table.read(file, log, chain(top, rest), query, count)
    elif query or count:
        raise OptionError("query_column" if query else "count_column", "applies only to tables and JSON")
    else:
        (log_service.read if format == "service" else _read_lines)(log, chain(top, rest))


def _recognise(file: CorpusFile, top: Sequence[Line]) -> str:
    filled = [(number, line.rstrip()) for number, line in top if line.strip()]
    if any(log_service.is_its_line(line) for _, line in filled):
        return "service"
    if suffix_of(file.path) in _TABLE_SUFFIXES or log_table.has_header(file, filled):
        return "table"
    if len(filled) > 1 and all(_COUNTED.fullmatch(line) for _, line in filled[1:]):
        raise TesaError(
            f"{file.path}: the lines seem to hold counts; put a header such as `query,count` over a table, "
            "or pass --log-format lines"
        )
    return "lines"


def _read_lines(log: Log, numbered: Iterable[Line]) -> None:
    log.form = "one query a line"
    for number, line in numbered:
        log.add(number, line)
