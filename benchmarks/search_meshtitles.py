"""Thin records searched in other words than their own: PubMed titles, judged by their MeSH headings."""

import argparse
from collections.abc import Iterator, Sequence

import numpy as np
from search_bench import METRICS, Bench, plain
from search_tables import print_table

import tesa
from tesa.catalog.memory import MemoryCatalog
from tesa.evaluation.search.junk import junk_share

NAME = "meshtitles"
SPLITS = {"Lay wording": "dev", "MeSH entry terms": "entry"}


def meshtitles_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    """The graph is of MEDLINE, without MeSH, and has the titles as its catalogue."""
    [bench] = benches
    graph = bench.built(NAME, arguments.medline_corpus, catalog=bench.documents)
    header = ["Queries", "Search", *(metric.name for metric in METRICS), "Junk share", "Added terms"]
    print_table("Titles judged by MeSH headings", header, _rows(bench, tesa.Expander(graph)))


def _rows(bench: Bench, expander: tesa.Expander) -> Iterator[list[str]]:
    in_memory = MemoryCatalog(bench.documents)
    for label, split in SPLITS.items():
        judge = bench.judge(topics=bench.topics_of(split))
        added = [judge.expand(expander, topic).terms for topic in judge.topics]
        scores = (*judge.expanded(expander, METRICS).mean(axis=0), junk_share(added, judge.topics, in_memory))
        queries = f"{label} ({len(judge.topics)})"
        yield [queries, "plain", *map(_figure, plain(judge)), "", ""]
        yield [queries, "tesa", *map(_figure, scores), f"{np.mean([len(terms) for terms in added]):.1f}"]


def _figure(score: float) -> str:
    return f"{score:.3f}".removeprefix("0")
