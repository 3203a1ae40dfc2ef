"""The errors that tesa raises on purpose."""


class TesaError(Exception):
    """A failure that the user can act on. Its message is one line, and names the cause."""


class OptionError(TesaError, ValueError):
    """An argument, flag or request parameter has a value that cannot be used."""

    def __init__(self, option: str, problem: str) -> None:
        super().__init__(f"{option}: {problem}")
        self.option = option
        self.problem = problem


class UnknownTermError(TesaError, LookupError):
    """The graph has no node for a term."""
