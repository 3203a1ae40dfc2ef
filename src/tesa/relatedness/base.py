"""What every measure offers, and what those built on doc vectors share."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from copy import copy

import numpy as np
from scipy import sparse

from tesa.errors import OptionError, whole_number
from tesa.index.protocol import DOC_VECTOR_SIZE, DocVectors, Field, Index
from tesa.index.scoring import unit_rows
from tesa.relatedness.query_terms import word_queries
from tesa.storage import Array

Pair = tuple[str, str]

BATCH_TEXTS = 256  # at the default size, 2.6 million scores in memory at once
CACHED_BYTES = 64 << 20  # of words and their frequencies, past which a measure starts afresh
_ENTRY_BYTES = 80  # a dict's slot and a number


class Measure(ABC):
    """How related two texts are, from 0 to 1. A text that the measure does not know scores 0."""

    name = "measure"
    """What an edge's `sources` call it."""

    def score(self, a: str, b: str) -> float:
        """The score of one pair. For many pairs, `scores` is much faster."""
        return float(self.scores([(a, b)])[0])

    @abstractmethod
    def scores(self, pairs: Iterable[Pair]) -> Array:
        """The score of each pair."""

    @abstractmethod
    def knows(self, texts: Iterable[str]) -> Array:
        """For each text, whether the measure has any evidence about it."""

    def parts(self, pairs: Iterable[Pair]) -> dict[str, Array]:
        """For a measure that is made of others, the scores that each of them gives."""
        return {}


class DocVectorMeasure(Measure):
    """The cosine of two vectors, each made from the `size` documents that match a text best."""

    def __init__(self, index: Index, *, size: int = DOC_VECTOR_SIZE) -> None:
        self._index = required_index(index, self.name)
        self._size = whole_number("size", size)
        self._frequency_cache: dict[str, int] = {}
        self._cached_bytes = 0

    @abstractmethod
    def _project(self, found: DocVectors) -> sparse.csr_array:
        """The vectors that this measure compares, one row for each doc vector."""

    def scores(self, pairs: Iterable[Pair]) -> Array:
        found = [row_products(self._unit_vectors(texts), rows) for texts, rows in batches(pairs)]
        return np.concatenate([np.zeros(0), *found]).clip(0, 1)

    def knows(self, texts: Iterable[str]) -> Array:
        return non_zeros(self, texts) > 0

    def _unit_vectors(self, texts: Sequence[str]) -> sparse.csr_array:
        found = self._index.doc_vectors(word_queries(texts, self._index), self._size)
        return unit_rows(self._project(found))

    def _frequencies(self, words: Sequence[str], field: Field) -> Array:
        """In how many documents each word is. A measure uses one field, so the word is the key."""
        known = self._frequency_cache
        if new := [word for word in words if word not in known]:
            hits = self._index.hit_counts([[word] for word in new], field)
            known.update(zip(new, hits.tolist(), strict=True))
            self._cached_bytes += sum(map(sys.getsizeof, new)) + _ENTRY_BYTES * len(new)
            if self._cached_bytes > CACHED_BYTES:
                self._frequency_cache, self._cached_bytes = {}, 0
        return np.array([known[word] for word in words])


def non_zeros(measure: DocVectorMeasure, texts: Iterable[str]) -> Array:
    """How many components each text's vector has."""
    counts = [
        (measure._unit_vectors(distinct) != 0).sum(axis=1)[rows[:, 0]]
        for distinct, rows in batches((text, text) for text in texts)
    ]
    return np.concatenate([np.zeros(0, np.int64), *counts])


def resized(measure: DocVectorMeasure, size: int) -> DocVectorMeasure:
    """The same measure with another `size`: the number of documents in a doc vector."""
    other = copy(measure)
    other._size = whole_number("size", size)
    return other


def row_products(vectors: sparse.csr_array, rows: Array) -> Array:
    """The dot product of each pair of rows."""
    products: Array = vectors[rows[:, 0]].multiply(vectors[rows[:, 1]]).sum(axis=1)
    return products


def batches(pairs: Iterable[Pair], limit: int = BATCH_TEXTS) -> Iterator[tuple[list[str], Array]]:
    """The pairs in batches. A batch is its distinct texts and, for each pair, its two positions in them."""
    texts: dict[str, int] = {}
    rows: list[list[int]] = []
    for a, b in pairs:
        rows.append([texts.setdefault(text, len(texts)) for text in (a, b)])
        if max(len(texts) + 1, len(rows)) >= limit:
            yield list(texts), np.array(rows)
            texts, rows = {}, []
    if rows:
        yield list(texts), np.array(rows)


def required_index(index: Index | None, name: str) -> Index:
    if index is None:
        raise OptionError("index", f"{name} needs one; make it with `tesa index FILE... --to TARGET`")
    return index
