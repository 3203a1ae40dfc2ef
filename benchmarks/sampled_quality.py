"""A sampled build from a server, beside the whole build and beside a build from the sample alone.

    python benchmarks/sampled_quality.py DATA/medline DATA/ir/meshtitles http://localhost:9200 WORK

The corpus stays on the server for the next run, as `tesa-sample-medline`: delete it when you are done.
"""

import argparse
import lzma
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from processes import TESA, cost_of
from search_bench import METRICS
from search_meshtitles import SPLITS, figure
from search_tables import print_table

import tesa
from tesa.catalog.temporary import temporary_catalog
from tesa.evaluation.search.collection import read_collection
from tesa.evaluation.search.judging import Judge

SAMPLE = 20_000


def prepare(medline: Path, url: str, alone: Path) -> None:
    try:
        tesa.open_index(url)
    except tesa.TesaError:
        tesa.write_index(medline, url)
    lines = []
    for part in sorted(medline.glob("*.jsonl.xz")):
        with lzma.open(part, "rt", encoding="utf-8") as file:
            lines += file
    alone.write_text("".join(random.Random(0).sample(lines, SAMPLE)), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("medline", type=Path, help="a folder of .jsonl.xz files")
    parser.add_argument("meshtitles", type=Path, help="the catalogue and its judgements")
    parser.add_argument("engine")
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    work, url = arguments.work, f"{arguments.engine}/tesa-sample-medline"
    work.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(1) as apart:  # a child's peak memory starts from its parent's
        apart.submit(prepare, arguments.medline, url, work / "alone.jsonl").result()
    [catalog] = arguments.meshtitles.glob("corpus*")
    builds = {
        "Whole": (work / "whole.tesa", [url]),
        f"`--sample {SAMPLE}`": (work / "sampled.tesa", [url, "--sample", str(SAMPLE)]),
        f"{SAMPLE:,} records alone": (work / "alone.tesa", [work / "alone.jsonl"]),
    }
    costs = {}
    for name, (graph, source) in builds.items():
        costs[name] = cost_of(TESA, "build", *source, "--catalog", catalog, "-o", graph)
        print(f"{name}: {costs[name]}", file=sys.stderr)

    collections = [read_collection(arguments.meshtitles, split) for split in SPLITS.values()]
    with temporary_catalog(arguments.engine, collections[0].documents) as server:
        judges = [Judge(server, collection.topics) for collection in collections]
        rows = [["Plain search", "", *(figure(judge.plain(METRICS)[:, 0].mean()) for judge in judges)]]
        for name, (graph, _) in builds.items():
            expander = tesa.Expander(tesa.load(graph))
            scores = (judge.expanded(expander, METRICS)[:, 0].mean() for judge in judges)
            rows.append([name, str(costs[name]), *map(figure, scores)])
    print_table("nDCG@10", ["Build", "Time and memory", *SPLITS], rows)


if __name__ == "__main__":
    main()
