"""A corpus after analysis: the token streams that indexes and graphs are made from."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import Self

import numpy as np

from tesa.analysis.detection import detect
from tesa.analysis.language import Language
from tesa.analysis.languages import LANGUAGES, language_of
from tesa.analysis.stream import Encoder, Stream, StreamWriter, Vocabulary
from tesa.corpus import Deletion, Document, Report
from tesa.errors import OptionError, TesaError
from tesa.storage import Array, Strings, named, section

_DETECTED_FROM = 2_000  # records


@dataclass(frozen=True)
class AnalyzedCorpus:
    vocabulary: Vocabulary
    titles: Stream
    """Keywords follow the title, each after a break."""
    abstracts: Stream
    """A document with no abstract has its title here."""
    ids: Strings
    origins: Strings

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def language(self) -> Language:
        return self.vocabulary.language

    def take(self, documents: Array) -> "AnalyzedCorpus":
        ids, origins = (Strings.of(strings.take(documents)) for strings in (self.ids, self.origins))
        titles, abstracts = self.titles.take(documents), self.abstracts.take(documents)
        return AnalyzedCorpus(self.vocabulary, titles, abstracts, ids, origins)

    def to_arrays(self) -> dict[str, Array]:
        return {
            **named("vocabulary", self.vocabulary.to_arrays()),
            **named("titles", vars(self.titles)),
            **named("abstracts", vars(self.abstracts)),
            **named("ids", self.ids.arrays),
            **named("origins", self.origins.arrays),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        return cls(
            Vocabulary.from_arrays(section(arrays, "vocabulary")),
            Stream(**section(arrays, "titles")),
            Stream(**section(arrays, "abstracts")),
            Strings(section(arrays, "ids")),
            Strings(section(arrays, "origins")),
        )


def with_language(
    records: Iterable[Document | Deletion], language: Language | None
) -> tuple[Iterable[Document | Deletion], Language]:
    """The same records, and the language that was given, or else that of the first of them."""
    if language:
        return records, language
    rest = iter(records)
    first = list(islice(rest, _DETECTED_FROM))
    code = detect([f"{each.title}. {each.abstract}" for each in first if isinstance(each, Document)])
    if code not in LANGUAGES:
        raise OptionError(
            "language",
            f"the texts seem to be in the language {code!r}, and tesa has only {', '.join(LANGUAGES)}; "
            "name the nearest of these to use its rules all the same",
        )
    return chain(first, rest), language_of(code)


def same_language(stored: Language, asked: Language | None) -> Language:
    """An index keeps the language that it was written in."""
    if asked and asked.code != stored.code:
        problem = f"the index is in {stored.name}; index its files again with --language {asked.code}"
        raise OptionError("language", problem)
    return stored


def analyze(
    records: Iterable[Document | Deletion],
    report: Report,
    language: Language | None = None,
    base: AnalyzedCorpus | None = None,
) -> AnalyzedCorpus:
    """Analyse records in order, after those of `base`. A revision or deletion undoes the earlier record."""
    records, language = with_language(records, same_language(base.language, language) if base else language)
    encoder = Encoder(base.vocabulary.spellings if base else ())
    titles = StreamWriter(base.titles if base else None)
    abstracts = StreamWriter(base.abstracts if base else None)
    live = (
        {identity: n for n, identity in enumerate(zip(base.origins, base.ids, strict=True))} if base else {}
    )
    written = len(live)
    for record in records:
        replaces = live.pop((record.origin, record.id), None) is not None
        if isinstance(record, Deletion):
            report.deleted += replaces
            continue
        report.revised += replaces
        live[record.origin, record.id] = written
        written += 1
        title = b"".join(map(encoder.encode, (record.title, *record.keywords)))
        titles.add(title)
        abstracts.add(encoder.encode(record.abstract) if record.abstract else title)

    if not live:
        raise TesaError(f"no documents to work with: {report.summary()}")
    report.documents = len(live)
    stated = Counter(id for origin, id in live if not origin.endswith("#"))  # a line number is no id
    report.shared_ids = stated.total() - len(stated)
    streams = [titles.stream(), abstracts.stream()]
    if written > len(live):
        streams = [stream.take(np.fromiter(live.values(), np.int64)) for stream in streams]
    ids, origins = Strings.of(id for _, id in live), Strings.of(origin for origin, _ in live)
    return AnalyzedCorpus(encoder.vocabulary(language), streams[0], streams[1], ids, origins)
