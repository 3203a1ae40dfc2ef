"""Loading a corpus whole if it is small enough, and otherwise a sample of it."""

import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Unpack

from tesa.corpus import Deletion, Document, Report
from tesa.errors import OptionError, whole_number
from tesa.index import capacity
from tesa.index.analyzed import AnalyzedCorpus, analyze
from tesa.index.protocol import Index
from tesa.index.sampling import EmbeddedSampler, FileSampler, Sampler
from tesa.index.targets import SourceOptions, Sources, as_iterable, load_corpus, open_sources
from tesa.progress import Progress


class _TooManyError(Exception):
    pass


def load_at_most(
    sources: Sources, sample: int | None, report: Report, progress: Progress, **options: Unpack[SourceOptions]
) -> tuple[AnalyzedCorpus, Sampler | None]:
    """The whole corpus; or a sample of it, with the means to read on.

    With no `sample`, only a corpus that is too large for the machine is sampled.
    """
    if sample is not None:
        sample = whole_number("sample", sample)
    limit, size = sample or capacity.most_documents(), sample or capacity.DEFAULT_SAMPLE
    opened = open_sources(sources, progress, **options)
    if isinstance(opened, Index):
        if (documents := len(opened)) <= limit:
            return load_corpus(opened, report, progress), None
        sampler = _index_sampler(opened, size, progress)
        report.records, report.documents = documents, sampler.documents
        report.empty = documents - sampler.documents
        return sampler.sample(), sampler

    is_repeatable = not isinstance(sources, Index) and _can_be_read_again(as_iterable(sources))
    if sample is None and not is_repeatable:
        return analyze(opened(report), report), None
    try:
        return analyze(_at_most(limit, opened(report)), report), None
    except _TooManyError:
        if not is_repeatable:
            problem = "needs sources that can be read again: files or a list, not a pipe or an iterator"
            raise OptionError("sample", problem) from None
    vars(report).update(vars(Report()))
    sampler = FileSampler(opened, size, report)
    return sampler.sample(), sampler if sampler.documents > size else None


def _index_sampler(index: Index, size: int, progress: Progress) -> Sampler:
    from tesa.index.elastic.foreign import ForeignIndex
    from tesa.index.elastic.sampling import ServerSampler
    from tesa.index.elastic.stored import ElasticIndex

    if isinstance(index, ElasticIndex | ForeignIndex):
        return ServerSampler(index.searchable(), size, progress)
    return EmbeddedSampler(index.analyzed(progress), index.fingerprint(), size, progress)


def _can_be_read_again(sources: Iterable[object]) -> bool:
    return isinstance(sources, Collection) and all(
        Path(source).is_file() or Path(source).is_dir()
        for source in sources
        if isinstance(source, str | os.PathLike)
    )


def _at_most(limit: int, records: Iterable[Document | Deletion]) -> Iterator[Document | Deletion]:
    for number, record in enumerate(records):
        if number == limit:
            raise _TooManyError
        yield record
