"""The `serve` command."""

import click

import tesa
from tesa.cli.output import print_line
from tesa.cli.parameters import graph_option, live_option, rules_option, settings_option


@click.command()
@graph_option
@rules_option
@settings_option
@live_option
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one."
)
@click.option("--workers", type=click.IntRange(min=1), default=2, show_default=True, help="Processes.")
def serve(
    graph_file: str,
    rules: str | None,
    settings: str | None,
    index: str | None,
    host: str,
    port: int,
    workers: int,
) -> None:
    """Answer /expand over HTTP."""
    from tesa.service import create_app
    from tesa.service.server import run

    def announce(url: str) -> None:
        print_line(f"Serving {graph_file} at {url}/expand?q=... (Ctrl-C stops it)")

    app = create_app(tesa.load(graph_file, rules=rules), index=index, settings=settings)
    run(app, host, port, workers, announce)
