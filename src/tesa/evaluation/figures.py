"""Making and saving plots, with matplotlib from the `eval` extra."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from tesa.errors import OptionError, TesaError, needs_extra
from tesa.storage import StrPath, replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#999999"

_FORMATS = (".png", ".svg", ".pdf")


def check_matplotlib() -> None:
    try:
        import_module("matplotlib.figure")
    except ImportError as error:
        raise TesaError(needs_extra("plotting", "eval")) from error


def new_figure(width: float, height: float) -> "Figure":
    """A figure of this size in inches. It needs no display, and leaves pyplot's state alone."""
    check_matplotlib()
    from matplotlib.figure import Figure

    return Figure((width, height), dpi=150, layout="constrained")


def check_plot(path: StrPath) -> None:
    """Fail before the work is done, where its plot could not be made."""
    if Path(path).suffix.lower() not in _FORMATS:
        raise OptionError("plot", f"{path}: the name must end in one of {', '.join(_FORMATS)}")
    check_matplotlib()


def save_figure(figure: "Figure", path: StrPath) -> None:
    check_plot(path)
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    with replacing(path) as file:
        figure.savefig(file, format=Path(path).suffix[1:].lower())
