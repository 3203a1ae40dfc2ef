"""The commands that use measures: `relate` and `eval pairs`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import tesa
from tesa.cli.connecting import Command, access_options
from tesa.cli.output import print_json, print_line, print_table
from tesa.cli.parameters import comma_list, json_option
from tesa.cli.progress_bars import progress_bar
from tesa.errors import OptionError

if TYPE_CHECKING:
    from tesa.relatedness.base import Measure

_NAMES = "tesa, esa, ds, ngd, wlm, wordnet, combined or blend"
_REPORT_SIZES = (10, 30, 100, 300, 1_000, 3_000, 10_000, 40_000)

_OPTIONS = [
    click.option("--index", metavar="TARGET", help="Made by `tesa index`: a folder or a URL."),
    click.option("--size", type=int, metavar="M", help="For tesa, esa, ds and blend: documents to keep."),
    click.option("--cutoff", type=float, help="For ds: the least weight of a word. [default: 0.02]"),
    click.option("--within", multiple=True, metavar="TEXT", help="For ngd: count only documents with this."),
    click.option("--wikipedia", metavar="FILE", help="For wlm: a MediaWiki XML dump, or a table of links."),
    click.option(
        "--parts",
        multiple=True,
        callback=comma_list,
        metavar="LIST",
        help="For combined. [default: ngd,wlm,wordnet]",
    ),
    click.option("--thesaurus", "thesauri", multiple=True, metavar="FILE", help="For blend."),
    click.option("--no-wordnet", "wordnet", flag_value=False, default=None, help="For blend."),
]


def measure_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return access_options(command)


def _measures(names: Sequence[str], index: str | None, **options: Any) -> list["Measure"]:
    from tesa.index.protocol import Access
    from tesa.relatedness.measures import measures

    access = {name: options.pop(name) for name in Access.__annotations__}
    chosen = {name: value for name, value in options.items() if value not in (None, ())}
    return measures(names, None if index is None else tesa.open_index(index, **access), **chosen)


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--measure", default="tesa", show_default=True, metavar="NAME", help=f"One of {_NAMES}.")
@json_option
@measure_options
def relate(a: str, b: str, measure: str, as_json: bool, **options: Any) -> None:
    """Score how related the texts A and B are."""
    (chosen,) = _measures([measure], **options)
    score = chosen.score(a, b)
    parts = {name: float(scores[0]) for name, scores in chosen.parts([(a, b)]).items()}
    if as_json:
        print_json({"a": a, "b": b, "measure": measure, "score": score} | ({"parts": parts} if parts else {}))
        return
    print_line(f"{score:.4f}")
    if parts and measure == "combined":
        print_table([(f"  {name}", f"{value:.4f}") for name, value in parts.items()])


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--measure",
    multiple=True,
    callback=comma_list,
    metavar="LIST",
    help=f"Of {_NAMES}. [default: tesa,esa,ds,ngd,blend; with --wikipedia, all]",
)
@click.option(
    "--unknown",
    type=click.Choice(["zero", "median"]),
    default="zero",
    show_default=True,
    help="The score of a pair with an unknown term.",
)
@click.option("--sizes", multiple=True, callback=comma_list, metavar="LIST", help="Values of M to try.")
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
    from tesa.evaluation.figures import check_plot
    from tesa.evaluation.pairs import tables
    from tesa.evaluation.pairs.evaluating import evaluate_pairs
    from tesa.evaluation.pairs.reading import read_pairs
    from tesa.evaluation.pairs.writing import write_report
    from tesa.relatedness.measures import MEASURES

    if not all(size.isdecimal() for size in sizes or ()):
        raise OptionError("sizes", "must be whole numbers, such as 100,1000")
    tried = list(map(int, sizes)) if sizes else _REPORT_SIZES if folder else ()
    sets = [read_pairs(file, encoding)._replace(scale=scale) for file in files]
    names = measure or (list(MEASURES) if options["wikipedia"] else ["tesa", "esa", "ds", "ngd", "blend"])
    if folder:
        check_plot("plot.png")
        Path(folder).mkdir(parents=True, exist_ok=True)
    with progress_bar() as progress:
        progress("Preparing the measures", 0, None)
        measures = dict(zip(names, _measures(names, **options), strict=True))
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
