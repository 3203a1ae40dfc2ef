"""The built-in vocabulary's health part against MeSH, with each disagreement.

    python benchmarks/vocabulary_mesh.py DATA/thesauri/mesh

The folder is as for `mesh_table.py`. Two names of a line agree if MeSH has them under one heading. A narrower
name agrees if its heading is the line's own, or lies below it in a tree. A disagreement is a line to read,
and need not be an error: MeSH keeps a drug apart from its effect, and a vaccine from vaccination.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from mesh_table import rows

from tesa.analysis.languages import ENGLISH
from tesa.thesauri.vocabulary.reading import Concept, read_vocabulary


class Mesh:
    def __init__(self, folder: Path) -> None:
        self.headings, self._ids, self._places = {}, defaultdict(set), defaultdict(list)
        for id, heading, terms, *_ in rows(folder, "*headings_entry_terms.tsv"):
            self.headings[id] = heading
            for term in filter(None, [heading, *terms.split("|")]):
                self._ids[ENGLISH.term_key(" ".join(reversed(term.split(", "))))].add(id)
        header, *numbers = rows(folder, "*tree_numbers.tsv")
        for row in numbers:
            self._places[row[header.index("mesh_id")]].append(row[header.index("mesh_tree_number")])

    def known(self, concept: Concept, names: list[str]) -> dict[str, set[str]]:
        """The headings of each name that MeSH has. Ambiguous names are left out."""
        ids = {name: self._ids.get(ENGLISH.term_key(name)) for name in names if name not in concept.ambiguous}
        return {name: found for name, found in ids.items() if found}

    def is_below(self, ids: set[str], others: set[str]) -> bool:
        above = tuple(f"{place}." for id in others for place in self._places[id])
        return any(place.startswith(above) for id in ids for place in self._places[id])

    def verdict(self, ids: set[str], own: set[str]) -> str:
        if ids & own:
            return "same heading"
        return (
            "narrower" if self.is_below(ids, own) else "broader" if self.is_below(own, ids) else "elsewhere"
        )


def checked(concept: Concept, mesh: Mesh) -> Iterator[tuple[str, str, str]]:
    """For each name that MeSH has, beside the line's first: its part, MeSH's verdict and a description."""
    same = mesh.known(concept, concept.formal + concept.everyday + concept.typed)
    if not same:
        return
    own = same.pop(first := next(iter(same)))
    for part, names in (("synonym", same), ("narrower", mesh.known(concept, concept.narrower))):
        for name, ids in names.items():
            pair = f"{name} [{mesh.headings[min(ids)]}], of {first} [{mesh.headings[min(own)]}]"
            yield part, mesh.verdict(ids, own), pair


def main() -> None:
    parser = argparse.ArgumentParser(description="Check the vocabulary's health part against MeSH.")
    parser.add_argument("folder", type=Path)
    mesh = Mesh(parser.parse_args().folder)
    concepts = [concept for concept in read_vocabulary() if concept.topic.startswith("health/")]
    counts = {"synonym": Counter(), "narrower": Counter()}
    for concept in concepts:
        for part, verdict, pair in checked(concept, mesh):
            counts[part][verdict] += 1
            if verdict not in ("same heading", part):
                print(f"{concept.topic}.txt:{concept.line}: {part} here, {verdict} in MeSH: {pair}")
    print(f"\n{len(concepts):,} concepts of health.")
    for part, verdicts in counts.items():
        shares = ", ".join(f"{verdict} {n / verdicts.total():.0%}" for verdict, n in verdicts.most_common())
        print(f"{verdicts.total():,} {part} names that MeSH has: {shares}.")


if __name__ == "__main__":
    main()
