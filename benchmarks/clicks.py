"""What a click log adds, and what it costs. No public log was at hand, so the clicks are simulated.

    python benchmarks/clicks.py quality DATA [--engine URL]
    python benchmarks/clicks.py scale DATA

DATA holds the collections, in BEIR's layout with `train` and `dev` judgements.
"""

import argparse
import csv
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from processes import cost_of

import tesa
from tesa.analysis.languages import language_of
from tesa.catalog.memory import MemoryCatalog
from tesa.catalog.protocol import Catalog
from tesa.catalog.temporary import temporary_catalog
from tesa.evaluation.search.collection import Topic, read_collection
from tesa.evaluation.search.judging import Judge
from tesa.evaluation.search.metrics import NDCG

SHOWN, VISITORS = 20, 6
CLICKED, NOISE, AT_RANDOM = 0.8, 0.05, 0.15  # the chance of a click on a result that was seen
SEEN = np.arange(1, SHOWN + 1) ** -0.7

Row = tuple[str, str, str, int | str]


def first_pages(catalog: Catalog, topics: Sequence[Topic]) -> list[list[str]]:
    judge = Judge(catalog, topics)
    found = catalog.search(list(map(judge.plain_query, topics)), judge.fields, SHOWN)
    return [[hit.id for hit in hits] for hits in found]


def searches(topics: Sequence[Topic], pages: list[list[str]], seed: int, *, at_random: bool) -> Iterator[Row]:
    """Each query is searched by a few new visitors, who see plain search's results."""
    random = np.random.default_rng(seed)
    for topic, page in zip(topics, pages, strict=True):
        liked = [AT_RANDOM if at_random else CLICKED if id in topic.relevant else NOISE for id in page]
        for n, clicks in enumerate(random.random((VISITORS, len(page))) < SEEN[: len(page)] * liked):
            session, ranks = f"{seed}-{topic.id}-{n}", np.flatnonzero(clicks).tolist()
            yield from [(session, topic.text, page[r], r + 1) for r in ranks] or [
                (session, topic.text, "", "")
            ]


def write_log(path: Path, rows: Iterator[Row]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(("session", "query", "id", "position"))
        writer.writerows(rows)
    return path


def quality(arguments: argparse.Namespace, work: Path) -> None:
    print("| Collection | Clicks | Weight | Queries | nDCG@10 without | With | Change | Half 1 | Half 2 |")
    print("| --- " * 9 + "|")
    for name in arguments.collections:
        dev, train = (read_collection(arguments.data / name, split) for split in ("dev", "train"))
        graph = tesa.build(dev.documents).adapt(dev.documents)
        language = language_of(graph.info()["language"])
        logged = {frozenset(language.words(topic.text)) for topic in train.topics}
        unseen = [topic for topic in dev.topics if frozenset(language.words(topic.text)) not in logged]
        with (
            temporary_catalog(arguments.engine, dev.documents, analyzer=language.name.lower())
            if arguments.engine
            else nullcontext(MemoryCatalog(dev.documents, language))
        ) as catalog:
            judge, pages = Judge(catalog, unseen), first_pages(catalog, train.topics)
            before = judge.expanded(tesa.Expander(graph), [NDCG])
            for kind in ("simulated", "at random"):
                rows = searches(train.topics, pages, arguments.seed, at_random=kind == "at random")
                taught = graph.adapt(dev.documents, clicks=write_log(work / "clicks.csv", rows))
                after = judge.expanded(tesa.Expander(taught), [NDCG])
                parts = slice(None), slice(0, None, 2), slice(1, None, 2)
                changes = " | ".join(f"{after[part].mean() / before[part].mean() - 1:+.1%}" for part in parts)
                print(
                    f"| {name} | {kind} | {taught.info()['clicks']['weight']:g} | {len(unseen)} | "
                    f"{before.mean():.3f} | {after.mean():.3f} | {changes} |",
                    flush=True,
                )


def scale(arguments: argparse.Namespace, work: Path) -> None:
    """Each round of searches has new visitors. In every other one, each query has a word of another."""
    folder = arguments.data / arguments.collections[-1]
    train, graph = read_collection(folder, "train"), work / "graph.tesa"
    tesa.build(train.documents).save(graph)
    topics, pages = train.topics, first_pages(MemoryCatalog(train.documents), train.topics)

    def rounds() -> Iterator[Row]:
        for seed in count():
            others = (topics[(n + seed) % len(topics)].text.split()[-1] for n in range(len(topics)))
            longer = [t._replace(text=f"{t.text} {word}") for t, word in zip(topics, others, strict=True)]
            yield from (
                row
                for row in searches(longer if seed % 2 else topics, pages, seed, at_random=False)
                if row[2]
            )

    adapt = [
        sys.executable,
        "-m",
        "tesa",
        "adapt",
        "-g",
        graph,
        "--catalog",
        folder / "corpus.jsonl",
        "-o",
        work / "new.tesa",
    ]
    print("| Clicks | CPU seconds | Peak MB |\n| --- | --- | --- |")
    for clicks in (0, *arguments.clicks):
        log = ["--clicks", write_log(work / "clicks.csv", islice(rounds(), clicks))] if clicks else []
        started = sum(os.times()[2:4])
        megabytes = cost_of(*adapt, *log).megabytes
        seconds = sum(os.times()[2:4]) - started
        print(f"| {clicks:,} | {seconds:.0f} | {megabytes:,.0f} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("section", choices=["quality", "scale"])
    parser.add_argument("data", type=Path)
    parser.add_argument("--collections", nargs="+", default=["travail", "nfcorpus", "movies"])
    parser.add_argument(
        "--engine", help="A search server's URL. Without one, records are searched in memory."
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--clicks", nargs="+", type=int, default=[1_000_000, 10_000_000])
    given = parser.parse_args()
    with TemporaryDirectory() as folder:
        {"quality": quality, "scale": scale}[given.section](given, Path(folder))
