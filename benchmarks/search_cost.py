"""What an expanded query costs the engine, and the plot of gain against that cost."""

import random
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tesa.catalog.server import ServerCatalog
from tesa.es_mappings.corpus import Json
from tesa.evaluation.figures import BLUE, GREY, new_figure, save_figure
from tesa.index.elastic.searching import whole
from tesa.storage import Array

ROUNDS = 3


def milliseconds(server: ServerCatalog, variants: Sequence[Sequence[Json]]) -> Array:
    """Variants × (median, p95) of some search bodies, as their client sees it.

    Searches go one at a time and in random order, so that a slow spell falls on all variants alike.
    A query's time is its median over the rounds, after one round to warm up.
    """
    connection, chance = server.connection, random.Random(0)
    path = f"{connection.address.path}/_search?request_cache=false"
    seconds = np.zeros((1 + ROUNDS, len(variants), len(variants[0])))
    for times in seconds:
        for variant, n in chance.sample(list(np.ndindex(times.shape)), times.size):
            started = time.perf_counter()
            answer = connection.request("POST", path, variants[variant][n])
            times[variant, n] = time.perf_counter() - started
            whole(connection, answer)
    return 1000 * np.percentile(np.median(seconds[1:], axis=0), [50, 95], axis=1).T


def plot_cost(sizes: Sequence[int], gains: Array, ratios: Array, path: Path) -> None:
    """`gains` is sizes × (nDCG@10, recall@100), and `ratios` has each size's median time."""
    figure = new_figure(10, 4)
    figure.suptitle("Gain against engine cost; a label is the number of related terms")
    for column, metric in enumerate(("nDCG@10", "recall@100")):
        axes = figure.add_subplot(1, 2, column + 1)
        axes.plot(ratios, gains[:, column], "o-", color=BLUE, label="expanded search")
        for n, point in enumerate(zip(ratios, gains[:, column], strict=True)):
            offset = (-4, 8) if n % 2 else (8, -15)  # neighbours may all but coincide
            axes.annotate(str(sizes[n]), point, offset, textcoords="offset points", ha="center")
        axes.plot(1, 0, "s", color=GREY, label="plain search")
        axes.set(xlabel="median search time, against plain search", ylabel=f"mean gain in {metric}")
        axes.xaxis.set_major_formatter("{x:g}×")
        axes.yaxis.set_major_formatter(lambda gain, _: f"{100 * gain:+g}%")
        axes.margins(0.1)
        axes.legend(frameon=False, loc="lower right")
    save_figure(figure, path)
