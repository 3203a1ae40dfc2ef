"""Every table and plot of docs/relatedness-results.md: both papers' experiments, and `blend`'s."""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path

import relatedness_skipgram as skipgram

import tesa
from tesa.evaluation.pairs.evaluating import evaluate_pairs
from tesa.evaluation.pairs.reading import RatedPairs, read_pairs
from tesa.evaluation.pairs.report import PairsReport
from tesa.evaluation.pairs.tables import summary
from tesa.evaluation.pairs.writing import write_report
from tesa.relatedness.base import Measure
from tesa.relatedness.measures import measures

SETS = {
    "UMNSRS relatedness": ("umnsrs_relatedness.tsv", (0, 1600)),
    "UMNSRS similarity": ("umnsrs_similarity.tsv", (0, 1600)),
    "MayoSRS": ("mayosrs.tsv", (1, 10)),
    "MiniMayo physicians": ("minimayosrs_physicians.tsv", (1, 4)),
    "MiniMayo coders": ("minimayosrs_coders.tsv", (1, 4)),
    "MeSH36": ("hliaoutakis_mesh36.tsv", (0, 1)),
    "wordsim252": ("wordsim353_relatedness.tsv", (0, 10)),
    "MEN": ("men.tsv", (0, 50)),
}
CLINICAL = list(SETS)[:5]
SIZES = (10, 30, 100, 300, 1_000, 10_000, 40_000)


class Experiments:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self._arguments = arguments
        self._index = tesa.open_index(arguments.index)
        self._sets = {
            name: read_pairs(arguments.data / "pairs" / file)._replace(name=name, scale=scale)
            for name, (file, scale) in SETS.items()
        }
        self._clinical = [self._sets[name] for name in CLINICAL]

    def _named(self, *names: str, **options: object) -> dict[str, Measure]:
        return dict(zip(names, measures(names, self._index, **options), strict=True))

    def first_paper(self) -> PairsReport:
        return evaluate_pairs(self._clinical, self._named("tesa", "esa", "ds", "blend"))

    def size(self) -> PairsReport:
        return evaluate_pairs(self._clinical[:1], self._named("tesa", "esa"), sizes=SIZES)

    def second_paper(self) -> PairsReport:
        links = self._arguments.data / "wiki" / "wikispeedia" / "links.tsv"
        compared = self._named("ngd", "wlm", "wordnet", "combined", "blend", wikipedia=links)
        compared["ngd, filtered"] = tesa.measure("ngd", self._index, within="patients")
        sets = [
            self._sets["MiniMayo physicians"]._replace(name="Ped30"),
            self._sets["MayoSRS"]._replace(name="Pak101"),
            self._sets["MeSH36"],
            self._sets["wordsim252"],
            covered(self._sets["MEN"], compared["wlm"])._replace(name="MEN in Wikispeedia"),
        ]
        return evaluate_pairs(sets, compared)

    def thesauri(self) -> PairsReport:
        compared = {"blend, no WordNet": tesa.measure("blend", self._index, wordnet=False)}
        if mesh := self._arguments.mesh:
            compared["blend, MeSH"] = tesa.measure("blend", self._index, thesauri=mesh)
        return evaluate_pairs(self._clinical, compared)

    def encoder(self) -> PairsReport:
        compared = self._named("encoder", "blend")
        compared["blend, encoder"] = tesa.measure("blend", self._index, encoder=True)
        return evaluate_pairs([*self._clinical, self._sets["MeSH36"], self._sets["wordsim252"]], compared)

    def skipgram(self) -> PairsReport:
        """Unknown terms get the median, which is the kinder rule for a model that lacks many."""
        work = self._arguments.work
        if not (work / skipgram.FILE_NAME).exists():
            skipgram.train(self._index, work)
        compared = {"skip-gram": skipgram.SkipGram(work), **self._named("blend")}
        return evaluate_pairs(self._clinical, compared, unknown="median")


EXPERIMENTS: dict[str, Callable[[Experiments], PairsReport]] = {
    "first-paper": Experiments.first_paper,
    "second-paper": Experiments.second_paper,
    "thesauri": Experiments.thesauri,
    "encoder": Experiments.encoder,
    "size": Experiments.size,
    "skipgram": Experiments.skipgram,
}


def covered(rated: RatedPairs, measure: Measure) -> RatedPairs:
    kept = [n for n, pair in enumerate(rated.pairs) if measure.knows(pair).all()]
    return rated._replace(pairs=[rated.pairs[n] for n in kept], ratings=rated.ratings[kept])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with pairs/ and wiki/wikispeedia/links.tsv")
    parser.add_argument("index", help="an index made by `tesa index`")
    parser.add_argument("work", type=Path, help="gets a report for each experiment, and the skip-gram")
    parser.add_argument("--mesh", type=Path, help="MeSH as descriptor XML; see mesh_table.py")
    parser.add_argument("--only", nargs="+", choices=EXPERIMENTS, default=list(EXPERIMENTS))
    arguments = parser.parse_args()
    try:
        experiments = Experiments(arguments)
        for name in arguments.only:
            started = time.process_time()
            report = EXPERIMENTS[name](experiments)
            path = write_report(report, arguments.work / name)
            seconds = time.process_time() - started
            print(f"## {path}, {seconds:.0f} s of CPU\n\n{summary(report).markdown()}\n", flush=True)
    except (OSError, tesa.TesaError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
