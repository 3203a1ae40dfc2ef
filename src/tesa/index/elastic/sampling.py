"""Sampling an index on a server, which then gives the counts and the doc vectors of the rarer terms.

One request is sent at a time, so a build never holds more than a few of the cluster's search threads.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from hashlib import sha256
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

import numpy as np

from tesa.analysis.language import Language
from tesa.checkpoints import Checkpoints
from tesa.corpus import Deletion, Document, Report, read
from tesa.es_mappings.corpus import Json
from tesa.index.analyzed import AnalyzedCorpus, analyze
from tesa.index.elastic.connection import Connection
from tesa.index.elastic.searching import by_ids, counting, hits, multi_search, scroll, total
from tesa.index.sampling import Batch, RareTerm, Rest
from tesa.progress import Progress
from tesa.storage import Array, Strings, named, section

_CONCURRENT_SEARCHES = 2
_SEARCHES_IN_REQUEST = 200
_TERMS_IN_STEP = 5_000  # a failure loses the answers for at most so many
_PAGE = 1_000  # documents
_LEAST_FOUND_SHARE = 0.5  # of the sample's terms; an analyzer drops a few, and a wrong field nearly all
_NAMES = ("hits.hits._index", "hits.hits._id")

Handle = str
"""`index/id`: an alias may cover indexes that use the same ids."""


class Searchable(NamedTuple):
    """How to search one kind of index, and to read its hits."""

    connection: Connection
    path: str
    fields: Sequence[str]
    """Those of `_source`."""
    query: Callable[[RareTerm], Json]
    documents: Callable[[Iterable[Json]], Iterator[Document | Deletion]]
    drawn_from: Json
    """A query for the documents that have text."""
    population: int
    """How many those are."""
    language: Language


class ServerSampler:
    """See `tesa.index.sampling.Sampler` for the methods."""

    def __init__(self, index: Searchable, size: int, progress: Progress) -> None:
        self._index, self.documents, self._progress = index, index.population, progress
        self._sample = sorted(handle for _, handle in nlargest(size, self._drawn(size)))

    def _drawn(self, size: int) -> Iterator[tuple[float, Handle]]:
        """The server gives each document a seeded random score, and sends a few more than `size`."""
        share = min((size + 5 * math.sqrt(size) + 20) / self.documents, 1)
        among = {"query": {"constant_score": {"filter": self._index.drawn_from}}}
        chance = {"random_score": {"seed": 0, "field": "_seq_no"}, "min_score": 1 - share}
        body = {"query": {"function_score": among | chance}, "sort": ["_doc"], "track_scores": True}
        pages = scroll(self._index.connection, self._index.path, body | {"size": _PAGE, "_source": False})
        for number, page in enumerate(pages):
            self._progress("Drawing a sample", min(number * _PAGE, size), size)
            yield from ((hit["_score"], _handle(hit)) for hit in hits(page))

    def sample(self) -> AnalyzedCorpus:
        return self._read(self._sample, lambda done: self._progress("Reading it", done, len(self._sample)))

    def fingerprint(self) -> str:
        index = self._index
        parts = [
            index.connection.address.label,
            index.language.code,
            *index.fields,
            str(self.documents),
            *self._sample,
        ]
        return sha256("\n".join(parts).encode()).hexdigest()

    def rest(self, rare: Sequence[RareTerm], batch_size: int, checkpoints: Checkpoints) -> Rest:
        steps, counts = [], [np.zeros(0, np.int64)]
        for start in range(0, len(rare), _TERMS_IN_STEP):
            self._progress("Asking for rare terms", start, len(rare))
            steps.append(f"terms-{start}")
            found = checkpoints.step(steps[-1], partial(self._search, rare[start : start + _TERMS_IN_STEP]))
            counts.append(found["counts"].copy())
        handles = self._new_handles(steps, checkpoints)
        batches = iter(lambda: sorted(islice(handles, batch_size)), [])
        return Rest(map(self._batch, batches), np.concatenate(counts))

    def _search(self, terms: Sequence[RareTerm]) -> dict[str, Array]:
        """Each term's count, and the documents of all their doc vectors."""
        counts: list[int] = []
        handles: list[Handle] = []
        for start in range(0, len(terms), _SEARCHES_IN_REQUEST):
            bodies = [
                counting(self._index.query(term)) | {"size": term.wanted, "_source": False}
                for term in terms[start : start + _SEARCHES_IN_REQUEST]
            ]
            for answer in self._ask(bodies, "hits.total.value"):
                counts.append(total(answer))
                handles += map(_handle, hits(answer))
        known = [count > 0 for term, count in zip(terms, counts, strict=True) if term.in_sample]
        if sum(known) < _LEAST_FOUND_SHARE * len(known) - 10:
            raise self._index.connection.error(
                "a search does not find the words that its documents hold; "
                "--sample needs fields that are indexed as text, and not nested"
            )
        return {"counts": np.array(counts, np.int64), **named("handles", Strings.of(handles).arrays)}

    def _new_handles(self, steps: Sequence[str], checkpoints: Checkpoints) -> Iterator[Handle]:
        met = set(map(hash, self._sample))
        for number, step in enumerate(steps):
            self._progress("Reading their documents", number, len(steps))
            for handle in Strings(section(checkpoints.result(step), "handles")):
                if (hashed := hash(handle)) not in met:
                    met.add(hashed)
                    yield handle

    def _batch(self, handles: list[Handle]) -> Batch:
        return partial(self._read, handles, lambda done: None)

    def _read(self, handles: Sequence[Handle], report: Callable[[int], None]) -> AnalyzedCorpus:
        def fetched() -> Iterator[Json]:
            for start in range(0, len(handles), _PAGE):
                report(start)
                wanted = (handle.split("/", 1) for handle in handles[start : start + _PAGE])
                body = {"query": by_ids(wanted), "size": _PAGE}
                [answer] = self._ask([body | {"_source": self._index.fields}], "hits.hits._source")
                yield from sorted(hits(answer), key=_handle)

        counts = Report()
        return analyze(read(self._index.documents(fetched()), counts), counts, self._index.language)

    def _ask(self, bodies: Sequence[Json], part: str) -> Iterator[Json]:
        index = self._index
        return multi_search(index.connection, index.path, bodies, (*_NAMES, part), _CONCURRENT_SEARCHES)


def _handle(hit: Json) -> Handle:
    return f"{hit['_index']}/{hit['_id']}"
