"""The `eval` commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tesa.cli.failures import ReportingGroup
from tesa.cli.output import check_writable, print_json, print_line, print_table, printable
from tesa.cli.parameters import (
    access_options,
    encoder_options,
    given,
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
from tesa.cli.relating import MEASURE_NAMES, chosen_measures, measure_options
from tesa.errors import OptionError

if TYPE_CHECKING:
    from tesa.evaluation.search.report import SearchReport

_DEFAULT_MEASURES = ("tesa", "esa", "ds", "ngd", "blend")
_WIKIPEDIA_MEASURES = ("tesa", "esa", "ds", "ngd", "wlm", "wordnet", "combined", "blend")
_REPORT_SIZES = (10, 30, 100, 300, 1_000, 3_000, 10_000, 40_000)


@click.group("eval", cls=ReportingGroup)
def evaluate() -> None:
    """Measure quality against judgements."""


@evaluate.command()
@click.argument("folder", required=False)
@click.option(
    "--catalog", multiple=True, metavar="SOURCE", help="In place of FOLDER: files, an index or a URL."
)
@click.option("--judgements", metavar="FILE", help="For the catalogue: a table of query, docid and rating.")
@click.option("--queries", metavar="FILE", help="The queries' texts, where the judgements have only ids.")
@click.option("--min-rating", type=float, help="The lowest that means relevant. [default: any above 0]")
@click.option("--tags", is_flag=True, help="In place of judgements, test on the catalogue's keyword tags.")
@click.option("--title-field", metavar="NAME", help="The catalogue's field that holds the title.")
@click.option("--abstract-field", metavar="NAME", help="The catalogue's field that holds the abstract.")
@click.option("--id-field", metavar="NAME", help="The catalogue's field that holds the judged id.")
@click.option("--split", metavar="NAME", help="Use qrels/NAME.tsv. [default: dev, test, or the only one]")
@click.option("-g", "--graph", metavar="GRAPH", help="[default: built from the records]")
@click.option("--corpus", multiple=True, metavar="SOURCE", help="Build that graph from this corpus.")
@click.option("--thesaurus", "thesauri", multiple=True, metavar="FILE", help="Build it with this thesaurus.")
@click.option("--no-wordnet", is_flag=True, help="Build that graph from the corpus alone.")
@encoder_options
@rules_option
@settings_option
@click.option("--live", is_flag=True, help="Expand live, with the records as the index.")
@click.option("--index", metavar="TARGET", help="Expand live, with this index: a folder or a URL.")
@click.option("--engine", metavar="URL", help="Search in a temporary index on this server, not in memory.")
@list_option("--fields", help="Of title, abstract and keywords.")
@strength_option
@match_option
@operator_option
@minimum_option
@click.option(
    "--losses", type=click.IntRange(min=0), default=5, show_default=True, help="How many to explain."
)
@click.option("--tune", metavar="FILE", help="Search the settings by cross-validation, and save them here.")
@click.option("--plot", metavar="FILE", help="Draw the results as .png, .svg or .pdf.")
@json_option
@access_options
def search(no_wordnet: bool, tune: str | None, plot: str | None, as_json: bool, **options: Any) -> None:
    """Compare plain search with expanded search.

    FOLDER has BEIR's layout: corpus.jsonl, queries.jsonl and qrels/SPLIT.tsv.
    Without one, give --catalog with --judgements or --tags.
    """
    from tesa.evaluation.figures import check_plot
    from tesa.evaluation.search.collection import files_of
    from tesa.evaluation.search.evaluating import evaluate_search
    from tesa.evaluation.search.plot import plot_report
    from tesa.evaluation.search.sources import Sources
    from tesa.expander.tuning import write_tuning

    if plot:
        check_plot(plot)
    sources = Sources(*map(options.pop, Sources._fields))
    inputs = [options["graph"], options["rules"], sources.judgements, sources.queries, *sources.catalog]
    inputs += [*options["corpus"], *options["thesauri"]]
    inputs += map(str, files_of(Path(sources.folder)) if sources.folder else ())
    for output in map(Path, filter(None, (tune, plot))):
        check_writable(output, inputs)
    if (model := options.pop("encoder_model")) is not None:
        options["encoder"] = model
    with progress_bar() as progress:
        report = evaluate_search(
            sources, wordnet=not no_wordnet, tune=bool(tune), progress=progress, **given(options)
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
    print_line("")
    print_table(wording.hits(report))
    lines = ["", *wording.losses(report.comparison.losses)] if report.comparison.losses else []
    if tune and report.tuned:
        lines += ["", *wording.tuning(report.tuned, tune)]
    for line in lines:
        print_line(line)


@evaluate.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@list_option(
    "--measure",
    help=f"Of {MEASURE_NAMES}. [default: tesa,esa,ds,ngd,blend; with --wikipedia, all but encoder]",
)
@click.option(
    "--unknown",
    type=click.Choice(["zero", "median"]),
    default="zero",
    show_default=True,
    help="The score of a pair with an unknown term.",
)
@list_option("--sizes", help="Values of M to try.")
@click.option("--scale", type=(float, float), metavar="LOW HIGH", help="[default: the ratings' own range]")
@click.option("--encoding", default="utf-8", show_default=True, metavar="NAME", help="Of the pair files.")
@click.option("--report", "folder", metavar="FOLDER", help="Write every table and plot here.")
@json_option
@measure_options
def pairs(
    files: tuple[str, ...],
    measure: list[str] | None,
    unknown: Any,
    sizes: list[str] | None,
    scale: tuple[float, float] | None,
    encoding: str,
    folder: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Compare measures with the ratings that people gave to pairs of terms.

    Each FILE is CSV or TSV with two terms and a rating in a row, or has the layout of UMNSRS.
    """
    from tesa.evaluation.figures import check_matplotlib
    from tesa.evaluation.pairs import tables
    from tesa.evaluation.pairs.evaluating import evaluate_pairs
    from tesa.evaluation.pairs.reading import read_pairs
    from tesa.evaluation.pairs.writing import write_report

    if not all(size.isdecimal() for size in sizes or ()):
        raise OptionError("sizes", "must be whole numbers, such as 100,1000")
    tried = list(map(int, sizes)) if sizes else _REPORT_SIZES if folder else ()
    sets = [read_pairs(file, encoding)._replace(scale=scale) for file in files]
    for note in (note for each in sets for note in each.notes):
        click.echo(printable(note), err=True)
    names = measure or (_WIKIPEDIA_MEASURES if options["wikipedia"] else _DEFAULT_MEASURES)
    if folder:
        check_matplotlib()
        Path(folder).mkdir(parents=True, exist_ok=True)
    with progress_bar() as progress:
        progress("Preparing the measures", 0, None)
        measures = dict(zip(names, chosen_measures(names, **options), strict=True))
        report = evaluate_pairs(sets, measures, sizes=tried, unknown=unknown, progress=progress)
    written = write_report(report, folder) if folder else None
    if as_json:
        print_json(report.to_dict())
        return
    details = [] if written else [table for each in report.sets for table in tables.details(each)]
    for n, table in enumerate([tables.summary(report), *details]):
        click.echo("\n" * bool(n), nl=False)
        print_line(table.caption)
        print_table(table.rows)
    if written:
        print_line(f"Wrote {written}.")
