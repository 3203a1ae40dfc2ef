"""The `audit` command."""

from pathlib import Path
from typing import Any

import click

from tesa.cli.output import check_writable, print_json, print_line, print_table
from tesa.cli.parameters import (
    given,
    graph_option,
    json_option,
    list_option,
    match_option,
    minimum_option,
    operator_option,
    rules_option,
    settings_option,
    strength_option,
)
from tesa.cli.progress_bars import progress_bar
from tesa.errors import OptionError, TesaError

_CELL_WIDTH = 90


@click.command()
@click.argument("log")
@graph_option
@click.option("--catalog", multiple=True, required=True, metavar="SOURCE", help="Files, an index or a URL.")
@click.option("--clicks", multiple=True, metavar="LOG", help="The click log, if LOG has no clicks.")
@rules_option
@settings_option
@click.option("--against", metavar="FILE", help="Show what differs from this graph, or this rules file.")
@click.option("--against-rules", metavar="FILE", help="The rules of that graph. [default: --rules]")
@json_option
@click.option("--html", metavar="FILE", help="Write the report as one page, with plots.")
@click.option("--explorer", metavar="URL", help="Link the page's queries to the explorer there.")
@click.option("--rows", type=click.IntRange(min=1), default=10, show_default=True, help="In each table.")
@click.option(
    "--top", type=click.IntRange(min=1), metavar="N", help="Search the N most frequent queries only."
)
@click.option("--log-format", metavar="[lines|table|json|service]", help="[default: recognised]")
@click.option("--query-column", metavar="NAME", help="The log's column or key that holds the query.")
@click.option("--count-column", metavar="NAME", help="The one that says how often it was asked.")
@click.option("--encoding", metavar="NAME", help="Of the log, such as cp1252. [default: utf-8]")
@list_option("--fields", help="The fields to search, such as title^2,abstract.")
@click.option("--title-field", metavar="NAME", help="The catalogue's field that holds the title.")
@click.option("--abstract-field", metavar="NAME", help="The catalogue's field that holds the abstract.")
@click.option("--id-field", metavar="NAME", help="The catalogue's field that holds the clicks' ids.")
@strength_option
@match_option
@operator_option
@minimum_option
@click.option("--syntax", metavar="[default|plain]", help="With `plain`, no quotes or operators are read.")
def audit(log: str, as_json: bool, html: str | None, explorer: str | None, rows: int, **options: Any) -> None:
    """Show what expansion does to the queries of a log, and suggest rules.

    LOG has one query a line, or is a table, UBI records (a file or an index's URL), or the service's log.
    """
    from tesa.audit import auditing
    from tesa.audit.log_formats import read_log
    from tesa.audit.page import page
    from tesa.clicks.reading import read_clicks
    from tesa.storage import replacing

    if explorer and not (html and explorer.startswith(("http://", "https://"))):
        raise OptionError("explorer", "must start with http:// or https://, and needs --html")
    if html:
        files = ("graph_file", "rules", "settings", "against", "against_rules")
        check_writable(Path(html), [log, *options["catalog"], *options["clicks"], *map(options.get, files)])
    reading = [options.pop(name) for name in ("log_format", "query_column", "count_column", "encoding")]
    with progress_bar() as progress:
        progress("Reading the log", 0, None)
        queries, named = read_log(log, *reading), options.pop("clicks")
        sources = [*named, log] if (queries.is_ubi if named else queries.has_clicks) else named
        try:
            clicks = read_clicks(sources, {"encoding": reading[-1]}, progress)
        except TesaError:
            if named:
                raise
            clicks = None  # it is still a good log of queries
        report = auditing.audit(queries, clicks=clicks, progress=progress, **given(options))
    if html:
        with replacing(html) as file:
            file.write(page(report, rows, explorer))
    if as_json:
        print_json(report)
    else:
        _print_report(report, rows, html)


def _print_report(report: dict[str, Any], rows: int, html: str | None) -> None:
    from tesa.audit.sections import heading, plots, sections

    for line in heading(report):
        print_line(line)
    if html:
        print_line(f"Wrote {html}.")
        return
    for title, bars in plots(report):
        print_line("")
        print_table([(title, "searches"), *((label, _cell(count)) for label, count in bars.items())])
    for title, note, header, entries in sections(report):
        print_line("")
        print_line(f"{title} ({f'{rows} of ' if len(entries) > rows else ''}{len(entries):,}). {note}")
        if entries:
            print_table([header, *(list(map(_cell, entry)) for entry in entries[:rows])])


def _cell(value: str | int) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    return value if len(value) <= _CELL_WIDTH else f"{value[: _CELL_WIDTH - 3]}..."
