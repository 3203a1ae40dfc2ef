"""How an expansion's time grows with the query's length, for several shapes of query.

    python benchmarks/query_length.py GRAPH

The times are CPU times, each the least of three runs with a new expander, so that no cache helps.
"""

import argparse
import random
import string
import time
from collections.abc import Callable, Iterator
from itertools import count, cycle

from search_tables import print_table

import tesa
from tesa.graph.graph import frozen_of

SHORT, LONG = 800, 8000
RUNS = 3


def shapes(graph: tesa.Graph) -> dict[str, Callable[[], Iterator[str]]]:
    """Each gives the pieces of a query without end."""
    frozen = frozen_of(graph)
    terms = frozen.labels.take((-frozen.frequency).argsort(kind="stable")[:5000])

    def drawn(form: str) -> Callable[[], Iterator[str]]:
        return lambda: (form.format(random.Random(n).choice(terms)) for n in count())

    return {
        "common terms": drawn("{} "),
        "a list": drawn("{}, "),
        "alternatives": drawn("{} OR "),
        "required terms": drawn("+{} "),
        "exclusions": drawn("asthma -{} "),
        "quotations": drawn('"{}" cancer '),
        "no spaces": drawn("{}-"),
        "one term with synonyms": lambda: cycle(["high blood pressure "]),
        "one ambiguous word": lambda: cycle(["cold "]),
        "unknown words": lambda: (
            "".join(random.Random(n).sample(string.ascii_lowercase, 7)) + " " for n in count()
        ),
    }


def query_of(pieces: Iterator[str], length: int) -> str:
    query = ""
    while len(query) < length:
        query += next(pieces)
    return query[:length]


def seconds(graph: tesa.Graph, query: str) -> float:
    expander = tesa.Expander(graph)
    expander.expand("a first querry")
    started = time.process_time()
    expander.expand(query).to_dict()
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("graph")
    graph, rows = tesa.load(parser.parse_args().graph), []
    for name, pieces in shapes(graph).items():
        short, long = (min(seconds(graph, query_of(pieces(), n)) for _ in range(RUNS)) for n in (SHORT, LONG))
        rows.append([name, f"{1000 * short:.0f} ms", f"{1000 * long:.0f} ms", f"{long / short:.1f}"])
    print_table("One expansion", ["Shape", f"{SHORT} characters", f"{LONG:,} characters", "Ratio"], rows)


if __name__ == "__main__":
    main()
