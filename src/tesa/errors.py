"""The errors that tesa raises on purpose."""

from numbers import Integral


class TesaError(Exception):
    """A failure that the user can act on. Its message is one line, and names the cause."""

    def __reduce__(self) -> tuple[object, ...]:
        """A process pool pickles errors, and by default calls a subclass with the message alone."""
        return Exception.__new__, (type(self), *self.args), self.__dict__


class OptionError(TesaError, ValueError):
    """An argument, flag or request parameter has a value that cannot be used."""

    def __init__(self, option: str, problem: str) -> None:
        super().__init__(f"{option}: {problem}")
        self.option = option
        self.problem = problem


class UnknownTermError(TesaError, LookupError):
    """The graph has no node for a term."""


def whole_number(option: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise OptionError(option, f"must be a whole number of 1 or more, not {value!r}")
    return int(value)


def needs_extra(work: str, extra: str) -> str:
    """The message for an optional library that is not installed."""
    return f"{work} needs the extra tesa[{extra}]; in tesa's source folder, run pip install '.[{extra}]'"
