"""Thin records searched in other words than their own: PubMed titles, judged by their MeSH headings."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from search_bench import METRICS, Bench, plain
from search_tables import print_table

import tesa
from tesa.catalog.memory import MemoryCatalog
from tesa.evaluation.search.collection import Topic

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from junk_share import junk_share

NAME = "meshtitles"
SPLITS = {"Lay wording": "dev", "MeSH entry terms": "entry"}
HEADER = ["Queries", "Search", *(metric.name for metric in METRICS), "Junk share", "Added terms"]


def meshtitles_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    """The graph is of MEDLINE, without MeSH, and has the titles as its catalogue."""
    [bench] = benches
    graph = bench.built(NAME, arguments.medline_corpus, catalog=bench.documents)
    print_table("Titles judged by MeSH headings", HEADER, _rows(bench, tesa.Expander(graph)))


def _rows(bench: Bench, expander: tesa.Expander) -> Iterator[list[str]]:
    in_memory = MemoryCatalog(bench.documents)
    for label, split in SPLITS.items():
        judge = bench.judge(topics=bench.topics_of(split))
        expansions = [judge.expand(expander, topic) for topic in judge.topics]
        scores = judge.expanded(expander, METRICS).mean(axis=0)
        queries = f"{label} ({len(judge.topics)})"
        yield [queries, "plain", *map(figure, plain(judge)), "", ""]
        yield [queries, "tesa", *map(figure, scores), *term_figures(expansions, judge.topics, in_memory)]


def term_figures(
    expansions: Sequence[tesa.Expansion], topics: Sequence[Topic], catalog: MemoryCatalog
) -> list[str]:
    """The junk share, and the mean number of added terms."""
    added = [expansion.terms for expansion in expansions]
    return [figure(junk_share(added, topics, catalog)), f"{np.mean([len(terms) for terms in added]):.1f}"]


def figure(score: float) -> str:
    return f"{score:.3f}".removeprefix("0")
