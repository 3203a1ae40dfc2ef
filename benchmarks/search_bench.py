"""What the sections of search.py share: a collection with its graph and index, and its mean scores."""

import argparse
import random
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from copy import copy
from functools import cached_property
from typing import Any

import tesa
from tesa.catalog.server import ServerCatalog
from tesa.catalog.temporary import temporary_catalog
from tesa.evaluation.search.collection import Topic, read_collection
from tesa.evaluation.search.judging import LIVE_TIMEOUT, Judge
from tesa.evaluation.search.metrics import NDCG, RECALL
from tesa.storage import Array

METRICS = (NDCG, RECALL)

Rows = dict[str, dict[str, Array]]


def sample(topics: Sequence[Topic], most: int | None) -> Sequence[Topic]:
    return topics if most is None or most >= len(topics) else random.Random(0).sample(topics, most)


class Bench:
    """One collection. Its graph and its index on the server are made when they are first needed."""

    def __init__(self, name: str, arguments: argparse.Namespace, cleanup: ExitStack) -> None:
        self.name, self._arguments, self._cleanup = name, arguments, cleanup
        collection = read_collection(arguments.data / name, "dev")
        self.documents, self.topics = collection.documents, sample(collection.topics, arguments.queries)

    @cached_property
    def server(self) -> ServerCatalog:
        index = temporary_catalog(self._arguments.engine, self.documents, keep_source=True)
        return self._cleanup.enter_context(index)

    @cached_property
    def graph(self) -> tesa.Graph:
        return self.built(self.name, self.documents)

    def cut_to(self, documents: list[tesa.Document]) -> "Bench":
        """A collection of these records alone, with the queries to which one of them is relevant."""
        part, ids = copy(self), {document.id for document in documents}
        for made in ("server", "graph"):
            vars(part).pop(made, None)
        part.name, part.documents = f"{self.name}-{len(documents)}", documents
        part.topics = [
            topic._replace(relevant=relevant)
            for topic in self.topics
            if (relevant := {id: grade for id, grade in topic.relevant.items() if id in ids})
        ]
        return part

    def topics_of(self, split: str) -> Sequence[Topic]:
        return sample(
            read_collection(self._arguments.data / self.name, split).topics, self._arguments.queries
        )

    def built(self, name: str, sources: Any, **options: Any) -> tesa.Graph:
        path = self._arguments.work / f"{name}.tesa"
        if self._arguments.rebuild or not path.exists():
            print(f"Building {path}", file=sys.stderr)
            tesa.build(sources, **options).save(path)
        return tesa.load(path)

    def judge(self, **changes: Any) -> Judge:
        return Judge(**{"catalog": changes.get("catalog") or self.server, "topics": self.topics} | changes)


def expanded(judge: Judge, graph: tesa.Graph, index: tesa.Index | None = None, **settings: float) -> Array:
    expander = tesa.Expander(graph, index, settings=settings, timeout=LIVE_TIMEOUT)
    return judge.expanded(expander, METRICS).mean(axis=0)


def plain(judge: Judge) -> Array:
    return judge.plain(METRICS).mean(axis=0)


def gathered(benches: Sequence[Bench], results: Callable[[Bench], dict[str, Array]]) -> Rows:
    rows: Rows = defaultdict(dict)
    for bench in benches:
        print(f"Searching {bench.name}", file=sys.stderr)
        for method, result in results(bench).items():
            rows[method][bench.name] = result
    return rows
