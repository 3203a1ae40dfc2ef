"""From judged queries to a report."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from fnmatch import filter as matching
from pathlib import Path
from typing import Unpack

from tesa.analysis.language import Language
from tesa.catalog.memory import FIELDS, MemoryCatalog
from tesa.catalog.protocol import Catalog
from tesa.corpus import Document, Report
from tesa.encoder.locating import locate
from tesa.errors import OptionError
from tesa.evaluation.search import tuning
from tesa.evaluation.search.comparing import compare
from tesa.evaluation.search.judging import LIVE_TIMEOUT, Judge
from tesa.evaluation.search.report import SearchReport
from tesa.evaluation.search.sources import Sources
from tesa.expander import Expander
from tesa.expander.options import Options
from tesa.expander.tuning import Tuning, read_tuning
from tesa.graph.building import build
from tesa.graph.graph import Graph, frozen_of, load
from tesa.graph.rules import apply_rules
from tesa.graph.rules_file import read_rules
from tesa.index.analyzed import analyze, with_language
from tesa.index.elastic.address import shown
from tesa.index.embedded import EmbeddedIndex
from tesa.index.protocol import Access, Index
from tesa.index.targets import open_index
from tesa.progress import Progress, silent
from tesa.query.fields import DEFAULT_FIELDS, name_and_boost
from tesa.storage import StrPath


def evaluate_search(
    sources: Sources,
    *,
    graph: Graph | StrPath | None = None,
    corpus: Sequence[str] = (),
    thesauri: Sequence[str] = (),
    wordnet: bool = True,
    encoder: bool | StrPath = False,
    rules: StrPath | None = None,
    settings: StrPath | None = None,
    live: bool = False,
    index: StrPath | None = None,
    engine: str | None = None,
    fields: Sequence[str] = DEFAULT_FIELDS,
    strength: str = "normal",
    match: str = "bounded",
    operator: str = "or",
    minimum_should_match: int | str | None = None,
    losses: int = 5,
    tune: bool = False,
    progress: Progress = silent,
    **access: Unpack[Access],
) -> SearchReport:
    """Compare plain and expanded search. Each argument is a flag of `tesa eval search`."""
    options = Options(
        fields=fields,
        strength=strength,
        match=match,
        operator=operator,
        minimum_should_match=minimum_should_match,
    )
    fields = _known(options.fields)
    if tune and settings is not None:
        raise OptionError("settings", "cannot be combined with tuning, which starts from the defaults")
    if graph is not None and (corpus or thesauri):
        raise OptionError("corpus" if corpus else "thesauri", "cannot be combined with a graph")
    if sources.tags:
        _keep_tags_out(sources.catalog, graph, index, corpus, fields)
    if encoder is not False:
        if graph is not None:
            raise OptionError("encoder", "cannot be combined with a graph, which has its own or none")
        locate(encoder)  # so that a wrong one is refused before the catalogue is indexed
    chosen = Tuning() if settings is None else read_tuning(settings)
    collection = sources.collection(access, progress)
    if tune:
        tuning.check_tunable(len(collection.topics))
    if graph is not None and not isinstance(graph, Graph):
        graph = load(graph)
    live_index = None if index is None else open_index(index, **access)

    language = with_language(collection.documents, None)[1] if graph is None else frozen_of(graph).language
    ruled = None if rules is None else read_rules(rules, language)

    with _catalog(collection.documents, language, engine, access, progress) as catalog:
        if live_index is None and live:
            progress("Indexing the corpus", 0, None)
            live_index = index_in_memory(collection.documents, language)
        if graph is None:
            graph = build(
                corpus or collection.documents,
                catalog=collection.documents if corpus else None,
                thesauri=thesauri,
                wordnet=wordnet,
                encoder=encoder,
                progress=progress,
                **(access if corpus else {}),
            )
        in_use = graph if ruled is None else Graph(apply_rules(frozen_of(graph), ruled))

        def expander_with(values: Tuning) -> Expander:
            return Expander(
                in_use,
                live_index,
                settings=values._asdict(),
                timeout=LIVE_TIMEOUT,
                strength=strength,
                match=match,
            )

        judge = Judge(catalog, collection.topics, fields, operator, minimum_should_match, language)
        comparison = compare(judge, expander_with(chosen), losses, progress)
        tuned = tuning.tune(judge, expander_with, progress) if tune else None
    mode = "graph" if live_index is None else "live"
    return SearchReport(collection, engine and shown(engine), mode, options, chosen, comparison, tuned)


def _keep_tags_out(
    catalog: Sequence[str], graph: object, index: object, corpus: Sequence[str], fields: Sequence[str]
) -> None:
    """Refuse any option that would let the graph or the search see the tags, which are the answers."""
    for option, value in (("graph", graph), ("index", index)):
        if value is not None:
            raise OptionError(option, "may have learned from the tags; with --tags, give a --corpus instead")
    if any(Path(own).resolve().is_relative_to(Path(other).resolve()) for own in catalog for other in corpus):
        raise OptionError("corpus", "holds the catalogue, and so its tags; leave it out")
    if any(matching(["keywords"], name) for name, _ in map(name_and_boost, fields)):
        raise OptionError("fields", "cannot include keywords with --tags, where they are the answers")


def index_in_memory(documents: Sequence[Document], language: Language | None = None) -> Index:
    return EmbeddedIndex.of(analyze(documents, Report(), language))


def _known(fields: Sequence[str]) -> Sequence[str]:
    """The fields, if the records have them. An engine would accept any name, and find nothing."""
    for name, _ in map(name_and_boost, fields):
        if not matching(FIELDS, name):
            raise OptionError("fields", f"{name!r} is not one of {', '.join(FIELDS)}; `text` is the abstract")
    return fields


def _catalog(
    documents: Sequence[Document], language: Language, engine: str | None, access: Access, progress: Progress
) -> AbstractContextManager[Catalog]:
    if engine is None:
        progress("Indexing the catalogue", 0, None)
        return nullcontext(MemoryCatalog(documents, language))
    from tesa.catalog.temporary import temporary_catalog

    return temporary_catalog(engine, documents, access, progress, analyzer=language.name.lower())
