"""How long work tells its caller what it is doing."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with the name of a stage, the units done, and the units in all where that is known."""


def silent(stage: str, done: int, total: int | None) -> None:
    """Report nothing."""
