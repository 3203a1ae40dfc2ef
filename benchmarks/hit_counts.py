"""How far expansion widens the result set of a catalogue, for each value of `match`.

    python benchmarks/hit_counts.py CATALOG http://localhost:9200 GRAPH...

The catalogue goes into a temporary index. The queries, in portal_queries.txt, are model-written.
"""

import argparse
from pathlib import Path

import numpy as np
from search_tables import print_table

import tesa
from tesa.catalog.temporary import temporary_catalog
from tesa.corpus import Report, read
from tesa.evaluation.search.collection import Topic
from tesa.evaluation.search.judging import Judge
from tesa.expander.options import MATCHES
from tesa.storage import Array

FIELDS = ("title^2", "abstract", "keywords")
QUERIES = Path(__file__).with_name("portal_queries.txt").read_text().splitlines()
PAGE = 10


def is_modest(plain: Array, expanded: Array) -> Array:
    return expanded - plain <= np.maximum(100, plain / 2)


def cells(plain: Array, found: Array) -> list[str]:
    counts = np.median(found), is_modest(plain, found).sum(), (found < PAGE).sum(), (found == 0).sum()
    return [f"{count:.0f}" for count in counts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("catalog")
    parser.add_argument("engine")
    parser.add_argument("graphs", nargs="+", type=Path)
    arguments = parser.parse_args()
    records = [record for record in read([arguments.catalog], Report()) if isinstance(record, tesa.Document)]
    rows, widest = [], []
    with temporary_catalog(arguments.engine, records) as catalog:
        judge = Judge(catalog, [Topic(query, query, {}) for query in QUERIES], FIELDS)
        for path in arguments.graphs:
            for match in MATCHES:
                plain, found = judge.hits(tesa.Expander(tesa.load(path), match=match))
                rows.append([path.stem, match, *cells(plain, found)])
                wide = np.flatnonzero(~is_modest(plain, found)) if match == "bounded" else ()
                widest += [[path.stem, QUERIES[n], str(plain[n]), str(found[n])] for n in wide]
    header = [
        "Graph",
        "`match`",
        "Median hits",
        "Grew by at most 100, or by half",
        "Under 10 hits",
        "No hits",
    ]
    print_table(f"{len(QUERIES)} queries", header, [["", "plain", *cells(plain, plain)], *rows])
    print_table("Those that grew more, with `bounded`", ["Graph", "Query", "Plain", "Expanded"], widest)


if __name__ == "__main__":
    main()
