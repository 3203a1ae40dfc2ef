"""A corpus that is too large to hold: a sample of it, and then the other documents, a batch at a time."""

from array import array
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from hashlib import blake2b
from itertools import chain, compress, islice
from typing import NamedTuple, Protocol

import numpy as np

from tesa.analysis.language import Language
from tesa.checkpoints import Checkpoints
from tesa.corpus import Deletion, Document, Report
from tesa.errors import TesaError
from tesa.index.analyzed import AnalyzedCorpus, analyze
from tesa.progress import Progress
from tesa.storage import Array

Batch = Callable[[], AnalyzedCorpus]
"""Reads its documents when it is called, so a resumed build can pass over it."""

Records = Callable[[Report], Iterator[Document | Deletion]]
"""Starts a pass over files and documents."""


class RareTerm(NamedTuple):
    """A term that the sample knows too little about."""

    key: str
    text: str
    in_sample: int
    """The sample's documents that have it."""
    wanted: int
    """How many documents its doc vector should have. With 0, only its count is wanted."""


class Rest(NamedTuple):
    batches: Iterator[Batch]
    """Documents that are not in the sample."""
    hits: Array | None = None
    """An engine's count for each rare term. None if the batches hold every document."""


class Sampler(Protocol):
    documents: int
    """In the whole corpus."""

    def sample(self) -> AnalyzedCorpus:
        """The same documents each time."""

    def fingerprint(self) -> str:
        """A text that changes when the corpus or the sample does."""

    def rest(self, rare: Sequence[RareTerm], batch_size: int, checkpoints: Checkpoints) -> Rest:
        """At least the best documents for each of the terms."""


class FileSampler:
    """Reads the files once to learn which records stand, once for the sample and once for the rest."""

    def __init__(self, records: Records, size: int, report: Report, language: Language) -> None:
        self._records, self._language = records, language
        self._content = blake2b(f"{size} {language.code}".encode())
        hashes, deletions = array("q"), bytearray()
        # An origin starts with a hash of its file's path. A number replaces it, so that the path has no say.
        origins: dict[str, int] = {}
        for record in records(report):
            file, _, part = record.origin.partition("/")
            hashes.append(_hashed(f"{origins.setdefault(file, len(origins))}/{part}:{record.id}"))
            deletions.append(isinstance(record, Deletion))
            self._content.update(ascii(record).encode())
        keys = np.asarray(hashes)
        standing = _standing(keys, np.frombuffer(deletions, bool), report)
        self.documents = report.documents = len(standing)
        self._sample, self._rest = np.zeros((2, len(keys)), bool)
        self._sample[standing[:size]] = self._rest[standing[size:]] = True

    def sample(self) -> AnalyzedCorpus:
        return analyze(self._marked(self._sample), Report(), self._language)

    def fingerprint(self) -> str:
        return self._content.hexdigest()

    def rest(self, rare: Sequence[RareTerm], batch_size: int, checkpoints: Checkpoints) -> Rest:
        return Rest(self._batches(batch_size))

    def _batches(self, size: int) -> Iterator[Batch]:
        records = self._marked(self._rest)
        for first in records:
            batch = chain([first], islice(records, size - 1))
            yield partial(analyze, batch, Report(), self._language)
            deque(batch, 0)

    def _marked(self, marks: Array) -> Iterator[Document | Deletion]:
        left = iter(marks)
        records = self._records(Report())
        yield from compress(islice(records, len(marks)), left)
        if next(left, None) is not None or next(records, None) is not None:
            raise TesaError("the files changed while they were being read; run the build again")


def _hashed(key: str) -> int:
    return int.from_bytes(blake2b(ascii(key).encode(), digest_size=8).digest(), signed=True)


def _standing(keys: Array, deletions: Array, report: Report) -> Array:
    """The records that no later one revises or deletes, in the order of their hashed keys."""
    order = keys.argsort(kind="stable")
    is_deletion, is_repeated = deletions[order], keys[order[1:]] == keys[order[:-1]]
    undoes = is_repeated & ~is_deletion[:-1]
    report.deleted, report.revised = (int((undoes & kind[1:]).sum()) for kind in (is_deletion, ~is_deletion))
    standing: Array = order[~is_deletion & ~np.append(is_repeated, False)]
    return standing


class EmbeddedSampler:
    """Takes the sample, and then the batches, from an embedded index that is already in memory."""

    def __init__(self, corpus: AnalyzedCorpus, fingerprint: str, size: int, progress: Progress) -> None:
        self._corpus, self._fingerprint, self._progress = corpus, f"{fingerprint} {size}", progress
        self.documents = len(corpus)
        order = np.random.default_rng(0).permutation(self.documents)
        self._sample, self._rest = np.sort(order[:size]), np.sort(order[size:])

    def sample(self) -> AnalyzedCorpus:
        return self._corpus.take(self._sample)

    def fingerprint(self) -> str:
        return self._fingerprint

    def rest(self, rare: Sequence[RareTerm], batch_size: int, checkpoints: Checkpoints) -> Rest:
        return Rest(self._batches(batch_size))

    def _batches(self, size: int) -> Iterator[Batch]:
        for start in range(0, len(self._rest), size):
            self._progress("Reading the index", start, len(self._rest))
            yield partial(self._corpus.take, self._rest[start : start + size])
