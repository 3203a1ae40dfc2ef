"""Scoring a built graph's edges with further measures."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from tesa.errors import OptionError
from tesa.frozen.edge_weights import merge
from tesa.frozen.edits import EDGE_COLUMNS
from tesa.frozen.freeze import fixed
from tesa.frozen.frozen import SCALE, Frozen
from tesa.index.analyzed import AnalyzedCorpus
from tesa.index.embedded import EmbeddedIndex
from tesa.progress import Progress
from tesa.relatedness.base import Measure
from tesa.relatedness.combined import Combined
from tesa.relatedness.ngd import Ngd
from tesa.relatedness.wlm import Wlm
from tesa.relatedness.wordnet import WordNet
from tesa.storage import Array, StrPath

_CHOICES = ("ngd", "wlm", "combined")
_STEP = 200_000  # edges between two reports of progress


class Weigher:
    """Scores edges by `weigh_by`. It checks the request before the build, so that a mistake costs no time."""

    def __init__(self, names: str | Iterable[str], wikipedia: StrPath | None) -> None:
        self._names = {names} if isinstance(names, str) else set(names)
        for name in sorted(self._names.difference(_CHOICES)):
            raise OptionError("weigh_by", f"must be among {', '.join(_CHOICES)}, not {name!r}")
        if wikipedia is not None and "combined" not in self._names:
            self._names.add("wlm")
        self._measures: list[Measure] = []
        if wikipedia is not None or "wlm" in self._names:
            self._measures.append(Wlm(None, wikipedia=wikipedia))

    def count_in(self, corpus: AnalyzedCorpus, *, wordnet: bool) -> None:
        if wordnet and "combined" in self._names:
            self._measures.append(WordNet(None))
        if self._names & {"ngd", "combined"}:
            self._measures.append(Ngd(EmbeddedIndex.of(corpus)))

    def weigh(self, frozen: Frozen, progress: Progress) -> Frozen:
        if not self._names:
            return frozen
        measures = [*self._measures, Combined(self._measures)]
        return with_scores(frozen, [each for each in measures if each.name in self._names], progress)


def with_scores(frozen: Frozen, measures: Sequence[Measure], progress: Progress) -> Frozen:
    """The same edges, with a score from each measure and their weights merged again."""
    labels = np.array(list(frozen.labels), object)
    origins, columns = frozen.origins(), {}
    for measure in measures:
        columns[measure.name] = np.zeros(len(origins), np.uint16)
        for start in range(0, len(origins), _STEP):
            progress(f"Weighing edges by {measure.name}", start, len(origins))
            step = slice(start, start + _STEP)
            pairs = zip(labels[origins[step]], labels[frozen.targets[step]], strict=True)
            columns[measure.name][step] = fixed(measure.scores(pairs))
    return with_columns(frozen, columns)


def with_columns(frozen: Frozen, columns: Mapping[str, Array]) -> Frozen:
    columns = {**dict(zip(frozen.sources, frozen.scores.T, strict=True)), **columns}
    sources = sorted(columns)
    scores = np.column_stack([columns[source] for source in sources])
    weights = fixed(merge(sources, scores / SCALE))
    order = np.lexsort((frozen.targets, SCALE - weights, frozen.origins()))
    arrays = {**frozen.arrays, "edge_scores": scores, "edge_weights": weights}
    arrays |= {name: arrays[name][order] for name in EDGE_COLUMNS}
    return Frozen({**frozen.meta, "sources": sources}, arrays)
