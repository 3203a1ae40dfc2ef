"""What each heuristic of the expander earns: the same searches, in memory, with it switched off."""

import argparse
from collections.abc import Sequence
from unittest.mock import patch

from search_bench import Bench, expanded, gathered, plain
from search_tables import print_results

from tesa.catalog.memory import MemoryCatalog
from tesa.evaluation.search.judging import Judge
from tesa.expander import constants
from tesa.storage import Array

SWITCHED_OFF = {
    "rare concepts lead": {"IDF_POWER": 0},
    "doubt of rare concepts": {"DOUBT": 0},
    "topicality": {"TOPICAL_BURSTINESS": 1e-9, "TOPICAL_IDF": 1e-9},
    "halving siblings": {"SIBLING": 1},
    "the least weight": {"LEAST_WEIGHT": 1e-4, "LEAST_SCALED_WEIGHT": 0},
    "the check of WordNet's senses": {"ALIKE_COSINE": -1},
    "weighing typed words": {"TYPED_WEIGHTS": (1, 1)},
    "the discount of a paraphrase's words": {"PARAPHRASE_DISCOUNT": 0},
    "the bonus for all typed words": {"LEAST_BONUS": 0.01, "BONUS_SLOPE": 0},
}


def heuristics_section(benches: Sequence[Bench], arguments: argparse.Namespace) -> None:
    def results(bench: Bench) -> dict[str, Array]:
        judge = Judge(MemoryCatalog(bench.documents), bench.topics)
        rows = {"plain": plain(judge), "all heuristics": expanded(judge, bench.graph)}
        for name, values in SWITCHED_OFF.items():
            with patch.multiple(constants, **values):
                rows[f"without {name}"] = expanded(judge, bench.graph)
        return rows

    print_results("Each heuristic switched off", gathered(benches, results))
