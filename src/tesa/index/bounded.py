"""Loading a corpus whole if it is small enough, and otherwise a sample of it."""

import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Unpack

from tesa.analysis.language import Language
from tesa.corpus import Deletion, Document, Report
from tesa.errors import OptionError, whole_number
from tesa.index import capacity
from tesa.index.analyzed import AnalyzedCorpus, analyze, with_language
from tesa.index.protocol import Index
from tesa.index.sampling import EmbeddedSampler, FileSampler, Sampler
from tesa.index.targets import SourceOptions, Sources, UsersIndex, as_iterable, load_corpus, open_sources
from tesa.progress import Progress


class _TooManyError(Exception):
    pass


class CorpusLoader:
    """Reads the start of a corpus at once, to learn its language, and the rest when it is asked to."""

    def __init__(
        self,
        sources: Sources,
        language: Language | None,
        progress: Progress,
        **options: Unpack[SourceOptions],
    ) -> None:
        self.report, self._progress = Report(), progress
        self._opened = open_sources(sources, progress, language, **options)
        self._is_repeatable = not isinstance(sources, Index) and _can_be_read_again(as_iterable(sources))
        if isinstance(self._opened, Index):
            self.language = self._opened.language()
        else:
            self._records, self.language = with_language(self._opened(self.report), language)

    def load(self, sample: int | None) -> tuple[AnalyzedCorpus, Sampler | None]:
        """The whole corpus; or a sample of it, with the means to read on.

        With no `sample`, only a corpus that is too large for the machine is sampled.
        """
        if sample is not None:
            sample = whole_number("sample", sample)
        limit, size = sample or capacity.most_documents(), sample or capacity.DEFAULT_SAMPLE
        opened, report, language = self._opened, self.report, self.language
        if isinstance(opened, Index):
            if (documents := len(opened)) <= limit:
                return load_corpus(opened, report, self._progress), None
            sampler = _index_sampler(opened, size, report, self._progress)
            report.records, report.documents = documents, sampler.documents
            corpus = sampler.sample()
            if isinstance(opened, UsersIndex):
                opened.note_layout(report)
            return corpus, sampler

        if sample is None and not self._is_repeatable:
            return analyze(self._records, report, language), None
        try:
            return analyze(_at_most(limit, self._records), report, language), None
        except _TooManyError:
            if not self._is_repeatable:
                problem = "needs sources that can be read again: files or a list, not a pipe or an iterator"
                raise OptionError("sample", problem) from None
        del self._records  # closes the file that it was reading
        vars(report).update(vars(Report()))
        sampler = FileSampler(opened, size, report, language)
        return sampler.sample(), sampler if sampler.documents > size else None


def _index_sampler(index: Index, size: int, report: Report, progress: Progress) -> Sampler:
    from tesa.index.elastic.foreign import ForeignIndex
    from tesa.index.elastic.sampling import ServerSampler
    from tesa.index.elastic.stored import ElasticIndex

    if isinstance(index, ForeignIndex):
        return ServerSampler(index.searchable(report), size, progress)
    if isinstance(index, ElasticIndex):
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
