"""Whether everyday queries find their formally titled record, where every word is required.

    python benchmarks/everyday.py GRAPH... --engine http://localhost:9200

The catalogue is the 200 model-written titles of everyday_pairs.tsv. Each graph is adapted to them.
"""

import argparse
import csv
from pathlib import Path

from search_tables import print_table

import tesa
from tesa.catalog.temporary import temporary_catalog
from tesa.query.fields import DEFAULT_FIELDS

PAIRS = Path(__file__).with_name("everyday_pairs.tsv")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("graphs", nargs="+", type=Path)
    parser.add_argument("--engine", required=True)
    arguments = parser.parse_args()
    pairs = list(csv.DictReader(PAIRS.read_text(encoding="utf-8").splitlines()[1:], delimiter="\t"))
    records = [tesa.Document(str(n), pair["title"]) for n, pair in enumerate(pairs)]
    plain = [
        {"multi_match": {"query": p["query"], "fields": DEFAULT_FIELDS, "operator": "and"}} for p in pairs
    ]
    searches = {"plain": plain}
    for path in arguments.graphs:
        searches[path.stem] = list(map(tesa.Expander(tesa.load(path).adapt(records)).rewrite, plain))
    rows = []
    with temporary_catalog(arguments.engine, records) as server:
        for name, queries in searches.items():
            found = [{hit.id for hit in hits} for hits in server.search_dsl(queries, len(records))]
            right = sum(str(n) in ids for n, ids in enumerate(found))
            rows.append(
                [name, f"{right / len(pairs):.0%}", f"{(sum(map(len, found)) - right) / len(pairs):.2f}"]
            )
    print_table(f"{len(pairs)} everyday queries", ["Search", "Find their record", "Wrong hits a query"], rows)


if __name__ == "__main__":
    main()
