"""The index that needs no server: one file in a folder."""

import fcntl
import os
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import reduce
from pathlib import Path
from typing import Self

import numpy as np
from scipy import sparse

from tesa import storage
from tesa.analysis.language import Language
from tesa.corpus import Deletion, Document, Report
from tesa.errors import TesaError
from tesa.index.analyzed import AnalyzedCorpus, analyze
from tesa.index.postings import Postings, invert
from tesa.index.protocol import DOC_VECTOR_SIZE, DocVectors, Field, Mode, Scoring, TermVectors
from tesa.index.scoring import best_hits, bm25_idf, classic, tf_saturation
from tesa.progress import Progress, silent
from tesa.storage import Array, StrPath, intersection, named, offsets_of, section

FORMAT_VERSION = 1
FILE_NAME = "index.bin"


class EmbeddedIndex:
    """See `tesa.index.protocol.Index` for the methods."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.arrays = arrays
        corpus = self._corpus = AnalyzedCorpus.from_arrays(arrays)
        self._titles = Postings(corpus.titles, corpus.vocabulary, **section(arrays, "title_postings"))
        self._abstracts = Postings(
            corpus.abstracts, corpus.vocabulary, **section(arrays, "abstract_postings")
        )

    @classmethod
    def of(cls, corpus: AnalyzedCorpus) -> Self:
        return cls(
            corpus.to_arrays()
            | named("title_postings", invert(corpus.titles, corpus.vocabulary))
            | named("abstract_postings", invert(corpus.abstracts, corpus.vocabulary))
        )

    @classmethod
    def open(cls, folder: StrPath) -> Self:
        if not is_index(folder):
            cause = "not a tesa index" if Path(folder).exists() else "no such index"
            raise TesaError(f"{folder}: {cause}; make one with `tesa index FILE... --to FOLDER`")
        return cls(storage.read(Path(folder, FILE_NAME), "index", FORMAT_VERSION)[1])

    def save(self, folder: StrPath) -> None:
        storage.write(Path(folder, FILE_NAME), "index", FORMAT_VERSION, {"documents": len(self)}, self.arrays)

    def __len__(self) -> int:
        return len(self._corpus)

    def language(self) -> Language:
        return self._corpus.language

    def doc_vectors(
        self,
        queries: Sequence[Mapping[str, float]],
        size: int = DOC_VECTOR_SIZE,
        scoring: Scoring = "classic",
    ) -> DocVectors:
        weigh = self._classic if scoring == "classic" else self._bm25
        kept, values = [np.zeros(0, np.int64)], [np.zeros(0)]
        for query in queries:
            scores = np.zeros(len(self))
            for term, boost in query.items():
                for documents, weights in weigh(term):
                    np.add.at(scores, documents, boost * weights)
            kept.append(best_hits(scores, size))
            values.append(scores[kept[-1]])
        documents, columns = np.unique(np.concatenate(kept), return_inverse=True)
        cells = np.concatenate(values), columns, offsets_of([len(row) for row in kept[1:]])
        return DocVectors(sparse.csr_array(cells, (len(queries), len(documents))), documents)

    def _classic(self, term: str) -> Iterator[tuple[Array, Array]]:
        documents, counts = self._abstracts.of(term)
        yield documents, classic(counts, self._abstracts.lengths[documents], len(documents), len(self))

    def _bm25(self, term: str) -> Iterator[tuple[Array, Array]]:
        for field in (self._titles, self._abstracts):
            documents, counts = field.of(term)
            if len(documents):
                saturation = tf_saturation(counts, field.norms.take(documents))
                yield documents, saturation * bm25_idf(len(documents), len(self))

    def title_vectors(self, documents: Array) -> TermVectors:
        return self._titles.vectors(documents)

    def abstract_vectors(self, documents: Array) -> TermVectors:
        return self._abstracts.vectors(documents)

    def hit_counts(self, queries: Sequence[Sequence[str]], field: Field = "any") -> Array:
        fields = {
            "title": [self._titles],
            "abstract": [self._abstracts],
            "any": [self._titles, self._abstracts],
        }
        holders = {
            term: reduce(np.union1d, [postings.of(term)[0] for postings in fields[field]])
            for term in {term for query in queries for term in query}
        }
        counts = [len(intersection([holders[term] for term in query])) if query else 0 for query in queries]
        return np.array(counts, np.int64)

    def fingerprint(self) -> str:
        arrays = sorted(self._corpus.to_arrays().items())
        return " ".join(f"{zlib.crc32(np.ascontiguousarray(array).data):08x}" for _, array in arrays)

    def analyzed(self, progress: Progress = silent) -> AnalyzedCorpus:
        return self._corpus


def is_index(folder: StrPath) -> bool:
    return Path(folder, FILE_NAME).is_file()


def write_index(
    records: Iterable[Document | Deletion],
    folder: StrPath,
    mode: Mode,
    language: Language | None,
    report: Report,
    progress: Progress,
) -> None:
    """Index `records` into a folder. What it held stays whole until the new index is."""
    with _locked(Path(folder)):
        exists = is_index(folder)
        if exists and mode == "create":
            raise TesaError(f"{folder}: the index exists; pass --append or --replace")
        if not exists and any(path.suffix != ".draft" for path in Path(folder).iterdir()):
            raise TesaError(f"{folder}: the folder holds other files and is not a tesa index")
        base = EmbeddedIndex.open(folder).analyzed() if exists and mode == "append" else None
        corpus = analyze(records, report, language, base)
        progress("Writing the index", 0, None)
        EmbeddedIndex.of(corpus).save(folder)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Make the folder and hold it, so that two appends cannot lose each other's records."""
    existed = folder.exists()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        handle = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise TesaError(f"{folder}: cannot be used as an index folder: {error.strerror}") from error
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        if not existed:
            with suppress(OSError):
                folder.rmdir()  # succeeds only where nothing was written
        os.close(handle)
