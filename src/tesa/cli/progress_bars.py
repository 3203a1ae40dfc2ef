"""Progress on standard error, when that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tesa.cli.output import printable
from tesa.progress import Progress, silent


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Show the current stage, and clear it when the work ends."""
    if not sys.stderr.isatty():
        yield silent
        return

    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as display:
        current, task = "", display.add_task("Starting", total=None)

        def show(stage: str, done: int, total: int | None) -> None:
            nonlocal current, task
            if stage != current:
                display.remove_task(task)
                current, task = stage, display.add_task(printable(stage), total=total)
            display.update(task, completed=done, total=total)

        yield show
