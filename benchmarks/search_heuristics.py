"""What each heuristic of the expander earns: the same searches, in memory, with it switched off."""

import argparse
from collections.abc import Sequence
from unittest.mock import patch

from search_bench import Bench, expanded, gathered, plain
from search_tables import print_results

from tesa.catalog.memory import MemoryCatalog
from tesa.evaluation.search.judging import Judge
from tesa.storage import Array

SWITCHED_OFF = {
    "rare concepts lead": ("related", {"IDF_POWER": 0}),
    "topicality": ("related", {"TOPICAL_BURSTINESS": 1e-9, "TOPICAL_IDF": 1e-9}),
    "lowering siblings": ("related", {"SIBLING": 1}),
    "the least weight": ("related", {"LEAST_WEIGHT": 1e-4}),
    "the check of WordNet's senses": ("synonyms", {"ALIKE_COSINE": -1}),
    "weighing by expected precision": ("choosing", {"FULL_PRECISION": (1e-9, 1e-9)}),
    "emphasis on typed words": ("choosing", {"MOST_EMPHASIS": 0}),
    "raising a term that names several words": ("choosing", {"NAMED_WORDS": 1}),
}


def heuristics_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    def results(bench: Bench) -> dict[str, Array]:
        judge = Judge(MemoryCatalog(bench.documents), bench.topics)
        rows = {"plain": plain(judge), "all heuristics": expanded(judge, bench.graph)}
        for name, (stage, values) in SWITCHED_OFF.items():
            with patch.multiple(f"tesa.expander.{stage}.constants", **values):
                rows[f"without {name}"] = expanded(judge, bench.graph)
        return rows

    print_results("Each heuristic switched off", gathered(benches, results))
