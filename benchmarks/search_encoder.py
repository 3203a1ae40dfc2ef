"""Expansion with the encoder: beside dense and hybrid search, on a small catalogue, and its time."""

import argparse
import random
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from unittest.mock import patch

import numpy as np
from search_bench import METRICS, Bench, expanded, gathered, plain, sample
from search_hybrid import LEXICAL_DEPTH, METHOD, Vectors, default_encoder
from search_meshtitles import HEADER, SPLITS, figure, term_figures
from search_meshtitles import NAME as MESHTITLES
from search_tables import NAMES, print_results, print_table

import tesa
from tesa.catalog.memory import MemoryCatalog
from tesa.evaluation.search.judging import Judge, measured
from tesa.expander.expansion import tree_of
from tesa.expander.related import constants
from tesa.storage import Array

SMALL_CATALOG = 500
TIMED_QUERIES = 200
TRIED = {  # the defaults come first
    "LEXICAL_SHARE": (constants.LEXICAL_SHARE, 0.2),
    "RECORD_SHARPNESS": (constants.RECORD_SHARPNESS, 18),
    "RECORD_HALF_SHARE": (constants.RECORD_HALF_SHARE, 0.1),
}
WITHOUT, WITH = "tesa without the encoder", "tesa with the encoder"

Expansions = dict[str, list[tesa.Expansion]]


def encoder_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    print(METHOD, end="\n\n")
    if named := [bench for bench in benches if bench.name in NAMES]:
        print_results("With the encoder", gathered(named, partial(_results, arguments=arguments)))
    for bench in benches:
        if bench.name == MESHTITLES:
            print_table("Titles judged by MeSH headings", HEADER, _meshtitles_rows(bench, arguments))


def encoder_held_out_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    """Each collection, in memory, with the values of `TRIED` that give the others the best nDCG@10."""
    choices = [dict(zip(TRIED, values, strict=True)) for values in product(*TRIED.values())]
    judges = {bench.name: bench.judge(catalog=MemoryCatalog(bench.documents)) for bench in benches}
    rows = gathered(benches, lambda bench: {"plain": plain(judges[bench.name])})

    def results(bench: Bench) -> Iterator[Array]:
        graph = _graph(bench, arguments)
        for choice in choices:
            with patch.multiple(constants, **choice):
                yield expanded(judges[bench.name], graph)

    scores = {bench.name: np.array(list(results(bench))) for bench in benches}
    for name, each in scores.items():
        others = sum(scores[other][:, 0] / rows["plain"][other][0] for other in scores if other != name)
        rows["the defaults"][name], rows["chosen on the others"][name] = each[0], each[np.argmax(others)]
    print_results("The encoder's constants, held out", rows)


def cold_start_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    """The records are drawn with no regard to the judgements, and the graph has no other corpus."""
    [whole] = benches
    bench = whole.cut_to(random.Random(0).sample(whole.documents, SMALL_CATALOG))
    rows = {method: {whole.name: result} for method, result in _results(bench, arguments).items()}
    print_results(f"{SMALL_CATALOG} records, and the {len(bench.topics)} queries that they answer", rows)


def encoder_time_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    def row(bench: Bench) -> list[str]:
        expanders = _expanders(_graph(bench, arguments)).values()
        tasks = [default_encoder().encoder.query, *(partial(e.expand, syntax="plain") for e in expanders)]
        queries = [topic.text for topic in sample(bench.topics, TIMED_QUERIES)]
        medians = _median_milliseconds(tasks, queries)
        ratio = f"{medians[-1] / medians[0]:.2f}×"
        return [NAMES.get(bench.name, bench.name), *(f"{median:.1f} ms" for median in medians), ratio]

    header = ["Queries", "Encoding the query", WITHOUT, WITH, "Against encoding"]
    print_table("Median time of one expansion", header, map(row, benches))


def _median_milliseconds(tasks: Sequence[Callable[[str], object]], queries: Sequence[str]) -> Array:
    """Each task sees each query once, so that no cache helps it, and the tasks take turns to go first."""
    for task in tasks:
        task("a first query, which loads what is needed")
    seconds = np.zeros((len(queries), len(tasks)))
    for n, query in enumerate(queries):
        for turn in np.roll(range(len(tasks)), n):
            started = time.perf_counter()
            tasks[turn](query)
            seconds[n, turn] = time.perf_counter() - started
    return 1000 * np.median(seconds, axis=0)


def _graph(bench: Bench, arguments: argparse.Namespace) -> tesa.Graph:
    name = f"{bench.name}-encoder"
    if bench.name == MESHTITLES:
        return bench.built(name, arguments.medline_corpus, catalog=bench.documents, encoder=True)
    return bench.built(name, bench.documents, encoder=True)


def _expanders(graph: tesa.Graph) -> dict[str, tesa.Expander]:
    return {WITHOUT: tesa.Expander(graph, encoder=False), WITH: tesa.Expander(graph)}


def _expansions(judge: Judge, graph: tesa.Graph) -> Expansions:
    return {
        method: [judge.expand(expander, topic) for topic in judge.topics]
        for method, expander in _expanders(graph).items()
    }


def _results(bench: Bench, arguments: argparse.Namespace) -> dict[str, Array]:
    judge = bench.judge()
    return _compared(judge, Vectors(bench.documents), _expansions(judge, _graph(bench, arguments)))


def _compared(judge: Judge, vectors: Vectors, expansions: Expansions) -> dict[str, Array]:
    queries = {"plain": list(map(judge.plain_query, judge.topics))}
    queries |= {method: list(map(tree_of, each)) for method, each in expansions.items()}
    lexical = {
        method: judge.catalog.search(each, judge.fields, LEXICAL_DEPTH) for method, each in queries.items()
    }
    cosines = [vectors.cosines(topic.text) for topic in judge.topics]
    found = {
        "plain": lexical["plain"],
        "dense": list(map(vectors.ranked, cosines)),
        "hybrid": list(map(vectors.ranked, cosines, lexical["plain"])),
        WITHOUT: lexical[WITHOUT],
        WITH: lexical[WITH],
        "hybrid, with tesa on the lexical side": list(map(vectors.ranked, cosines, lexical[WITH])),
    }
    return {method: measured(hits, judge.topics, METRICS).mean(axis=0) for method, hits in found.items()}


def _meshtitles_rows(bench: Bench, arguments: argparse.Namespace) -> Iterator[list[str]]:
    graph, vectors = _graph(bench, arguments), Vectors(bench.documents)
    in_memory = MemoryCatalog(bench.documents)
    for label, split in SPLITS.items():
        judge = bench.judge(topics=bench.topics_of(split))
        expansions = _expansions(judge, graph)
        terms = {method: term_figures(each, judge.topics, in_memory) for method, each in expansions.items()}
        for method, scores in _compared(judge, vectors, expansions).items():
            yield [
                f"{label} ({len(judge.topics)})",
                method,
                *map(figure, scores),
                *terms.get(method, ["", ""]),
            ]
