"""The flags that say how files are read."""

import click

from tesa.cli.connecting import Command

_OPTIONS = [
    click.option("--format", metavar="NAME", help="Such as csv, ris or jats. [default: recognised]"),
    click.option("--encoding", metavar="NAME", help="Of text files, such as cp1252. [default: utf-8]"),
    click.option("--title-field", metavar="NAME", help="The column or field that holds the title."),
    click.option("--abstract-field", metavar="NAME", help="The column or field that holds the abstract."),
    click.option("--id-field", metavar="NAME", help="The column or field that holds the id."),
    click.option("--skip-bad", is_flag=True, help="Count bad records, and go on."),
    click.option("--full-text", is_flag=True, help="Take the body of JATS articles too."),
]


def reading_options(command: Command) -> Command:
    """Add the keyword arguments of `tesa.corpus.ReadOptions`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
