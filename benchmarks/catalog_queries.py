"""Lay queries against a catalogue: what expansion finds that plain search misses.

    python benchmarks/catalog_queries.py GRAPH CATALOG [QUERY...]

Prints, for each query, the number of records that have all its concepts, plain and expanded, then the
strongest additions, and the records in the expanded top ten that the plain top ten lacks. The queries are
model-written, and nobody has judged the records: this is for reading, not a score.
"""

import argparse

import tesa
from tesa.catalog.memory import MemoryCatalog
from tesa.corpus import Report, read
from tesa.expander.expansion import tree_of
from tesa.query.tree import Match

FIELDS = ("title^2", "abstract", "keywords")
QUERIES = [
    "heart attack", "high blood pressure", "flu shots", "kidney failure", "stroke", "baby deaths",
    "teen smoking", "overweight kids", "painkillers", "chickenpox", "whooping cough", "tooth decay",
    "old age homes", "drinking", "sugar diabetes", "birth control", "lockjaw", "german measles",
    "car crashes", "doctors",
]  # fmt: skip


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("graph")
    parser.add_argument("catalog")
    parser.add_argument("queries", nargs="*", default=QUERIES)
    arguments = parser.parse_args()
    records = [record for record in read([arguments.catalog], Report()) if isinstance(record, tesa.Document)]
    catalog, expander = MemoryCatalog(records), tesa.Expander(tesa.load(arguments.graph))
    for query in arguments.queries:
        expansion = expander.expand(query)
        strict = Match(query, "all"), tree_of(expander.expand(query, operator="and"))
        before, after = (int((catalog.scores(tree, FIELDS) > 0).sum()) for tree in strict)
        print(f"\n{query}: {before} records plain, {after} expanded")
        print("  adds:", ", ".join(f"{term.term} {term.weight:.2f}" for term in expansion.terms[:8]))
        plain, wide = (
            catalog.best(catalog.scores(t, FIELDS), 10) for t in (Match(query), tree_of(expansion))
        )
        for rank, number in [(rank, n) for rank, n in enumerate(wide, 1) if n not in plain][:3]:
            print(f"  new at {rank}: {records[number].title[:100]}")


if __name__ == "__main__":
    main()
