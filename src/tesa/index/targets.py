"""Opening and writing an index by its target: a folder, or the URL of an index on a server."""

import os
from collections.abc import Iterable, Sized
from typing import Unpack

from tesa.corpus import Report, Source, read
from tesa.errors import OptionError, TesaError
from tesa.index import embedded
from tesa.index.analyzed import AnalyzedCorpus, analyze
from tesa.index.elastic.address import is_url, shown
from tesa.index.protocol import Access, Index, Mode
from tesa.progress import Progress, silent
from tesa.storage import StrPath

Sources = StrPath | Index | Iterable[Source]


def open_index(
    target: StrPath,
    *,
    title_field: str | None = None,
    abstract_field: str | None = None,
    **access: Unpack[Access],
) -> Index:
    """Open the index in a folder, or at `http(s)://host:port/index`.

    An index that tesa did not write serves only to build a graph, from the two fields named here.
    With a `timeout`, no request is tried twice. A folder ignores `access`.
    """
    _check_names(access)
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
    progress: Progress = silent,
    **access: Unpack[Access],
) -> Report:
    """Index files, folders, documents or dicts. An index that exists needs mode `append` or `replace`."""
    _check_names(access)
    if mode not in ("create", "append", "replace"):
        raise OptionError("mode", f"must be create, append or replace, not {mode!r}")
    sources = as_iterable(sources)
    if urls := [path for path in _paths(sources) if is_url(path)]:
        raise TesaError(f"{shown(urls[0])}: only files and folders can be indexed")
    report = Report()
    records = read(sources, report, progress)
    if is_url(target):
        from tesa.index.elastic.writing import write_url

        write_url(records, target, mode, shards, access, report, progress)
    else:
        _only_for_urls(shards=shards)
        embedded.write_index(records, target, mode, report, progress)
    return report


def _check_names(access: Access) -> None:
    if unknown := access.keys() - Access.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")


def _only_for_urls(**options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise OptionError(name, "applies only to an index at a URL")


def as_iterable(sources: StrPath | Iterable[Source]) -> Iterable[Source]:
    return [sources] if isinstance(sources, str | os.PathLike) else sources


def _paths(sources: Iterable[Source]) -> list[StrPath]:
    """The paths among sources that can be looked through without using them up."""
    return [s for s in sources if isinstance(s, str | os.PathLike)] if isinstance(sources, Sized) else []


def load_corpus(sources: Sources, report: Report, progress: Progress) -> AnalyzedCorpus:
    """The analysed text of one index, or of any number of files and documents."""
    if not isinstance(sources, Index):
        sources = as_iterable(sources)
        indexes = [path for path in _paths(sources) if is_url(path) or embedded.is_index(path)]
        if not indexes:
            return analyze(read(sources, report, progress), report)
        if len(list(sources)) > 1:
            problem = "an index must be the only source; append the others to it first"
            raise TesaError(f"{shown(indexes[0])}: {problem}")
        sources = open_index(indexes[0])
    corpus = sources.analyzed(progress)
    report.records = report.documents = len(corpus)
    return corpus
