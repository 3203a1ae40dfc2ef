"""Opening and writing an index by its target: a folder."""

import os
from collections.abc import Iterable, Sized

from tesa.corpus import Report, Source, read
from tesa.errors import OptionError, TesaError
from tesa.index import embedded
from tesa.index.analyzed import AnalyzedCorpus, analyze
from tesa.index.protocol import Index, Mode
from tesa.progress import Progress, silent
from tesa.storage import StrPath

Sources = StrPath | Index | Iterable[Source]


def open_index(target: StrPath) -> Index:
    """Open the index in a folder."""
    return embedded.EmbeddedIndex.open(target)


def write_index(
    sources: StrPath | Iterable[Source],
    target: StrPath,
    *,
    mode: Mode = "create",
    progress: Progress = silent,
) -> Report:
    """Index files, folders, documents or dicts. An index that exists needs mode `append` or `replace`."""
    if mode not in ("create", "append", "replace"):
        raise OptionError("mode", f"must be create, append or replace, not {mode!r}")
    report = Report()
    embedded.write_index(read(as_iterable(sources), report, progress), target, mode, report, progress)
    return report


def as_iterable(sources: StrPath | Iterable[Source]) -> Iterable[Source]:
    return [sources] if isinstance(sources, str | os.PathLike) else sources


def load_corpus(sources: Sources, report: Report, progress: Progress) -> AnalyzedCorpus:
    """The analysed text of one index, or of any number of files and documents."""
    if not isinstance(sources, Index):
        sources = as_iterable(sources)
        paths = [s for s in sources if isinstance(s, str | os.PathLike)] if isinstance(sources, Sized) else []
        indexes = [path for path in paths if embedded.is_index(path)]
        if not indexes:
            return analyze(read(sources, report, progress), report)
        if len(paths) > 1:
            raise TesaError(f"{indexes[0]}: an index must be the only source; append the others to it first")
        sources = open_index(indexes[0])
    corpus = sources.analyzed(progress)
    report.records = report.documents = len(corpus)
    return corpus
