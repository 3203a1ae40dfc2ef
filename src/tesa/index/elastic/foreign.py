"""An index that tesa did not write. It is only read, and only to build a graph."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from typing import NoReturn, Self

from tesa.analysis.language import Language
from tesa.corpus import Deletion, Document, Report, read
from tesa.corpus.fields import USUAL_NAMES, Fields, usual_keys
from tesa.corpus.privacy import MARKS, WITHDRAWN
from tesa.corpus.report import remark
from tesa.es_mappings.corpus import Json
from tesa.es_mappings.index_fields import IndexFields
from tesa.index.analyzed import AnalyzedCorpus, analyze, with_language
from tesa.index.elastic.connection import Connection, EngineError
from tesa.index.elastic.generation import describe
from tesa.index.elastic.sampling import Searchable
from tesa.index.elastic.searching import counting, hits, not_public, scroll, total, whole
from tesa.progress import Progress, silent

_TEXT = ("title", "abstract")
_PAGE = 1_000
_ALL: Json = {"match_all": {}}


class ForeignIndex:
    """An `Index` that can only be counted and read whole. Its other methods raise the error `unfit`."""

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
        self._paths = {name: source_paths(name, described) for name in _names(described, chosen)}
        """For each field that may be read, its places in `_source`."""
        self._in_source = sorted({path for paths in self._paths.values() for path in paths})
        self._keys = usual_keys(tuple(self._paths)) | {role: [name] for role, name in chosen.items()}
        self._fields = Fields(chosen)
        self._language: Language | None = None
        self._id_field = ""

    def with_ids(self, field: str) -> Self:
        """Its records go by this field of `_source`, where they have it, and not by `_id`."""
        other = copy(self)
        other._id_field, other._in_source = field, sorted({*self._in_source, field})
        return other

    def in_language(self, language: Language) -> Self:
        other = copy(self)
        other._language = language
        return other

    def language(self) -> Language:
        if self._language is None:
            _, self._language = with_language(self.records(silent), None)
        return self._language

    def __len__(self) -> int:
        return self._count(_ALL)

    def _count(self, query: Json) -> int:
        path = f"{self._connection.address.path}/_search"
        return total(whole(self._connection, self._connection.request("POST", path, counting(query))))

    def _refuse(self, *arguments: object, **options: object) -> NoReturn:
        raise self._unfit.with_traceback(None)

    doc_vectors = title_vectors = abstract_vectors = hit_counts = fingerprint = _refuse

    def records(self, progress: Progress) -> Iterator[Document | Deletion]:
        return self._read(self._all_hits(progress))

    def analyzed(self, progress: Progress = silent, report: Report | None = None) -> AnalyzedCorpus:
        report = report or Report()
        corpus = analyze(read(self.records(progress), report), report, self._language)
        self.note_layout(report)
        return corpus

    def note_layout(self, report: Report) -> None:
        """Once documents have been read, tell which fields had their text, and how the index is mapped."""
        for role in _TEXT:
            if names := [name for name in self._keys[role] if (role, name) in self._fields.used]:
                report.columns[role] = [path for name in names for path in self._paths[name]]
        with suppress(EngineError):  # the right to read documents does not include the mapping
            described = describe(self._connection, self._connection.address.path)
            report.mapping = IndexFields.of(described).to_json()

    def searchable(self, report: Report) -> Searchable:
        """It covers the public documents that have text. The others are counted in `report`."""
        names = [name for role in ("title", "abstract", "keywords") for name in self._keys[role]]
        # `name.raw` is searched as `name`.
        fields = list(dict.fromkeys(path for name in names for path in (name, *self._paths[name])))
        phrase = {"type": "phrase", "fields": fields, "lenient": True}
        texts = [path for role in _TEXT for name in self._keys[role] for path in self._paths[name]]
        with_text = {"bool": {"should": [{"exists": {"field": path}} for path in texts]}}
        marks = not_public(self._keys["marks"])

        def public(query: Json) -> Json:
            return {"bool": {"must": query, "must_not": marks}}

        everything, shown, count = len(self), self._count(public(_ALL)), self._count(public(with_text))
        if shown < everything:
            remark(report, WITHDRAWN, "not read from the server", everything - shown)
        report.empty = shown - count if count else 0
        return Searchable(
            self._connection,
            self._connection.address.path,
            self._in_source,
            query=lambda term: public({"multi_match": {"query": term.text} | phrase}),
            documents=self._read,
            drawn_from=public(with_text) if count else _ALL,  # with none, reading tells what is wrong
            population=count or everything,
            language=self.language(),
        )

    def _all_hits(self, progress: Progress) -> Iterator[Json]:
        body = {"size": _PAGE, "sort": ["_doc"], "_source": self._in_source, "track_total_hits": True}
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

    def _read(self, found: Iterable[Json]) -> Iterator[Document | Deletion]:
        for hit in found:
            source = hit.get("_source", {})
            record: dict[str, object] = {
                "id": next(_values(source, self._id_field), hit["_id"]) if self._id_field else hit["_id"]
            }
            for name, paths in self._paths.items():
                values = [value for path in paths for value in _values(source, path)]
                if name not in self._keys["marks"]:
                    values = [value for value in values if isinstance(value, str | dict)]
                if values:  # one text may be a list of keywords, as in a file
                    record[name] = values if values[1:] or isinstance(values[0], dict) else values[0]
            yield self._fields.document(record, 0, hit["_index"])
        filled = {role for role, _ in self._fields.used}
        for role, name in self._chosen.items():
            if role not in filled:
                raise self._connection.error(
                    f"no document has text at {name!r} in its _source (--{role}-field)"
                )
        if not filled:
            raise self._connection.error(
                "no public document has a 'title' or 'abstract'; name the fields with "
                "--title-field and --abstract-field"
            )


def _names(described: Mapping[str, Json], chosen: Mapping[str, str]) -> list[str]:
    """The fields to read: the chosen ones, and those with a usual name."""
    names = [name for found in described.values() for name in _mapped(found["mappings"])]
    # A mapping may be hidden, or may leave out fields that `_source` has.
    if not names or any(found["mappings"].get("dynamic") in (False, "false") for found in described.values()):
        names += (name.replace(" ", "_") for usual in (*USUAL_NAMES.values(), MARKS) for name in usual)
    keys = usual_keys(tuple(dict.fromkeys(names)))
    others = [name for role in keys if role not in ("id", *chosen) for name in keys[role]]
    return [*chosen.values(), *others]


def _mapped(mappings: Json) -> Iterator[str]:
    for name, field in mappings.get("properties", {}).items():
        yield name
        yield from (f"{name}.{inner}" for inner in _mapped(field))


def source_paths(name: str, described: Mapping[str, Json]) -> list[str]:
    """Where a field's text is in `_source`, by the mapping of each index."""
    return sorted({_source_path(name, found["mappings"]) for found in described.values()}) or [name]


def _source_path(name: str, mappings: Json) -> str:
    """The field that holds this one's value: itself, or the target of an alias or a multi-field."""
    node, steps = mappings, name.split(".")
    for depth, step in enumerate(steps):
        if step in node.get("fields", ()):
            return ".".join(steps[:depth])
        node = node.get("properties", {}).get(step, {})
    return _source_path(node["path"], mappings) if node.get("type") == "alias" else name


def first_texts(source: Json, paths: Sequence[str]) -> list[str]:
    texts = ([text for text in _values(source, at) if isinstance(text, str) and text.strip()] for at in paths)
    return next(filter(None, texts), [])


def _values(value: object, path: str) -> Iterator[object]:
    """The values at a dotted path, through objects, lists and names that hold dots.

    >>> list(_values({"a": [{"b.c": "x"}, {"b": {"c": ["y", None]}}]}, "a.b.c"))
    ['x', 'y']
    """
    if isinstance(value, list):
        for item in value:
            yield from _values(item, path)
    elif not path:
        yield from () if value is None else [value]
    elif isinstance(value, dict):
        for name, item in value.items():
            if path == name or path.startswith(f"{name}."):
                yield from _values(item, path[len(name) + 1 :])
