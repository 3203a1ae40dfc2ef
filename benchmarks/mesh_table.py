"""Turn two tables of MeSH into descriptor XML, so that a benchmark can use all of MeSH.

    python benchmarks/mesh_table.py FOLDER OUTPUT

FOLDER holds `*headings_entry_terms.tsv` (no header: id, heading, terms joined by `|`) and
`*tree_numbers.tsv` (columns `mesh_id` and `mesh_tree_number`). The tables do not say which concept a term
belongs to, so each descriptor gets one concept with all its terms.
"""

import argparse
import csv
from collections import defaultdict
from pathlib import Path

from lxml import etree
from lxml.builder import E


def rows(folder: Path, pattern: str) -> list[list[str]]:
    path = max(folder.glob(pattern), default=None)
    if path is None:
        raise SystemExit(f"{folder}: no file is named {pattern}")
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t"))


def descriptor(id: str, heading: str, terms: list[str], tree_numbers: list[str]) -> etree._Element:
    concept = E.Concept(
        E.ConceptName(E.String(heading)),
        E.TermList(*(E.Term(E.String(term)) for term in [heading, *terms] if term)),
        PreferredConceptYN="Y",
    )
    return E.DescriptorRecord(
        E.DescriptorUI(id),
        E.DescriptorName(E.String(heading)),
        E.TreeNumberList(*map(E.TreeNumber, tree_numbers)),
        E.ConceptList(concept),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Turn two tables of MeSH into descriptor XML.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()

    header, *numbers = rows(arguments.folder, "*tree_numbers.tsv")
    tree = defaultdict(list)
    for row in numbers:
        tree[row[header.index("mesh_id")]].append(row[header.index("mesh_tree_number")])
    records = [
        descriptor(id, heading, terms.split("|"), tree[id])
        for id, heading, terms, *_ in rows(arguments.folder, "*headings_entry_terms.tsv")
    ]
    root = E.DescriptorRecordSet(*records, LanguageCode="eng")
    etree.ElementTree(root).write(arguments.output, encoding="utf-8", xml_declaration=True, pretty_print=True)
    print(f"{len(records):,} descriptors written to {arguments.output}")


if __name__ == "__main__":
    main()
