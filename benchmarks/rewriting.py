"""What `rewrite` gains on an index that stems, and on one that does not.

    python benchmarks/rewriting.py DATA http://localhost:9200 WORK

DATA and WORK are those of search.py. Each collection is indexed with the `english` analyzer and with
`standard`. A gain is over the plain request on the same index. The tables go to standard output as Markdown.
"""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path

from search_bench import METRICS, Bench, gathered
from search_tables import NAMES, print_results

import tesa
from tesa.catalog.temporary import temporary_catalog
from tesa.evaluation.search.judging import measured
from tesa.evaluation.search.metrics import RECALL
from tesa.query.fields import DEFAULT_FIELDS
from tesa.storage import Array

ANALYZERS = ("english", "standard")


def results(bench: Bench, analyzer: str, arguments: argparse.Namespace) -> dict[str, Array]:
    expander = tesa.Expander(bench.graph)
    plain = [
        {"multi_match": {"query": topic.text, "fields": DEFAULT_FIELDS, "type": arguments.type}}
        for topic in bench.topics
    ]
    rewritten = [expander.rewrite({"query": query})["query"] for query in plain]
    with temporary_catalog(arguments.engine, bench.documents, analyzer=analyzer) as server:
        return {
            name: measured(server.search_dsl(queries, RECALL.depth), bench.topics, METRICS).mean(axis=0)
            for name, queries in (("plain", plain), ("rewritten", rewritten))
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("engine")
    parser.add_argument("work", type=Path)
    parser.add_argument("--collections", nargs="+", choices=NAMES, default=NAMES)
    parser.add_argument("--queries", type=int, default=200, metavar="N", help="of each collection, at most")
    parser.add_argument("--type", default="most_fields", help="of the plain request's multi_match")
    parser.add_argument("--rebuild", action="store_true", help="build the graphs in WORK again")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    with ExitStack() as cleanup:
        benches = [Bench(name, arguments, cleanup) for name in arguments.collections]
        for analyzer in ANALYZERS:
            rows = gathered(benches, lambda bench, analyzer=analyzer: results(bench, analyzer, arguments))
            print_results(f"With the `{analyzer}` analyzer", rows)


if __name__ == "__main__":
    try:
        main()
    except tesa.TesaError as error:
        sys.exit(str(error))
