"""An index that tesa did not write. It is only read, and only to build a graph."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from typing import Self

from tesa.analysis.language import Language
from tesa.corpus import Document, Report, read
from tesa.corpus.fields import to_document
from tesa.es_mappings.corpus import Json
from tesa.es_mappings.index_fields import IndexFields
from tesa.index.analyzed import AnalyzedCorpus, analyze, with_language
from tesa.index.elastic.connection import Connection, EngineError
from tesa.index.elastic.generation import describe
from tesa.index.elastic.sampling import Searchable
from tesa.index.elastic.searching import counting, hits, scroll, total, whole
from tesa.index.protocol import DOC_VECTOR_SIZE, DocVectors, Field, Scoring, TermVectors
from tesa.progress import Progress, silent
from tesa.storage import Array

_PAGE = 1_000
_ALL: Json = {"match_all": {}}


class ForeignIndex:
    """`analyzed` and `len` of `tesa.index.protocol.Index`. The other methods raise `unfit`."""

    def __init__(
        self,
        connection: Connection,
        described: Mapping[str, Json],
        chosen: Mapping[str, str],
        unfit: EngineError,
    ) -> None:
        self._connection = connection
        self._chosen = chosen
        self._unfit = unfit
        self._paths = {
            role: source_paths(chosen.get(role, role), described)
            for role in ("title", "abstract", "keywords")
        }
        self._fields = [path for paths in self._paths.values() for path in paths]
        self._filled: set[str] = set()
        """The roles for which some document has had text."""
        self._language: Language | None = None

    def in_language(self, language: Language) -> Self:
        other = copy(self)
        other._language = language
        return other

    def language(self) -> Language:
        if self._language is None:
            _, self._language = with_language(self.documents(silent), None)
        return self._language

    def __len__(self) -> int:
        return self._count(_ALL)

    def _count(self, query: Json) -> int:
        path = f"{self._connection.address.path}/_search"
        return total(whole(self._connection, self._connection.request("POST", path, counting(query))))

    def doc_vectors(
        self,
        queries: Sequence[Mapping[str, float]],
        size: int = DOC_VECTOR_SIZE,
        scoring: Scoring = "classic",
    ) -> DocVectors:
        raise self._unfit.with_traceback(None)

    def title_vectors(self, documents: Array, phrases: Sequence[str] = ()) -> TermVectors:
        raise self._unfit.with_traceback(None)

    def abstract_vectors(self, documents: Array, phrases: Sequence[str] = ()) -> TermVectors:
        raise self._unfit.with_traceback(None)

    def hit_counts(self, queries: Sequence[Sequence[str]], field: Field = "any") -> Array:
        raise self._unfit.with_traceback(None)

    def fingerprint(self) -> str:
        raise self._unfit.with_traceback(None)

    def analyzed(self, progress: Progress = silent) -> AnalyzedCorpus:
        report = Report()
        return analyze(read(self.documents(progress), report), report, self._language)

    def note_layout(self, report: Report) -> None:
        """Once documents have been read, tell which fields had their text, and how the index is mapped."""
        for role in ("title", "abstract"):
            if role in self._filled:
                report.columns[role] = self._paths[role]
        with suppress(EngineError):  # the right to read documents does not include the mapping
            report.mapping = IndexFields.of(
                describe(self._connection, self._connection.address.path)
            ).to_json()

    def searchable(self) -> Searchable:
        names = [self._chosen.get(role, role) for role in self._paths]
        fields = list(dict.fromkeys([*names, *self._fields]))  # `name.raw` is searched as `name`
        phrase = {"type": "phrase", "fields": fields, "lenient": True}
        texts = [*self._paths["title"], *self._paths["abstract"]]
        with_text = {"bool": {"should": [{"exists": {"field": path}} for path in texts]}}
        count = self._count(with_text)
        return Searchable(
            self._connection,
            self._connection.address.path,
            self._fields,
            query=lambda term: {"multi_match": {"query": term.text} | phrase},
            documents=self._read,
            drawn_from=with_text if count else _ALL,  # with none, reading them will tell what is wrong
            population=count or len(self),
            language=self.language(),
        )

    def documents(self, progress: Progress) -> Iterator[Document]:
        return self._read(self._all_hits(progress))

    def _all_hits(self, progress: Progress) -> Iterator[Json]:
        body = {"size": _PAGE, "sort": ["_doc"], "_source": self._fields, "track_total_hits": True}
        done = expected = 0
        for page in scroll(self._connection, self._connection.address.path, body):
            expected = expected or total(page)
            yield from hits(page)
            done += len(hits(page))
            progress("Reading the index", done, expected)
        if done != expected:
            raise self._connection.error(f"the server sent {done:,} of the index's {expected:,} documents")
        if not done:
            raise self._connection.error("the index holds no documents")

    def _read(self, found: Iterable[Json]) -> Iterator[Document]:
        for hit in found:
            record = {role: first_texts(hit.get("_source", {}), p) for role, p in self._paths.items()}
            self._filled.update(role for role, texts in record.items() if texts)
            yield _document(hit["_id"], hit["_index"], record)
        self._check()

    def _check(self) -> None:
        for role, name in self._chosen.items():
            if role not in self._filled:
                raise self._connection.error(
                    f"no document has text at {name!r} in its _source (--{role}-field)"
                )
        if not self._filled & {"title", "abstract"}:
            raise self._connection.error(
                "no document has a 'title' or 'abstract'; name the fields with "
                "--title-field and --abstract-field"
            )


def _document(id: str, index: str, record: Mapping[str, list[str]]) -> Document:
    """The values of a field are joined so that no phrase runs from one into the next."""
    texts = {role: " ; ".join(record[role]) for role in ("title", "abstract")}
    return to_document({"id": id, "keywords": record["keywords"], **texts}, 0, index)


def source_paths(name: str, described: Mapping[str, Json]) -> list[str]:
    """Where a field's text is in `_source`, by the mapping of each index."""
    return sorted({_source_path(name, found["mappings"]) for found in described.values()}) or [name]


def _source_path(name: str, mappings: Json) -> str:
    """A field alias and a multi-field have no value of their own."""
    node, steps = mappings, name.split(".")
    for depth, step in enumerate(steps):
        if step in node.get("fields", ()):
            return ".".join(steps[:depth])
        node = node.get("properties", {}).get(step, {})
    return _source_path(node["path"], mappings) if node.get("type") == "alias" else name


def first_texts(source: Json, paths: Sequence[str]) -> list[str]:
    return next(filter(None, (list(_texts(source, path)) for path in paths)), [])


def _texts(value: object, path: str) -> Iterator[str]:
    """The text at a dotted path, through objects, lists and names that hold dots.

    >>> list(_texts({"a": [{"b.c": "x"}, {"b": {"c": ["y", None]}}]}, "a.b.c"))
    ['x', 'y']
    """
    if isinstance(value, list):
        for item in value:
            yield from _texts(item, path)
    elif isinstance(value, dict):
        for name, item in value.items():
            if path == name or path.startswith(f"{name}."):
                yield from _texts(item, path[len(name) + 1 :])
    elif not path and isinstance(value, str) and value.strip():
        yield value
