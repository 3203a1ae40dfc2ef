"""The `eval` commands."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tesa.cli.connecting import access_options
from tesa.cli.failures import ReportingGroup
from tesa.cli.output import print_json, print_line, print_table
from tesa.cli.parameters import comma_list, given, json_option, rules_option, settings_option
from tesa.cli.progress_bars import progress_bar
from tesa.errors import TesaError

if TYPE_CHECKING:
    from tesa.evaluation.search.report import SearchReport


@click.group("eval", cls=ReportingGroup)
def evaluate() -> None:
    """Measure quality against judgements."""


@evaluate.command()
@click.argument("folder")
@click.option("--split", metavar="NAME", help="Use qrels/NAME.tsv. [default: dev, test, or the only one]")
@click.option("-g", "--graph", metavar="GRAPH", help="[default: built from the folder's corpus]")
@click.option("--no-wordnet", is_flag=True, help="Build that graph from the corpus alone.")
@rules_option
@settings_option
@click.option("--live", is_flag=True, help="Expand live, with the folder's corpus as the index.")
@click.option("--index", metavar="TARGET", help="Expand live, with this index: a folder or a URL.")
@click.option("--engine", metavar="URL", help="Search in a temporary index on this server, not in memory.")
@click.option(
    "--fields", multiple=True, callback=comma_list, metavar="LIST", help="Of title, abstract and keywords."
)
@click.option("--strength", metavar="[synonyms|light|normal|broad]", help="How much to add.")
@click.option(
    "--losses", type=click.IntRange(min=0), default=5, show_default=True, help="How many to explain."
)
@click.option("--tune", metavar="FILE", help="Search the settings by cross-validation, and save them here.")
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True, help="For --tune's folds.")
@click.option("--plot", metavar="FILE", help="Draw the results as .png, .svg or .pdf.")
@json_option
@access_options
def search(
    folder: str, no_wordnet: bool, tune: str | None, plot: str | None, as_json: bool, **options: Any
) -> None:
    """Compare plain search with expanded search.

    FOLDER has BEIR's layout: corpus.jsonl, queries.jsonl and qrels/SPLIT.tsv.
    """
    from tesa.evaluation.figures import check_plot
    from tesa.evaluation.search.evaluating import evaluate_search
    from tesa.evaluation.search.plot import plot_report
    from tesa.expander.tuning import write_tuning

    if plot:
        check_plot(plot)
    for output in map(Path, filter(None, (tune, plot))):
        if (output.exists() and not output.is_file()) or not os.access(output.parent, os.W_OK):
            raise TesaError(f"{output}: cannot be written: it must be a file in a writable folder")
    with progress_bar() as progress:
        report = evaluate_search(
            folder, wordnet=not no_wordnet, tune=bool(tune), progress=progress, **given(options)
        )
    if tune and report.tuned:
        write_tuning(tune, report.tuned.settings)
    if plot:
        plot_report(report, plot)
    if as_json:
        print_json(report.to_dict())
    else:
        _print_report(report, tune)


def _print_report(report: "SearchReport", tune: str | None) -> None:
    from tesa.evaluation.search import wording

    for line in [*wording.heading(report), ""]:
        print_line(line)
    print_table(wording.table(report))
    lines = ["", *wording.losses(report.comparison.losses)] if report.comparison.losses else []
    if tune and report.tuned:
        lines += ["", *wording.tuning(report.tuned, tune)]
    for line in lines:
        print_line(line)
