"""What `rewrite` does to a plain request: to its ranking, to its best hit's score and to the engine's time.

    python benchmarks/rewriting.py DATA http://localhost:9200 WORK

DATA and WORK are those of search.py. Each collection is indexed with each analyzer, and the expander has
the index's mapping. The table goes to standard output as Markdown.
"""

import argparse
import sys
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from search_bench import Bench
from search_cost import milliseconds
from search_tables import NAMES

import tesa
from tesa.catalog.server import ServerCatalog
from tesa.catalog.temporary import temporary_catalog
from tesa.es_mappings.corpus import Json
from tesa.evaluation.search.judging import measured
from tesa.evaluation.search.metrics import NDCG
from tesa.query.fields import DEFAULT_FIELDS

HEADING = """\
| Collection | Analyzer | nDCG@10 | Rewritten | Best hit's least score ratio | At most doubled | Time ratio |
| --- | --- | --- | --- | --- | --- | --- |"""
TIMED = 30  # queries of each collection


def score_ratios(server: ServerCatalog, plain: list[Json], rewritten: list[Json]) -> list[float]:
    """The score of each plain query's best hit after the rewrite, over its score before."""
    best = [
        (hits[0], query) for hits, query in zip(server.search_dsl(plain, 1), rewritten, strict=True) if hits
    ]
    alone = [{"bool": {"must": query, "filter": {"ids": {"values": [hit.id]}}}} for hit, query in best]
    return [new.score / old.score for (old, _), [new] in zip(best, server.search_dsl(alone, 1), strict=True)]


def cells(bench: Bench, server: ServerCatalog, arguments: argparse.Namespace) -> list[str]:
    mapping = server.connection.request("GET", server.connection.address.path)
    expander = tesa.Expander(bench.graph, fields=DEFAULT_FIELDS, mapping=mapping)
    parameters = {"fields": DEFAULT_FIELDS, "type": arguments.type, "operator": arguments.operator}
    plain = [{"multi_match": {"query": topic.text} | parameters} for topic in bench.topics]
    both = plain, [expander.rewrite(query) for query in plain]
    quality = (measured(server.search_dsl(each, NDCG.depth), bench.topics, [NDCG]).mean() for each in both)
    ratios = np.array(score_ratios(server, *both))
    before, after = milliseconds(server, [[{"query": query} for query in each[:TIMED]] for each in both])[
        :, 0
    ]
    scores = f"{ratios.min():.2f}", f"{(ratios <= 2).mean():.0%}"
    return [*(f"{each:.3f}" for each in quality), *scores, f"{after / before:.1f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("engine")
    parser.add_argument("work", type=Path)
    parser.add_argument("--collections", nargs="+", default=list(NAMES), help="folders in DATA")
    parser.add_argument("--analyzers", nargs="+", default=["english", "standard"])
    parser.add_argument("--queries", type=int, default=200, metavar="N", help="of each collection, at most")
    parser.add_argument("--type", default="most_fields", help="of the plain request's multi_match")
    parser.add_argument("--operator", default="or", help="of the plain request's multi_match")
    parser.add_argument("--rebuild", action="store_true", help="build the graphs in WORK again")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    print(HEADING)
    for name in arguments.collections:
        with ExitStack() as cleanup:
            bench = Bench(name, arguments, cleanup)
            for analyzer in arguments.analyzers:
                with temporary_catalog(arguments.engine, bench.documents, analyzer=analyzer) as server:
                    row = [NAMES.get(name, name), analyzer, *cells(bench, server, arguments)]
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    try:
        main()
    except tesa.TesaError as error:
        sys.exit(str(error))
