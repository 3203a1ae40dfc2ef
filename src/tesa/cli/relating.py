"""The `relate` command, and the flags that choose a measure."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

import tesa
from tesa.cli.output import print_json, print_line, print_table
from tesa.cli.parameters import access_options, json_option, list_option, together

if TYPE_CHECKING:
    from tesa.relatedness.base import Measure

MEASURE_NAMES = "tesa, esa, ds, ngd, wlm, wordnet, combined, blend or encoder"

measure_options = together(
    click.option("--index", metavar="TARGET", help="Made by `tesa index`: a folder or a URL."),
    click.option("--size", type=int, metavar="M", help="For tesa, esa, ds and blend: documents to keep."),
    click.option("--cutoff", type=float, help="For ds: the least weight of a word. [default: 0.02]"),
    click.option("--within", multiple=True, metavar="TEXT", help="For ngd: count only documents with this."),
    click.option("--wikipedia", metavar="FILE", help="For wlm: a MediaWiki XML dump, or a table of links."),
    list_option("--parts", help="For combined. [default: ngd,wlm,wordnet]"),
    click.option("--thesaurus", "thesauri", multiple=True, metavar="FILE", help="For blend."),
    click.option("--no-wordnet", "wordnet", flag_value=False, default=None, help="For blend."),
    click.option("--encoder", flag_value=True, default=None, help="For blend: add the sentence encoder."),
    click.option("--encoder-model", metavar="MODEL", help="For encoder and blend: a model's name or folder."),
    access_options,
)


def chosen_measures(names: Sequence[str], index: str | None, **options: Any) -> list["Measure"]:
    from tesa.index.protocol import Access
    from tesa.relatedness.measures import measures

    access = {name: options.pop(name) for name in Access.__annotations__}
    if (model := options.pop("encoder_model")) is not None:
        options["encoder"] = model
    chosen = {name: value for name, value in options.items() if value not in (None, ())}
    return measures(names, None if index is None else tesa.open_index(index, **access), **chosen)


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--measure", default="tesa", show_default=True, metavar="NAME", help=f"One of {MEASURE_NAMES}.")
@json_option
@measure_options
def relate(a: str, b: str, measure: str, as_json: bool, **options: Any) -> None:
    """Score how related the texts A and B are."""
    (chosen,) = chosen_measures([measure], **options)
    score = chosen.score(a, b)
    parts = {name: float(scores[0]) for name, scores in chosen.parts([(a, b)]).items()}
    if as_json:
        print_json({"a": a, "b": b, "measure": measure, "score": score} | ({"parts": parts} if parts else {}))
        return
    print_line(f"{score:.4f}")
    if parts and measure == "combined":
        print_table([(f"  {name}", f"{value:.4f}") for name, value in parts.items()])
