"""Questions to a graph: `related`, `path` and `info`."""

import json
from typing import Any

import click

import tesa
from tesa.cli.output import print_json, print_line, print_table, scores
from tesa.cli.parameters import (
    given,
    graph_option,
    json_option,
    min_weight_option,
    relations_option,
    rules_option,
)
from tesa.errors import UnknownTermError


@click.command()
@click.argument("term")
@graph_option
@rules_option
@click.option("--limit", type=int, default=10, show_default=True, help="The most terms to list.")
@min_weight_option
@relations_option
@json_option
def related(term: str, graph_file: str, rules: str | None, as_json: bool, **options: Any) -> None:
    """List a term's neighbours, strongest first."""
    graph = tesa.load(graph_file, rules=rules)
    edges = graph.related(term, **given(options))
    if term not in graph:
        raise UnknownTermError(f"the graph has no term {term!r}")
    if as_json:
        print_json([edge._asdict() for edge in edges])
    elif edges:
        rows = [(edge.term, f"{edge.weight:.2f}", edge.relation, scores(edge.sources)) for edge in edges]
        print_table([("term", "weight", "relation", "sources"), *rows])
    else:
        print_line("No related terms.")


@click.command()
@click.argument("a")
@click.argument("b")
@graph_option
@rules_option
@json_option
def path(a: str, b: str, graph_file: str, rules: str | None, as_json: bool) -> None:
    """Show the strongest chain of edges from A to B."""
    edges = tesa.load(graph_file, rules=rules).path(a, b)
    if as_json:
        print_json([edge._asdict() for edge in edges])
    elif edges:
        rows = [(e.source, e.term, f"{e.weight:.2f}", e.relation, scores(e.sources)) for e in edges]
        print_table([("from", "to", "weight", "relation", "sources"), *rows])
    else:
        print_line(f"No chain of edges leads from {a!r} to {b!r}.")


@click.command()
@click.argument("graph_file", metavar="GRAPH")
@json_option
def info(graph_file: str, as_json: bool) -> None:
    """Say what a graph holds, and how it was built."""
    facts = tesa.load(graph_file).info()
    if as_json:
        print_json(facts)
    else:
        print_table([row for name, value in facts.items() for row in _rows(name, value)])


def _rows(name: str, value: object, indent: str = "") -> list[tuple[str, str]]:
    if isinstance(value, dict):
        inner = [row for key, item in value.items() for row in _rows(key, item, indent + "  ")]
        return [(indent + name, ""), *inner]
    if type(value) is int:
        value = f"{value:,}"
    return [(indent + name, value if isinstance(value, str) else json.dumps(value))]
