"""The `serve` command."""

import os
from pathlib import Path
from typing import Any

import click

from tesa.cli.output import print_line
from tesa.cli.parameters import list_option, live_option, mapping_option, rules_option, settings_option
from tesa.errors import OptionError

# Workers are the parallelism. A pool of BLAS threads in each would only compete for the cores.
_BLAS_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


@click.command()
@click.option("-g", "--graph", "graphs", multiple=True, metavar="GRAPH", help="A file made by `tesa build`.")
@click.option("--config", metavar="FILE", help="In place of -g: a TOML file that lists several catalogues.")
@rules_option
@settings_option
@live_option
@click.option("--catalog", multiple=True, metavar="TARGET", help="For /search: files, an index or a URL.")
@list_option("--fields", help="Such as title^2,abstract.")
@mapping_option
@click.option("--title-field", metavar="NAME", help="The catalogue's field that holds the title.")
@click.option("--abstract-field", metavar="NAME", help="The catalogue's field that holds the abstract.")
@click.option("--record-url", metavar="URL", help="A record's own page, with {id} in it.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one."
)
@click.option("--workers", type=click.IntRange(1, 256), default=2, show_default=True, help="Processes.")
@click.option(
    "--cache-mb", type=float, metavar="MB", help="Recent answers in each worker: 16, or 0 for none."
)
@click.option("--api-key-file", metavar="FILE", help="Holds a key that callers must send. Or TESA_API_KEY.")
@click.option("--edit-key-file", metavar="FILE", help="Holds a key for saving rules. Or TESA_EDIT_KEY.")
@list_option("--cors-origin", "cors_origins", help="Sites whose pages may call, such as https://example.org.")
@click.option("--access-log", is_flag=True, help="Log each request's route, status and time.")
@click.option("--log-queries", is_flag=True, help="Log each request with what it asked.")
def serve(
    graphs: tuple[str, ...],
    config: str | None,
    host: str,
    port: int,
    workers: int,
    api_key_file: str | None,
    edit_key_file: str | None,
    access_log: bool,
    **options: Any,
) -> None:
    """Answer /expand over HTTP, and show the explorer."""
    if len(graphs) + (config is not None) != 1:
        raise click.UsageError("give one graph with -g/--graph, or list several in a file for --config")
    for variable in _BLAS_THREADS:  # read once, when numpy is imported
        os.environ.setdefault(variable, "1")
    from tesa.service import create_app
    from tesa.service.catalogues import OWN_OPTIONS, catalogues_app
    from tesa.service.server.running import run

    def announce(url: str) -> None:
        route = "NAME/expand" if config else "expand"
        print_line(f"Serving {config or graphs[0]} at {url}/ and {url}/{route}?q=... (Ctrl-C stops it)")

    options["api_key"] = _key(api_key_file, "TESA_API_KEY")
    options["edit_key"] = _key(edit_key_file, "TESA_EDIT_KEY")
    if config is None:
        app = create_app(graphs[0], **options)
    elif own := next((name for name in OWN_OPTIONS if options[name]), None):
        raise OptionError(own, "belongs to one catalogue, so set it in the file for --config")
    else:
        app = catalogues_app(Path(config), options)
    _start_logging(requests=access_log or options["log_queries"])
    run(app, host, port, workers, announce)


def _key(file: str | None, variable: str) -> str | None:
    key = Path(file).read_text(errors="replace") if file else os.environ.get(variable)
    return None if key is None else key.strip()


def _start_logging(*, requests: bool) -> None:
    import logging

    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s [%(process)d] %(levelname)s %(message)s"))
    logging.getLogger("tesa").addHandler(handler)
    logging.getLogger("tesa").setLevel(logging.INFO)
    logging.getLogger("tesa.access").setLevel(logging.INFO if requests else logging.WARNING)
