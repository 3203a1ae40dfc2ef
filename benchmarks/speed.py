"""Speed beside the peers, in one run. It needs the `bench` extra and a quiet Linux machine.

    python benchmarks/speed.py DATA/medline DATA/ir/nfcorpus/queries.jsonl http://localhost:9200 WORK

Prints the table in docs/speed.md. WORK keeps the index and the graph, as medline.index and medline.tesa.
Add `--small DATA/catalog/healthdata_gov.data.json` for what WordNet adds to the build of a small corpus.
"""

import argparse
import json
import random
import sys
from pathlib import Path

from processes import TESA, Cost, cost_of
from search_tables import print_table
from speed_queries import against_gensim, against_the_engine

import tesa

QUERIES = 200
COLD_STARTS = 21
SMALL_BUILDS = 5


def building(parts: list[Path], index: Path, graph: Path) -> list[list[str]]:
    peer = cost_of(sys.executable, Path(__file__).with_name("speed_bm25s.py"), index.parent / "bm25s", *parts)
    costs = {
        "`tesa index`": cost_of(TESA, "index", *parts, "--to", index, "--replace"),
        "`tesa build`, with WordNet": cost_of(TESA, "build", *parts, "-o", graph),
        "The same, with `--no-vocabulary`": cost_of(
            TESA, "build", *parts, "--no-vocabulary", "-o", graph.with_name("no-vocabulary.tesa")
        ),
    }
    return [
        [work, str(cost), f"bm25s: {peer}", f"{cost.seconds / peer.seconds:.2f} times its time"]
        for work, cost in costs.items()
    ]


def with_wordnet(corpus: Path, work: Path) -> list[str]:
    build = TESA, "build", corpus, "-o", work / "small.tesa"
    cost_of(*build)  # a machine's first build prepares WordNet
    ours, peer = medians([(cost_of(*build), cost_of(*build, "--no-wordnet")) for _ in range(SMALL_BUILDS)])
    return [
        "`tesa build` of a small corpus, with WordNet",
        str(ours),
        f"`--no-wordnet`: {peer}",
        f"{ours.seconds / peer.seconds:.2f} times its time",
    ]


def cold_start(graph: Path, queries: list[str]) -> list[str]:
    runs = [
        (cost_of(TESA, "expand", "-g", graph, "--", query), cost_of(sys.executable, "-c", "import numpy"))
        for query in queries[:COLD_STARTS]
    ]
    ours, peer = (cost.seconds for cost in medians(runs))
    return [
        "`tesa expand` from a cold start",
        f"{1000 * ours:.0f} ms",
        f"`import numpy`: {1000 * peer:.0f} ms",
        f"{ours / peer:.1f} times its time",
    ]


def medians(runs: list[tuple[Cost, Cost]]) -> list[Cost]:
    return [sorted(costs)[len(costs) // 2] for costs in zip(*runs, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("medline", type=Path, help="a folder of .jsonl.xz files")
    parser.add_argument("queries", type=Path, help="JSON Lines with a `text`")
    parser.add_argument("engine")
    parser.add_argument("work", type=Path)
    parser.add_argument("--small", type=Path, help="a corpus to build with and without WordNet")
    parser.add_argument("--only", choices=("building", "queries"), help="queries use what WORK holds")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    parts = sorted(arguments.medline.glob("*.jsonl.xz"))
    index, graph = arguments.work / "medline.index", arguments.work / "medline.tesa"
    texts = [json.loads(line)["text"] for line in arguments.queries.read_text("utf-8").splitlines()]
    queries = random.Random(0).sample(texts, min(QUERIES, len(texts)))

    rows = []
    if arguments.only != "queries":
        rows += [with_wordnet(arguments.small, arguments.work)] if arguments.small else []
        rows += building(parts, index, graph)
    if arguments.only != "building":
        rows.append(cold_start(graph, queries))
        opened = tesa.load(graph), tesa.open_index(index)
        rows.append(against_gensim(*opened, queries))
        rows += against_the_engine(*opened, queries, parts, arguments.engine)
    print_table("Speed", ["Work", "tesa", "Peer", "Ratio"], rows)


if __name__ == "__main__":
    main()
