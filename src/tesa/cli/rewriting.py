"""The `rewrite` command."""

from typing import Any, BinaryIO

import click

import tesa
from tesa.cli.expanding import PATIENCE, choosing_options
from tesa.cli.output import print_json
from tesa.cli.parameters import given, graph_option, list_option, live_option, rules_option, settings_option


@click.command()
@click.argument("body", type=click.File("rb"), default="-", metavar="[FILE]")
@graph_option
@rules_option
@settings_option
@live_option
@list_option("--fields", help="Widen only the clauses that search one of these fields.")
@choosing_options
def rewrite(
    body: BinaryIO,
    graph_file: str,
    rules: str | None,
    settings: str | None,
    index: str | None,
    **options: Any,
) -> None:
    """Widen a search request of your own.

    Reads the request's JSON body from FILE or from standard input, and prints it with its text clauses
    expanded.
    """
    from tesa.rewriter.bodies import read_body

    expander = tesa.Expander(tesa.load(graph_file, rules=rules), index, settings=settings, timeout=PATIENCE)
    print_json(expander.rewrite(read_body(body.read()), **given(options)))
