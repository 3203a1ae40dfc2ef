"""A report as a picture: the means, and each query's change."""

from typing import TYPE_CHECKING

import numpy as np

from tesa.evaluation.figures import BLUE, GREY, ORANGE, new_figure, save_figure
from tesa.evaluation.search.comparing import Outcome
from tesa.evaluation.search.metrics import NDCG, RECALL
from tesa.evaluation.search.report import SearchReport
from tesa.storage import StrPath

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_report(report: SearchReport, path: StrPath) -> None:
    figure = new_figure(12, 4)
    collection, outcomes = report.collection, report.comparison.outcomes
    title = f"{collection.name} ({collection.split}): plain search and {report.mode} expansion"
    figure.suptitle(title, parse_math=False)
    _means(figure.add_subplot(1, 3, 1), outcomes)
    for place, metric in enumerate((NDCG, RECALL), 2):
        _changes(figure.add_subplot(1, 3, place), metric.name, outcomes[metric.name])
    save_figure(figure, path)


def _means(axes: "Axes", outcomes: dict[str, Outcome]) -> None:
    places = np.arange(len(outcomes))
    for shift, side, colour in ((-0.2, "plain", GREY), (0.2, "expanded", BLUE)):
        means = [getattr(outcome, side).mean() for outcome in outcomes.values()]
        axes.bar_label(axes.bar(places + shift, means, 0.4, color=colour, label=side), fmt="%.3f", fontsize=9)
    axes.set_xticks(places, list(outcomes))
    axes.margins(y=0.25)
    axes.set_title("Means")
    axes.legend(frameon=False, ncols=2, loc="upper center")


def _changes(axes: "Axes", name: str, outcome: Outcome) -> None:
    changes = np.sort(outcome.expanded - outcome.plain)[::-1]
    axes.stairs(np.maximum(changes, 0), fill=True, color=BLUE, label=f"{outcome.won:,} won")
    axes.stairs(np.minimum(changes, 0), fill=True, color=ORANGE, label=f"{outcome.lost:,} lost")
    axes.axhline(0, color=GREY, linewidth=0.8)
    reach = 1.05 * max(float(np.abs(changes).max()), 0.1)
    axes.set(title=f"{name} of each query", xlabel="queries, by change", ylabel="expanded − plain")
    axes.set_ylim(-reach, reach)
    axes.legend(frameon=False, loc="upper right")
