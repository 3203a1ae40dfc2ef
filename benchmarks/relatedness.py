"""Spearman's ρ and recall of the relatedness measures on five sets of medical term pairs.

See docs/relatedness.md for the data and the figures.
"""

import argparse
import csv
import sys
import time
from pathlib import Path
from typing import NamedTuple

from scipy.stats import spearmanr

import tesa
from tesa.relatedness.base import Measure, Pair

MEASURES = ("esa", "tesa")
SETS = {
    "UMNSRS relatedness": "umnsrs_relatedness.tsv",
    "UMNSRS similarity": "umnsrs_similarity.tsv",
    "MayoSRS": "mayosrs.tsv",
    "MiniMayo physicians": "minimayosrs_physicians.tsv",
    "MiniMayo coders": "minimayosrs_coders.tsv",
}


class RatedPairs(NamedTuple):
    pairs: list[Pair]
    ratings: list[float]


def read_pairs(path: Path) -> RatedPairs:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    return RatedPairs([(row["term1"], row["term2"]) for row in rows], [float(row["score"]) for row in rows])


def evaluate(measure: Measure, rated: RatedPairs) -> tuple[float, float]:
    """ρ over all pairs, and the share of distinct terms that have a vector."""
    rho = spearmanr(measure.scores(rated.pairs), rated.ratings).statistic
    recall = measure.knows(sorted({term for pair in rated.pairs for term in pair})).mean()
    return float(rho), float(recall)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with the sets under pairs/")
    parser.add_argument("index", help="an index made by `tesa index`")
    arguments = parser.parse_args()
    try:
        sets = {name: read_pairs(arguments.data / "pairs" / file) for name, file in SETS.items()}
        index = tesa.open_index(arguments.index)
    except (OSError, tesa.TesaError) as error:
        sys.exit(str(error))

    print(f"{len(index):,} documents\n")
    print("| Set | Pairs | Measure | ρ | Recall | Seconds |\n| --- | --- | --- | --- | --- | --- |")
    for name, rated in sets.items():
        for measure in MEASURES:
            started = time.perf_counter()
            rho, recall = evaluate(tesa.measure(measure, index), rated)
            seconds = time.perf_counter() - started
            print(f"| {name} | {len(rated.pairs)} | `{measure}` | {rho:.3f} | {recall:.3f} | {seconds:.1f} |")


if __name__ == "__main__":
    main()
