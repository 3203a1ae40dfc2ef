"""The `download` command."""

from pathlib import Path
from typing import Any

import click

from tesa.cli.failures import ReportingGroup
from tesa.cli.output import print_line
from tesa.cli.parameters import given
from tesa.cli.progress_bars import progress_bar
from tesa.thesauri.sources import SOURCES, Source


@click.group(cls=ReportingGroup)
def download() -> None:
    """Get a corpus or a thesaurus."""


@download.command()
@click.option("--files", type=click.IntRange(min=1), default=1, show_default=True, help="How many files.")
@click.option("--to", "folder", required=True, metavar="FOLDER", help="Where to put them.")
@click.option("--url", metavar="URL", help="A mirror of NLM's baseline folder.")
def pubmed(folder: str, **options: Any) -> None:
    """Download the newest files of the PubMed baseline.

    Each is checked against its published checksum. Run the command again to resume.
    """
    from tesa.corpus.download import download_pubmed

    with progress_bar() as progress:
        paths, already_there = download_pubmed(Path(folder), progress=progress, **given(options))
    megabytes = sum(path.stat().st_size for path in paths) / 1e6
    print_line(
        f"{folder}: {len(paths) - already_there:,} downloaded, {already_there:,} already there; "
        f"{megabytes:,.1f} MB verified."
    )


def _thesaurus_command(name: str, source: Source) -> click.Command:
    @click.command(name, help=f"Download {source.title}, as {source.saved_as}.")
    @click.option("--to", "folder", default=".", metavar="FOLDER", help="Where to put it. By default, here.")
    @click.option("--url", metavar="URL", help=f"A mirror of {source.url}")
    def command(folder: str, url: str | None) -> None:
        from tesa.thesauri.download import download_thesaurus

        with progress_bar() as progress:
            path, entries = download_thesaurus(source, Path(folder), url, progress)
        print_line(
            f"{path}: {entries:,} entries, {path.stat().st_size / 1e6:,.1f} MB. Give it to --thesaurus."
        )

    return command


for _name, _source in SOURCES.items():
    download.add_command(_thesaurus_command(_name, _source))
