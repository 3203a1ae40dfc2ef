"""The flags that say how to reach a server."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])

_OPTIONS = [
    click.option("--api-key", metavar="KEY", help="For a URL. Safer in TESA_ES_API_KEY."),
    click.option("--user", metavar="NAME", help="For a URL. Or TESA_ES_USER."),
    click.option("--password", metavar="TEXT", help="For a URL. Safer in TESA_ES_PASSWORD."),
    click.option("--ca-file", metavar="FILE", help="Certificates to trust. Or TESA_ES_CA_FILE."),
    click.option("--timeout", type=float, metavar="SECONDS", help="For each answer. Or TESA_ES_TIMEOUT."),
]


def access_options(command: Command) -> Command:
    """Add the keyword arguments that `open_index` and `write_index` take for a URL."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
