"""What every measure offers, and what those built on doc vectors share."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Integral

import numpy as np
from scipy import sparse

from tesa.analysis.words import fold, is_word, other_case, tokens
from tesa.errors import OptionError
from tesa.index.protocol import DOC_VECTOR_SIZE, DocVectors, Index
from tesa.index.scoring import unit_rows
from tesa.storage import Array

Pair = tuple[str, str]

_BATCH_TEXTS = 256  # at the default size, 2.6 million scores in memory at once
_STRAY_RATIO = 20  # one abstract that writes `mri` must not hide the thousands that write `MRI`


class Measure(ABC):
    """How related two texts are, from 0 to 1. A text that the measure does not know scores 0."""

    def score(self, a: str, b: str) -> float:
        """The score of one pair. For many pairs, `scores` is much faster."""
        return float(self.scores([(a, b)])[0])

    @abstractmethod
    def scores(self, pairs: Iterable[Pair]) -> Array:
        """The score of each pair."""

    @abstractmethod
    def knows(self, texts: Iterable[str]) -> Array:
        """For each text, whether the measure has anything to go on."""


class DocVectorMeasure(Measure):
    """The cosine of two vectors, each made from the `size` documents that match a text best."""

    def __init__(self, index: Index, *, size: int = DOC_VECTOR_SIZE) -> None:
        if isinstance(size, bool) or not isinstance(size, Integral) or size < 1:
            raise OptionError("size", f"must be a whole number of 1 or more, not {size!r}")
        self._index: Index = index
        self._size: int = int(size)

    @abstractmethod
    def _project(self, found: DocVectors) -> sparse.csr_array:
        """The vectors to compare, one row for each doc vector."""

    def scores(self, pairs: Iterable[Pair]) -> Array:
        cosines = [np.zeros(0)]
        for texts, rows in _batches(pairs):
            vectors = self._unit_vectors(texts)
            cosines.append(vectors[rows[:, 0]].multiply(vectors[rows[:, 1]]).sum(axis=1))
        return np.concatenate(cosines).clip(0, 1)

    def knows(self, texts: Iterable[str]) -> Array:
        return self.scores((text, text) for text in texts) > 0

    def _unit_vectors(self, texts: Sequence[str]) -> sparse.csr_array:
        found = self._index.doc_vectors(_queries(texts, self._index), self._size)
        return unit_rows(self._project(found))


def _batches(pairs: Iterable[Pair]) -> Iterator[tuple[list[str], Array]]:
    """Runs of pairs, each as its distinct texts and the two positions of every pair among them."""
    texts: dict[str, int] = {}
    rows: list[list[int]] = []
    for a, b in pairs:
        rows.append([texts.setdefault(text, len(texts)) for text in (a, b)])
        if max(len(texts) + 1, len(rows)) >= _BATCH_TEXTS:
            yield list(texts), np.array(rows)
            texts, rows = {}, []
    if rows:
        yield list(texts), np.array(rows)


def _queries(texts: Sequence[str], index: Index) -> list[Counter[str]]:
    """The counts of each text's words, each in the case that the abstracts use."""
    readings = [_readings(text) for text in texts]
    keys = sorted({key for text in readings for word in text for key in word})
    hits = dict(zip(keys, index.hit_counts([[key] for key in keys], "abstract").tolist(), strict=True))
    return [Counter(_choose(word, hits) for word in text) for text in readings]


def _choose(keys: Sequence[str], hits: Mapping[str, int]) -> str:
    """The key as typed, unless it has no hits or is a stray spelling of an acronym."""
    typed, commonest = keys[0], max(keys, key=hits.__getitem__)
    stray = commonest.isupper() and hits[commonest] >= _STRAY_RATIO * hits[typed]
    return commonest if stray or not hits[typed] else typed


def _readings(text: str) -> list[list[str]]:
    """For each word, its key as typed and then in the other case.

    The spelling is put in capitals as well as the key, which has lost the s of `Aids` and `sars`.
    """
    return [
        [token.key, fold(text[token.start : token.end].upper()), other_case(token.key)]
        for token in tokens(text)
        if is_word(token.key)
    ]
