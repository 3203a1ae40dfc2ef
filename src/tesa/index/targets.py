"""Opening and writing an index by its target: a folder, or the URL of an index on a server."""

import os
from collections.abc import Iterable, Mapping, Sized
from functools import partial
from typing import Protocol, Self, Unpack, cast, runtime_checkable

from tesa.analysis.language import Language
from tesa.analysis.languages import language_of
from tesa.corpus import ReadOptions, Report, Source, read
from tesa.corpus.options import FIELD_OPTIONS
from tesa.errors import OptionError, TesaError
from tesa.index import embedded
from tesa.index.analyzed import AnalyzedCorpus, analyze, same_language
from tesa.index.elastic.address import is_url, shown
from tesa.index.protocol import Access, Index, Mode
from tesa.index.sampling import Records
from tesa.progress import Progress, silent
from tesa.storage import StrPath

Sources = StrPath | Index | Iterable[Source]

# The options that describe one collection, and so cannot hold for a corpus and its catalogue alike.
_LAYOUT_OPTIONS = ("format", *FIELD_OPTIONS)


class SourceOptions(ReadOptions, Access, total=False):
    """How to read files, and how to reach a server."""


@runtime_checkable
class UsersIndex(Index, Protocol):
    """An index that tesa did not write. Its records are recognised and counted as a file's are."""

    def analyzed(self, progress: Progress = silent, report: Report | None = None) -> AnalyzedCorpus: ...

    def in_language(self, language: Language) -> Self: ...

    def with_ids(self, field: str) -> Self: ...

    def note_layout(self, report: Report) -> None: ...


def open_index(
    target: StrPath,
    *,
    title_field: str | None = None,
    abstract_field: str | None = None,
    **access: Unpack[Access],
) -> Index:
    """Open the index in a folder, or at `http(s)://host:port/index`.

    An index that tesa did not write serves only to build a graph, from the fields named here, or else
    from those with the usual names.
    With a `timeout`, no request is tried twice. A folder ignores `access`.
    """
    _check_names(access, Access)
    if is_url(target):
        from tesa.index.elastic.opening import open_url

        return open_url(target, title_field, abstract_field, access)
    _only_for_urls(title_field=title_field, abstract_field=abstract_field)
    return embedded.EmbeddedIndex.open(target)


def write_index(
    sources: StrPath | Iterable[Source],
    target: StrPath,
    *,
    mode: Mode = "create",
    shards: int | None = None,
    language: str | None = None,
    progress: Progress = silent,
    **options: Unpack[SourceOptions],
) -> Report:
    """Index files, folders, documents or dicts. An index that exists needs mode `append` or `replace`."""
    asked = None if language is None else language_of(language)
    reading, access = _parts(options)
    if mode not in ("create", "append", "replace"):
        raise OptionError("mode", f"must be create, append or replace, not {mode!r}")
    sources = as_iterable(sources)
    if urls := [path for path in _paths(sources) if is_url(path)]:
        raise TesaError(f"{shown(urls[0])}: only files and folders can be indexed")
    report = Report()
    records = read(sources, report, progress, **reading)
    if is_url(target):
        from tesa.index.elastic.writing import write_url

        write_url(records, target, mode, asked, shards, access, report, progress)
    else:
        _only_for_urls(shards=shards)
        embedded.write_index(records, target, mode, asked, report, progress)
    return report


def _check_names(options: Mapping[str, object], known: type) -> None:
    if unknown := options.keys() - known.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")


def _parts(options: SourceOptions) -> tuple[ReadOptions, Access]:
    _check_names(options, SourceOptions)
    reading = {name: value for name, value in options.items() if name in ReadOptions.__annotations__}
    access = {name: value for name, value in options.items() if name not in reading}
    return cast(ReadOptions, reading), cast(Access, access)


def _only_for_urls(**options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise OptionError(name, "applies only to an index at a URL")


def as_iterable(sources: StrPath | Iterable[Source]) -> Iterable[Source]:
    return [sources] if isinstance(sources, str | os.PathLike) else sources


def _paths(sources: Iterable[Source]) -> list[StrPath]:
    """The paths among sources that can be looked through without using them up."""
    return [s for s in sources if isinstance(s, str | os.PathLike)] if isinstance(sources, Sized) else []


def load_corpus(
    sources: Sources,
    report: Report,
    progress: Progress,
    language: Language | None = None,
    **options: Unpack[SourceOptions],
) -> AnalyzedCorpus:
    """The analysed text of one index, or of any number of files and documents."""
    opened = open_sources(sources, progress, language, **options)
    if not isinstance(opened, Index):
        return analyze(opened(report), report, language)
    if isinstance(opened, UsersIndex):
        return opened.analyzed(progress, report)
    corpus = opened.analyzed(progress)
    report.records = report.documents = len(corpus)
    return corpus


def open_sources(
    sources: Sources, progress: Progress, language: Language | None, **options: Unpack[SourceOptions]
) -> Index | Records:
    reading, access = _parts(options)
    if not isinstance(sources, Index):
        if (target := _lone_index(sources)) is None:
            return partial(read, as_iterable(sources), progress=progress, **reading)
        title, abstract = reading.pop("title_field", None), reading.pop("abstract_field", None)
        sources = open_index(target, title_field=title, abstract_field=abstract, **access)
    if isinstance(sources, UsersIndex) and (id_field := reading.pop("id_field", None)):
        sources = sources.with_ids(id_field)
    for name in _LAYOUT_OPTIONS:
        if reading.get(name):
            raise OptionError(name, "does not apply to an index")
    if language and isinstance(sources, UsersIndex):
        return sources.in_language(language)
    if language:
        same_language(sources.language(), language)
    return sources


def share_options(
    corpus: Sources, catalog: Sources | None, options: SourceOptions
) -> tuple[SourceOptions, SourceOptions]:
    """The options of the corpus and of the catalogue.

    A format and field names describe the catalogue. They go to the corpus where the catalogue cannot use
    them, or where the corpus is the user's own index at a URL and the catalogue is files.
    """
    _, access = _parts(options)
    others = cast(SourceOptions, {name: v for name, v in options.items() if name not in _LAYOUT_OPTIONS})
    if catalog is None or isinstance(catalog, Index) or not any(map(options.get, _LAYOUT_OPTIONS)):
        return options, others
    if (target := _lone_index(catalog)) is not None:
        return (others, options) if is_url(target) else (options, others)
    target = _lone_index(corpus)
    if target is not None and is_url(target) and isinstance(open_index(target, **access), UsersIndex):
        return options, others
    return others, options


def _lone_index(sources: Sources) -> StrPath | None:
    if isinstance(sources, Index):
        return None
    sources = as_iterable(sources)
    indexes = [path for path in _paths(sources) if is_url(path) or embedded.is_index(path)]
    if indexes and len(list(sources)) > 1:
        problem = "an index must be the only source; append the others to it first"
        raise TesaError(f"{shown(indexes[0])}: {problem}")
    return next(iter(indexes), None)
