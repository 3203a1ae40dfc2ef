"""The long commands: `index`, `build` and `adapt`."""

import gc
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

import tesa
from tesa.cli.output import check_writable, print_line
from tesa.cli.parameters import (
    access_options,
    encoder_options,
    graph_option,
    list_option,
    reading_options,
)
from tesa.cli.progress_bars import progress_bar
from tesa.errors import OptionError

_thesaurus_option = click.option(
    "--thesaurus", "thesauri", multiple=True, metavar="FILE", help="MeSH, OBO, SKOS, ICD-10-CM or Solr."
)
_clicks_option = click.option(
    "--clicks", multiple=True, metavar="LOG", help="A table of clicks, or UBI's queries and events."
)
_language_option = click.option(
    "--language", metavar="CODE", help="en, fr, de, es, pt, it or nl. By default it is detected."
)


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--to", "target", required=True, metavar="TARGET", help="A folder, or http(s)://host:port/index."
)
@click.option("--append", is_flag=True, help="Add to an index that exists.")
@click.option("--replace", is_flag=True, help="Replace an index that exists.")
@click.option("--shards", type=int, help="For a URL: how many shards. 1, or as many as before.")
@_language_option
@reading_options
@access_options
def index(files: tuple[str, ...], target: str, append: bool, replace: bool, **options: Any) -> None:
    """Index a corpus of files and folders."""
    from tesa.index.elastic.address import shown

    if append and replace:
        raise OptionError("append", "cannot be combined with --replace")
    started = time.monotonic()
    with progress_bar() as progress:
        report = tesa.write_index(
            files,
            target,
            mode="append" if append else "replace" if replace else "create",
            progress=progress,
            **options,
        )
    print_line(report.summary())
    print_line(f"Wrote {shown(target)} in {time.monotonic() - started:.1f} s.")


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("-o", "--output", required=True, metavar="GRAPH", help="The file to write.")
@_thesaurus_option
@click.option("--catalog", multiple=True, metavar="SOURCE", help="What will be searched, if not the corpus.")
@_clicks_option
@click.option("--no-wordnet", is_flag=True, help="Leave WordNet out.")
@click.option("--no-vocabulary", is_flag=True, help="Leave the built-in everyday words out.")
@click.option("--wikipedia", metavar="FILE", help="Weigh edges by a MediaWiki XML dump, or a table of links.")
@click.option("--sample", type=click.IntRange(min=1), metavar="N", help="Hold at most N documents at a time.")
@list_option("--weigh-by", help="Of ngd, wlm, combined.")
@_language_option
@encoder_options
@reading_options
@access_options
def build(
    sources: tuple[str, ...],
    output: str,
    thesauri: tuple[str, ...],
    catalog: tuple[str, ...],
    no_wordnet: bool,
    no_vocabulary: bool,
    wikipedia: str | None,
    weigh_by: list[str] | None,
    encoder: bool,
    encoder_model: str | None,
    **options: Any,
) -> None:
    """Build a graph from files and folders, or from one index: a folder or a URL.

    With --catalog, --format and the field names describe the catalogue.
    """
    check_writable(
        Path(output), (*sources, *thesauri, *catalog, *options["clicks"], wikipedia, encoder_model)
    )
    _write(
        partial(
            tesa.build,
            sources,
            thesauri=thesauri,
            catalog=catalog or None,
            wordnet=not no_wordnet,
            vocabulary=not no_vocabulary,
            wikipedia=wikipedia,
            weigh_by=weigh_by or (),
            encoder=encoder if encoder_model is None else encoder_model,
            **options,
        ),
        output,
        reads_corpus=True,
        thesauri=len(thesauri),
    )


@click.command()
@graph_option
@click.option("--catalog", multiple=True, required=True, metavar="SOURCE", help="What will be searched.")
@click.option("-o", "--output", required=True, metavar="GRAPH", help="The file to write. It may be the same.")
@_thesaurus_option
@_clicks_option
@reading_options
@access_options
def adapt(
    graph_file: str, catalog: tuple[str, ...], thesauri: tuple[str, ...], output: str, **options: Any
) -> None:
    """Fit a graph to a changed or another catalogue, and add thesauri, without its corpus."""
    check_writable(Path(output), (*catalog, *thesauri, *options["clicks"]))
    _write(
        partial(tesa.load(graph_file).adapt, catalog, thesauri=thesauri, **options),
        output,
        reads_corpus=False,
        thesauri=len(thesauri),
    )


def _write(make: Callable[..., "tesa.Graph"], output: str, *, reads_corpus: bool, thesauri: int) -> None:
    """`thesauri` is how many files are read. They are the graph's last."""
    from tesa.analysis.languages import LANGUAGES

    started = time.monotonic()
    gc.set_threshold(1_000_000)  # a build keeps millions of objects, and each full collection visits them all
    with progress_bar() as progress:
        graph = make(progress=progress)
        progress("Writing the graph", 0, None)
        graph.save(output)
    info = graph.info()
    if reads_corpus:
        print_line(f"{info['corpus']['summary']} Language: {LANGUAGES[info['language']].name}.")
    if "catalog" in info:
        print_line(f"Catalogue: {info['catalog']['summary']}")
    for summary in info["thesauri"][-thesauri:] if thesauri else ():
        print_line(f"Thesaurus: {summary}")
    if "clicks" in info:
        print_line(f"Clicks: {info['clicks']['summary']}")
    if encoded := info.get("encoder"):
        print_line(
            "Encoder: {name}, {pooling} pooling; {records:,} records, {terms:,} terms and "
            "{definitions:,} definitions.".format_map(encoded)
        )
    print_line(
        f"Wrote {output} in {time.monotonic() - started:.1f} s: {info['terms']:,} terms, "
        f"{info['edges']:,} edges, {Path(output).stat().st_size / 1e6:,.1f} MB."
    )
