"""What each value of `match` does to the ranking, and to the whole result set."""

import argparse
from collections.abc import Sequence

import numpy as np
from search_bench import METRICS, Bench, gathered, plain
from search_meshtitles import NAME as MESHTITLES
from search_tables import print_results, print_table

import tesa
from tesa.catalog.memory import MemoryCatalog
from tesa.evaluation.search.collection import Topic
from tesa.expander.expansion import tree_of
from tesa.expander.options import MATCHES
from tesa.query.tree import Query
from tesa.storage import Array


def matching_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    def results(bench: Bench) -> dict[str, Array]:
        judge = bench.judge()
        return {"plain": plain(judge)} | {
            match: judge.expanded(tesa.Expander(bench.graph, match=match), METRICS).mean(axis=0)
            for match in MATCHES
        }

    print_results("By `match`", gathered(benches, results))


def result_set_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    """Every hit counts, so these searches run in memory. Precision is a mean over the queries with hits."""
    [bench] = benches
    graph = bench.built(MESHTITLES, arguments.medline_corpus, catalog=bench.documents)
    catalog = MemoryCatalog(bench.documents)
    judge = bench.judge(catalog=catalog)
    ids = np.array([document.id for document in bench.documents])

    def cells(queries: list[Query]) -> list[str]:
        def counts(query: Query, topic: Topic) -> tuple[int, int, int]:
            found = ids[catalog.scores(query, judge.fields) > 0].tolist()
            return len(found), len(topic.relevant.keys() & found), len(topic.relevant)

        hits, right, relevant = np.array(list(map(counts, queries, judge.topics))).T
        precision, recall = np.mean(right[hits > 0] / hits[hits > 0]), np.mean(right / relevant)
        return [f"{np.median(hits):.0f}", f"{precision:.3f}", f"{recall:.3f}"]

    rows = [["plain", *cells(list(map(judge.plain_query, judge.topics)))]]
    for match in MATCHES:
        expander = tesa.Expander(graph, match=match)
        rows.append([match, *cells([tree_of(judge.expand(expander, topic)) for topic in judge.topics])])
    print_table("The whole result set, lay wording", ["`match`", "Median hits", "Precision", "Recall"], rows)
