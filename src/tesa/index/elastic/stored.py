"""A corpus that `tesa index` put on a server."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from tesa.analysis.language import Language
from tesa.analysis.languages import stored_language
from tesa.corpus import Document, Report
from tesa.es_mappings.corpus import Json, about
from tesa.index.analyzed import AnalyzedCorpus, analyze
from tesa.index.elastic import documents as stored
from tesa.index.elastic.connection import Connection, EngineError
from tesa.index.elastic.counting import HitCounter
from tesa.index.elastic.generation import Generation, current, mappings
from tesa.index.elastic.ranking import doc_vectors
from tesa.index.elastic.sampling import Searchable
from tesa.index.elastic.searching import hits, search, search_all
from tesa.index.protocol import DOC_VECTOR_SIZE, DocVectors, Field, Scoring, TermVectors
from tesa.progress import Progress, silent
from tesa.storage import Array

T = TypeVar("T")

_PAGE = 2_000  # some 3 MB of abstracts
_IN_ORDER = {"sort": [{"number": "asc"}], "track_total_hits": False}


class _View(NamedTuple):
    generation: Generation
    counter: HitCounter
    recent: threading.local
    """Its `texts` are those that came with the thread's last doc vectors."""


class ElasticIndex:
    """See `tesa.index.protocol.Index` for the methods. It follows the alias to each new generation."""

    def __init__(self, connection: Connection, generation: Generation) -> None:
        self._connection = connection
        self._view = self._view_of(generation)

    def _view_of(self, generation: Generation) -> _View:
        counter = HitCounter(self._connection, generation.index, stored_language(vars(generation)))
        return _View(generation, counter, threading.local())

    def _ask(self, question: Callable[[_View], T]) -> T:
        connection = self._connection
        try:
            return question(self._view)
        except EngineError as error:
            if error.kind != "index_not_found_exception":
                raise
            generation = current(connection, mappings(connection))
            if generation is None:
                raise connection.error("the index was replaced by one that tesa did not write") from error
        self._view = self._view_of(generation)
        return question(self._view)

    def __len__(self) -> int:
        return self._view.generation.documents

    def language(self) -> Language:
        return stored_language(vars(self._view.generation))

    def doc_vectors(
        self,
        queries: Sequence[Mapping[str, float]],
        size: int = DOC_VECTOR_SIZE,
        scoring: Scoring = "classic",
    ) -> DocVectors:
        def rank(view: _View) -> DocVectors:
            found, view.recent.texts = doc_vectors(
                self._connection, view.generation, view.counter, queries, size, scoring
            )
            return found

        return self._ask(rank)

    def title_vectors(self, documents: Array) -> TermVectors:
        return self._term_vectors(documents, stored.TITLE_FIELDS, stored.title_texts)

    def abstract_vectors(self, documents: Array) -> TermVectors:
        return self._term_vectors(documents, stored.TEXT_FIELDS, stored.abstract_texts)

    def _term_vectors(
        self, numbers: Array, fields: Sequence[str], texts: Callable[[Json], list[str]]
    ) -> TermVectors:
        """Count the documents' words from their text, which is cheaper than the server's term vectors."""
        wanted = np.asarray(numbers).tolist()
        return self._ask(
            lambda view: stored.count_terms(map(texts, self._sources(view, wanted, fields)), self.language())
        )

    def _sources(self, view: _View, numbers: list[int], fields: Sequence[str]) -> Iterator[Json]:
        recent = getattr(view.recent, "texts", {})
        if all(number in recent for number in numbers):
            yield from map(recent.get, numbers)
            return
        pages = [numbers[start : start + _PAGE] for start in range(0, len(numbers), _PAGE)]
        bodies = [
            _IN_ORDER | {"query": {"terms": {"number": page}}, "size": len(page), "_source": fields}
            for page in pages
        ]
        for page, answer in zip(
            pages, search_all(self._connection, view.generation.index, bodies), strict=True
        ):
            sources = {hit["sort"][0]: hit["_source"] for hit in hits(answer)}
            if sources.keys() != set(page):
                raise self._connection.error("the index changed while it was being read; try again")
            yield from map(sources.__getitem__, page)

    def hit_counts(self, queries: Sequence[Sequence[str]], field: Field = "any") -> Array:
        questions = [(field, tuple(query)) for query in queries]
        return np.array(self._ask(lambda view: view.counter.count(questions)), np.int64)

    def fingerprint(self) -> str:
        return self._view.generation.index  # its name has a random part

    def analyzed(self, progress: Progress = silent) -> AnalyzedCorpus:
        return self._ask(
            lambda view: analyze(self._documents(view.generation, progress), Report(), self.language())
        )

    def searchable(self) -> Searchable:
        return Searchable(
            self._connection,
            f"/{self._view.generation.index}",
            stored.DOCUMENT_FIELDS,
            query=lambda term: about(term.key),
            documents=lambda found: (stored.from_source(hit["_source"]) for hit in found),
            drawn_from={"match_all": {}},
            population=len(self),
            language=self.language(),
        )

    def _documents(self, generation: Generation, progress: Progress) -> Iterator[Document]:
        """In the order in which they were indexed, so that a graph is the same as one from the files."""
        body: Json = _IN_ORDER | {"size": _PAGE, "_source": stored.DOCUMENT_FIELDS}
        done = 0
        while page := hits(search(self._connection, generation.index, body)):
            yield from (stored.from_source(hit["_source"]) for hit in page)
            body["search_after"] = page[-1]["sort"]
            done += len(page)
            progress("Reading the index", done, generation.documents)
        if done != generation.documents:
            raise self._connection.error(
                f"the index gave {done:,} documents, and {generation.documents:,} were written to it"
            )
