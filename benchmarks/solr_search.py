"""What expansion gains on Solr, beside what it gains on OpenSearch, and whether a typed hit is lost.

    python benchmarks/solr_search.py GRAPH COLLECTION --engine http://127.0.0.1:9200

COLLECTION is a folder of judged queries, as `tesa eval search` reads. Solr is started here, unless --solr
names one on this machine. Both engines search the title and the abstract, stemmed, and add their scores.
"""

import argparse
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
from search_bench import METRICS, plain, sample

import tesa
from tesa.catalog.temporary import temporary_catalog
from tesa.ckan.search import search
from tesa.evaluation.search.collection import Topic, read_collection
from tesa.evaluation.search.judging import Judge
from tesa.storage import Array

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
import solr_cores
import solr_server
from solr_cores import CKAN_FIELDS, Core, as_ckan_sends

Ranking = list[str]


def as_text(topic: Topic) -> str:
    """With no operators, as the collections' queries mean none."""
    return " ".join(
        word.lstrip("+-") for word in topic.text.lower().replace('"', " ").replace(":", " ").split()
    )


def mean(rankings: Sequence[Ranking], topics: Sequence[Topic]) -> Array:
    pairs = zip(rankings, topics, strict=True)
    return np.mean(
        [[metric.of(ranking, topic.relevant) for metric in METRICS] for ranking, topic in pairs], 0
    )


def row(name: str, before: Array, after: Array, losing: object) -> None:
    cells = (f"{a:.3f} → {b:.3f} ({b / a - 1:+.1%})" for a, b in zip(before, after, strict=True))
    print(f"| {name} | {' | '.join(cells)} | {losing} |", flush=True)


def compare(name: str, before: list[Ranking], after: list[Ranking], topics: Sequence[Topic]) -> Array:
    """The gain in each metric."""
    losing = sum(not set(typed) <= set(widened) for typed, widened in zip(before, after, strict=True))
    row(name, mean(before, topics), mean(after, topics), losing)
    return mean(after, topics) - mean(before, topics)


def on_solr(core: Core, expander: tesa.Expander, topics: Sequence[Topic]) -> Array:
    typed = {"defType": "dismax", "qf": "title abstract", "tie": "1", "mm": "0"}
    before = [list(core.scores(typed | {"q": as_text(topic)})) for topic in topics]
    after = [list(core.scores(expander.expand(topic.text).to_solr())) for topic in topics]
    return compare("Solr, `to_solr`", before, after, topics)


def as_in_ckan(core: Core, expander: tesa.Expander, topics: Sequence[Topic]) -> None:
    def run(request: dict[str, Any]) -> Ranking:
        return list(core.scores(as_ckan_sends(request)))

    queries = [as_text(topic) for topic in topics]
    before = [run({"q": query}) for query in queries]
    after = [run(expander.expand(query).to_solr(CKAN_FIELDS)) for query in queries]
    compare("CKAN's settings, `to_solr`", before, after, topics)
    after = [search(run, {"q": query}, lambda: expander) for query in queries]
    compare("CKAN's settings, the plugin", before, after, topics)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("graph")
    parser.add_argument("collection", type=Path)
    parser.add_argument("--engine", required=True, help="OpenSearch or Elasticsearch")
    parser.add_argument("--solr", help="such as http://127.0.0.1:8983/solr")
    parser.add_argument("--queries", type=int, help="a sample of so many")
    arguments = parser.parse_args()
    collection = read_collection(arguments.collection, "dev")
    topics = sample(collection.topics, arguments.queries)
    expander = tesa.Expander(tesa.load(arguments.graph), syntax="plain")

    print(f"{len(topics)} queries, {len(collection.documents):,} records\n")
    print(f"| Search | {' | '.join(metric.name for metric in METRICS)} | Queries that lose a hit |")
    print("| --- " * (len(METRICS) + 2) + "|")
    with ExitStack() as stack:
        judge = Judge(stack.enter_context(temporary_catalog(arguments.engine, collection.documents)), topics)
        before, after = plain(judge), judge.expanded(expander, METRICS).mean(axis=0)
        row("OpenSearch, the DSL", before, after, "not counted")
        url = arguments.solr or stack.enter_context(solr_server.running("512m")).url

        def loaded(field_type: str) -> Core:
            core = stack.enter_context(solr_cores.core(url, solr_cores.schema_with(field_type)))
            core.add({"id": d.id, "title": d.title, "abstract": d.abstract} for d in collection.documents)
            return core

        shares = on_solr(loaded(solr_cores.ENGLISH), expander, topics) / (after - before)
        as_in_ckan(loaded(solr_cores.DELIMITED), expander, topics)
    for metric, share in zip(METRICS, shares, strict=True):
        print(f"\nSolr's gain in {metric.name} is {share:.0%} of OpenSearch's.")


if __name__ == "__main__":
    main()
