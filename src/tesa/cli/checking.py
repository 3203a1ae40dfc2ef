"""The `check-rules` command."""

import click

import tesa
from tesa.cli.failures import FAILED
from tesa.cli.output import print_json, print_line
from tesa.cli.parameters import graph_option, json_option


@click.command("check-rules")
@click.argument("rules", metavar="FILE")
@graph_option
@click.option("--strict", is_flag=True, help="Fail if there is a warning.")
@json_option
@click.pass_context
def check_rules(ctx: click.Context, rules: str, graph_file: str, strict: bool, as_json: bool) -> None:
    """Check a rules file, and warn of rules that can have no effect."""
    from tesa.graph.graph import frozen_of
    from tesa.graph.rules_check import rule_warnings
    from tesa.graph.rules_file import rules_text

    text = rules_text(rules)
    warnings = rule_warnings(frozen_of(tesa.load(graph_file)), text, rules)
    if as_json:
        print_json([warning._asdict() for warning in warnings])
    else:
        for line, message in warnings:
            print_line(f"{rules}, line {line}: {message}")
        print_line(f"{rules} loads, with {len(warnings) or 'no'} warning{'s' * (len(warnings) != 1)}.")
    if strict and warnings:
        ctx.exit(FAILED)
