"""A report as plots, with a panel for each set."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tesa.evaluation.figures import BLUE, GREY, ORANGE, new_figure
from tesa.evaluation.pairs.report import PairsReport, Result

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_COLOURS = (BLUE, ORANGE, "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", GREY)
_MARKERS = "os^Dv<>PX"
_COLUMNS = 3


class _Plot(NamedTuple):
    points: Callable[[Result], Sequence[tuple[float | None, float | None]]]
    axes: dict[str, Any]


_PLOTS = {
    "size": _Plot(
        lambda result: list(result.by_size.items()),
        {"xlabel": "M, documents kept", "ylabel": "Spearman's ρ", "xscale": "log"},
    ),
    "agreement": _Plot(
        lambda result: [(point.limit, point.rho) for point in result.by_agreement],
        {"xlabel": "Limit on raters' standard deviation", "ylabel": "Spearman's ρ"},
    ),
    "roc": _Plot(
        lambda result: [(point.false_positive_rate, point.true_positive_rate) for point in result.roc],
        {"xlabel": "False positive rate", "ylabel": "True positive rate"},
    ),
    "accuracy": _Plot(
        lambda result: [(point.threshold, point.accuracy) for point in result.roc],
        {"xlabel": "Threshold", "ylabel": "Accuracy"},
    ),
    "precision": _Plot(
        lambda result: [(point.threshold, point.precision) for point in result.roc],
        {"xlabel": "Threshold", "ylabel": "Precision"},
    ),
}


def plots(report: PairsReport) -> Iterator[tuple[str, "Figure"]]:
    """Each plot that the report has points for, with its name."""
    for name, plot in _PLOTS.items():
        sets = [each for each in report.sets if any(map(plot.points, each.results.values()))]
        if not sets:
            continue
        columns, rows = min(len(sets), _COLUMNS), ceil(len(sets) / _COLUMNS)
        figure = new_figure(2.9 * columns + 1.5, 2.7 * rows)
        lines = {}
        for place, each in enumerate(sets, 1):
            axes = figure.add_subplot(rows, columns, place, **plot.axes)
            axes.set_title(f"{each.name} ({each.pairs:,} pairs)", fontsize=10, parse_math=False)
            if name == "roc":
                axes.plot([0, 1], [0, 1], color=GREY, linestyle=":", linewidth=1)
            for n, (label, result) in enumerate(each.results.items()):
                if points := plot.points(result):
                    colour, marker = _COLOURS[n % len(_COLOURS)], _MARKERS[n % len(_MARKERS)]
                    x, y = np.array(points, float).T
                    (lines[label],) = axes.plot(x, y, color=colour, marker=marker, markersize=3, linewidth=1)
        figure.legend(list(lines.values()), list(lines), loc="outside right upper", frameon=False)
        yield name, figure
