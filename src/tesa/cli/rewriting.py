"""The `rewrite` command."""

from typing import Any, BinaryIO

import click

import tesa
from tesa.cli.expanding import PATIENCE, choosing_options
from tesa.cli.output import print_json
from tesa.cli.parameters import (
    given,
    graph_option,
    list_option,
    live_option,
    mapping_option,
    rules_option,
    settings_option,
)


@click.command()
@click.argument("body", type=click.File("rb"), default="-", metavar="[FILE]")
@graph_option
@rules_option
@settings_option
@live_option
@list_option("--fields", help="The fields that hold the records' text. Only clauses on them are widened.")
@mapping_option
@click.option(
    "--explain", is_flag=True, help="Also give each text clause's expansion, or the reason for none."
)
@choosing_options
def rewrite(
    body: BinaryIO,
    graph_file: str,
    rules: str | None,
    settings: str | None,
    index: str | None,
    mapping: str | None,
    explain: bool,
    **options: Any,
) -> None:
    """Widen a search request of your own.

    Reads a request's JSON, or the lines of an _msearch, from FILE or from standard input, and prints it
    with terms added beside its search text.
    """
    from tesa.rewriter.bodies import as_lines, read_body

    graph = tesa.load(graph_file, rules=rules)
    expander = tesa.Expander(graph, index, settings=settings, timeout=PATIENCE, mapping=mapping)
    report = expander.explain(read_body(body.read()), **given(options))
    if isinstance(report.body, list) and not explain:
        click.echo(as_lines(report.body), nl=False)
    else:
        print_json(report.to_dict() if explain else report.body)
