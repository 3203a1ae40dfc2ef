"""The `expand` command."""

from collections.abc import Callable, Sequence
from typing import Any

import click

import tesa
from tesa.cli.output import print_json, print_line, print_table, scores
from tesa.cli.parameters import (
    given,
    graph_option,
    list_option,
    live_option,
    match_option,
    min_weight_option,
    minimum_option,
    operator_option,
    relations_option,
    rules_option,
    settings_option,
    strength_option,
    together,
)

PATIENCE = 10.0  # seconds; one query from a cold start finds no warm connection


def _print_reasons(expansion: "tesa.Expansion") -> None:
    _print_rows(
        ("term", "weight", "reason"), [(t.term, f"{t.weight:.2f}", t.reason) for t in expansion.terms]
    )


def _print_terms(expansion: "tesa.Expansion") -> None:
    rows = [
        (term.term, f"{term.weight:.2f}", term.relation, ", ".join(term.from_), scores(term.sources))
        for term in expansion.terms
    ]
    _print_rows(("term", "weight", "relation", "from", "sources"), rows)


def _print_rows(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    if rows:
        print_table([header, *rows])
    else:
        print_line("Nothing to add.")


_FORMATS: dict[str, Callable[["tesa.Expansion"], None]] = {
    "table": _print_terms,
    "reasons": _print_reasons,
    "json": lambda expansion: print_json(expansion.to_dict()),
    "elasticsearch": lambda expansion: print_json(expansion.to_elasticsearch()),
    "lucene": lambda expansion: print_line(expansion.to_lucene()),
    "solr": lambda expansion: print_json(expansion.to_solr()),
}


choosing_options = together(
    list_option(
        "--exact-fields", help="Unstemmed fields, for terms such as AIDS that an analyzer would damage."
    ),
    strength_option,
    click.option("--limit", type=int, help="The most terms to add."),
    min_weight_option,
    relations_option,
    match_option,
    click.option("--prefix", is_flag=True, default=None, help="The last word may be unfinished."),
    click.option("--reweight/--no-reweight", default=None, help="Without, every typed word weighs 1."),
    click.option("--encoder/--no-encoder", default=None, help="Without, the graph's encoder is not used."),
)


@click.command()
@click.argument("query", nargs=-1, required=True)
@graph_option
@rules_option
@settings_option
@live_option
@click.option("--format", "form", type=click.Choice(list(_FORMATS)), default="table", show_default=True)
@list_option("--fields", help="The fields to search, such as title^2,abstract.")
@choosing_options
@operator_option
@minimum_option
@click.option("--syntax", metavar="[default|plain]", help="With `plain`, no quotes or operators are read.")
def expand(
    query: tuple[str, ...],
    graph_file: str,
    form: str,
    rules: str | None,
    settings: str | None,
    index: str | None,
    **options: Any,
) -> None:
    """Expand a query.

    Put `--` before a query that starts with a hyphen:

    \b
        tesa expand -g health.tesa -- '-insulin diabetes'
    """
    expander = tesa.Expander(tesa.load(graph_file, rules=rules), index, settings=settings, timeout=PATIENCE)
    expansion = expander.expand(" ".join(query), **given(options))
    _FORMATS[form](expansion)
    if expansion.notice:
        click.echo(f"tesa: {expansion.notice}", err=True)
    if expansion.truncated:
        click.echo("tesa: terms were left out to stay within the engine's clause limit", err=True)
