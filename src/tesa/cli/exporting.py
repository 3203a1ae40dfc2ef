"""Handing a graph to other tools: `export`."""

import sys
from pathlib import Path
from typing import Any

import click

import tesa
from tesa.cli.output import check_writable, print_line
from tesa.cli.parameters import given, graph_option, min_weight_option, relations_option, rules_option


@click.command()
@graph_option
@click.option(
    "--format",
    required=True,
    metavar="FORMAT",
    help="solr, elasticsearch, querqy, graphml, gexf, json, skos or csv.",
)
@click.option("-o", "--output", metavar="FILE", help="Where to write, instead of standard output.")
@rules_option
@min_weight_option
@relations_option
@click.option("--term", "terms", multiple=True, help="Keep only this term's neighbourhood. May be repeated.")
@click.option("--depth", type=int, help="How many edges the neighbourhood reaches.  [default: 1]")
def export(graph_file: str, output: str | None, rules: str | None, **options: Any) -> None:
    """Write a graph as synonyms, as rules, or for a graph tool."""
    graph = tesa.load(graph_file, rules=rules)
    if output is None:
        written = graph.export(sys.stdout.buffer, **given(options))
        sys.stdout.buffer.flush()
    else:
        check_writable(Path(output), (graph_file, rules))
        written = graph.export(output, **given(options))
        print_line(f"Wrote {written.terms:,} terms and {written.links:,} links to {output}.")
    if written.left_out:
        click.echo(
            f"tesa: a synonyms set holds {written.terms:,} rules, so the {written.left_out:,} least useful "
            "were left out; --format solr has them all",
            err=True,
        )
