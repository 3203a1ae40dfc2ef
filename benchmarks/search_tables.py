"""Results as Markdown. A result is a collection's mean nDCG@10 and recall@100."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from tesa.storage import Array

NAMES = {
    "nfcorpus": "NFCorpus",
    "scifact": "SciFact",
    "cranfield": "Cranfield",
    "cisi": "CISI",
    "acordar": "ACORDAR",
    "datafinder": "DataFinder",
}
OUTLIER = "datafinder"  # plain search does so badly there that its relative gain sways the mean

Row = Mapping[str, Array]
"""One method's result for each collection."""


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)]
    print(f"## {title}", "", *lines, "", sep="\n", flush=True)


def mean_gain(row: Row, plain: Row, but: str = "") -> Array:
    return np.mean([row[name] / plain[name] - 1 for name in plain if name != but], axis=0)


def percents(gains: Array) -> str:
    return " / ".join(f"{gain:+.1%}" for gain in gains)


def print_results(title: str, rows: Mapping[str, Row]) -> None:
    """Gains are over the row named `plain`."""
    plain = rows["plain"]
    summaries = {"Mean gain" if len(plain) > 1 else "Gain": lambda row: percents(mean_gain(row, plain))}
    if len(plain) > 1:
        if OUTLIER in plain:
            summaries[f"Without {NAMES[OUTLIER]}"] = lambda row: percents(mean_gain(row, plain, OUTLIER))
        summaries["Worst nDCG@10"] = lambda row: _worst(row, plain)
    print_table(
        f"{title} (nDCG@10 / recall@100)",
        ["Query", *(NAMES[name] for name in plain), *summaries],
        (
            [
                method,
                *("/".join(f"{score:.3f}".removeprefix("0") for score in row[name]) for name in plain),
                *("" if row is plain else summary(row) for summary in summaries.values()),
            ]
            for method, row in rows.items()
        ),
    )


def _worst(row: Row, plain: Row) -> str:
    gain, name = min((row[name][0] / plain[name][0] - 1, name) for name in plain)
    return f"{gain:+.1%} ({NAMES[name]})"
