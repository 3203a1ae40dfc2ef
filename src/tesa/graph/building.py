"""From a corpus and thesauri to a graph."""

import math
from collections.abc import Iterable
from contextlib import nullcontext
from typing import NamedTuple, Unpack

from tesa.analysis.languages import ENGLISH, language_of
from tesa.builder import constants
from tesa.builder.assembly.catalog import catalog_frequencies, read_catalog
from tesa.builder.assembly.draft import corpus_draft
from tesa.builder.assembly.fitting import Corpus, fit
from tesa.builder.assembly.withdrawal import fingerprints, searched_part
from tesa.builder.clicks.learning import with_clicks
from tesa.builder.learning.corpus_edges import learn, term_vectors
from tesa.builder.learning.encoding import sampled, with_encodings
from tesa.builder.learning.measure_scores import Weigher
from tesa.builder.learning.postings import word_records
from tesa.builder.lexicon.lexicon import corpus_acronyms, learn_lexicon
from tesa.builder.lexicon.rare_terms import with_rare_terms
from tesa.builder.lexicon.usage import Usage
from tesa.builder.thesauri.thesauri import Paths, Thesauri, read_files
from tesa.builder.thesauri.vocabulary_links import VocabularyLinks
from tesa.clicks.reading import ClickSources, read_clicks
from tesa.corpus import Report
from tesa.encoder.locating import locate
from tesa.errors import TesaError
from tesa.frozen.edit_log import EditLog
from tesa.graph.graph import Graph
from tesa.index.bounded import CorpusLoader
from tesa.index.targets import SourceOptions, Sources, share_options
from tesa.progress import Progress, silent
from tesa.relatedness.encoder import check_encoder
from tesa.storage import StrPath


class Settings(NamedTuple):
    min_document_frequency: int
    """It follows the corpus's size: a small one cannot spare its rare terms."""
    dimensions: int
    """Few enough, against the documents, that the space must put a topic's terms together."""

    @classmethod
    def for_size(cls, documents: int) -> "Settings":
        return cls(
            math.ceil(math.sqrt(documents / constants.DOCUMENTS_TO_SPARE)),
            min(constants.MOST_DIMENSIONS, round(constants.DIMENSIONS_FACTOR * math.sqrt(documents))),
        )


def build(
    sources: Sources,
    *,
    language: str | None = None,
    thesauri: Paths = (),
    wordnet: bool = True,
    vocabulary: bool = True,
    catalog: Sources | None = None,
    clicks: ClickSources | None = None,
    wikipedia: StrPath | None = None,
    weigh_by: str | Iterable[str] = (),
    encoder: bool | StrPath = False,
    sample: int | None = None,
    progress: Progress = silent,
    **options: Unpack[SourceOptions],
) -> Graph:
    """Learn a graph from files, folders, documents or dicts, or from one index.

    `language` is a code such as `fr`. By default it is detected.
    `wordnet` and `vocabulary`, the built-in everyday words, are used for English only.
    `catalog` is what will be searched, where that is not the corpus. It teaches its own terms and acronyms,
    and the terms that it uses are preferred.
    `clicks` is a log of clicks on what is searched: files, or the URLs of UBI's indexes. See docs/clicks.md.
    `weigh_by` scores the edges with `ngd`, `wlm` or `combined` too. `wikipedia` is the file for `wlm`.
    `encoder` is True for the default sentence encoder, or another's name or folder.
    `sample` is the most documents to hold at a time. A corpus too large for the machine is sampled anyway.
    `options` say how to read files, as in docs/formats.md, and how to reach a URL.
    """
    corpus_options, catalog_options = share_options(sources, catalog, options)
    weigher = Weigher(weigh_by, wikipedia)
    click_log = read_clicks(clicks, options, progress)
    model = None if encoder is False else locate(encoder)
    loader = CorpusLoader(
        sources, None if language is None else language_of(language), progress, **corpus_options
    )
    wordnet = wordnet and loader.language.code == ENGLISH.code
    check_encoder(encoder, loader.language)
    progress("Reading thesauri", 0, None)
    files = read_files(thesauri, options.get("encoding"), loader.language)
    known = Thesauri(
        files,
        loader.language,
        wordnet=wordnet,
        vocabulary=vocabulary and loader.language.code == ENGLISH.code,
    )
    listed = known.listed
    searched = (
        None
        if catalog is None
        else read_catalog(catalog, listed, loader.language, progress, **catalog_options)
    )

    report = loader.report
    corpus, sampler = loader.load(sample)
    settings = Settings.for_size(report.documents)
    least = settings.min_document_frequency

    progress("Learning phrases", 0, None)
    sought = searched.lexicon.terms.keys if searched else []
    held = len(corpus)
    least_held = Settings.for_size(held).min_document_frequency
    lexicon = learn_lexicon(corpus, corpus_acronyms(corpus, least_held), listed, sought, least_held)
    weigher.count_in(corpus, wordnet=wordnet)
    encoded = sampled(searched.records if searched else corpus) if model else None
    words = None if searched or sampler else word_records(corpus, lexicon.terms)
    clicked = (searched.records if searched else corpus) if click_log else None
    prints = fingerprints(corpus)
    del corpus
    if not lexicon.terms.keys:
        raise TesaError(f"the corpus has no words to learn from: {report.summary()}")

    whole = with_rare_terms(lexicon, sampler, listed, sought, least) if sampler else nullcontext(lexicon)
    del lexicon
    with whole as lexicon:
        terms = lexicon.terms
        in_catalog = catalog_frequencies(searched, terms.keys, listed) if searched else {}
        part = searched_part(prints, terms, searched.records if searched else None, in_catalog)
        progress("Learning relatedness", 0, None)
        vectors = term_vectors(lexicon, settings.dimensions)
        draft = corpus_draft(lexicon, learn(lexicon, in_catalog, least), vectors, listed)
        usage = Usage.of(terms)
        everyday = VocabularyLinks(known.vocabulary, searched.lexicon if searched else lexicon, usage)
    del lexicon, terms

    progress("Merging sources", 0, None)
    meta: dict[str, object] = {
        **loader.language.stored,
        "settings": settings._asdict(),
        "corpus": _described(report, held, is_asked=sample is not None) | report.layout(),
    }
    fitted = fit(
        Corpus(draft, usage, part, words), known, everyday, searched, in_catalog, meta, EditLog({}, {})
    )
    frozen = weigher.weigh(fitted, progress)
    if model and encoded:
        frozen = with_encodings(frozen, encoded, model, progress)
    return Graph(with_clicks(frozen, click_log, clicked, progress) if click_log and clicked else frozen)


def _described(report: Report, held: int, *, is_asked: bool) -> dict[str, object]:
    if held == report.documents:
        return {"documents": held, "summary": report.summary()}
    cause = "" if is_asked else ", as the corpus is too large for this machine's memory (see --sample)"
    summary = f"{report.summary()} Learned from a sample of {held:,} and the rarer terms' documents{cause}."
    return {"documents": report.documents, "sample": held, "summary": summary}
