"""From a folder of judged queries to a report."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from fnmatch import filter as matching
from typing import Unpack

from tesa.builder.pipeline import build
from tesa.catalog.memory import FIELDS, MemoryCatalog
from tesa.catalog.protocol import Catalog
from tesa.corpus import Document, Report
from tesa.encoder.locating import locate
from tesa.errors import OptionError
from tesa.evaluation.search import tuning
from tesa.evaluation.search.collection import read_collection
from tesa.evaluation.search.comparing import compare
from tesa.evaluation.search.judging import LIVE_TIMEOUT, Judge
from tesa.evaluation.search.report import SearchReport
from tesa.expander import Expander
from tesa.expander.options import Options
from tesa.expander.tuning import Tuning, read_tuning
from tesa.graph.graph import Graph, frozen_of, load
from tesa.graph.rules import apply_rules
from tesa.graph.rules_file import read_rules
from tesa.index.analyzed import analyze
from tesa.index.elastic.address import shown
from tesa.index.embedded import EmbeddedIndex
from tesa.index.protocol import Access, Index
from tesa.index.targets import open_index
from tesa.progress import Progress, silent
from tesa.query.fields import DEFAULT_FIELDS, name_and_boost
from tesa.storage import StrPath


def evaluate_search(
    folder: StrPath,
    *,
    split: str | None = None,
    graph: Graph | StrPath | None = None,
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
    """Compare plain and expanded search on a BEIR folder. Each argument is a flag of `tesa eval search`."""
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
    if encoder is not False:
        if graph is not None:
            raise OptionError("encoder", "cannot be combined with a graph, which has its own or none")
        locate(encoder)  # so that a wrong one is refused before the catalogue is indexed
    chosen = Tuning() if settings is None else read_tuning(settings)
    ruled = None if rules is None else read_rules(rules)
    collection = read_collection(folder, split, progress)
    if tune:
        tuning.check_tunable(len(collection.topics))
    if graph is not None and not isinstance(graph, Graph):
        graph = load(graph)
    corpus = None if index is None else open_index(index, **access)

    with _catalog(collection.documents, engine, access, progress) as catalog:
        if corpus is None and live:
            progress("Indexing the corpus", 0, None)
            corpus = index_in_memory(collection.documents)
        if graph is None:
            graph = build(collection.documents, wordnet=wordnet, encoder=encoder, progress=progress)
        in_use = graph if ruled is None else Graph(apply_rules(frozen_of(graph), ruled))

        def expander_with(values: Tuning) -> Expander:
            return Expander(
                in_use,
                corpus,
                settings=values._asdict(),
                timeout=LIVE_TIMEOUT,
                strength=strength,
                match=match,
            )

        judge = Judge(catalog, collection.topics, fields, operator, minimum_should_match)
        comparison = compare(judge, expander_with(chosen), losses, progress)
        tuned = tuning.tune(judge, expander_with, progress) if tune else None
    mode = "graph" if corpus is None else "live"
    return SearchReport(collection, engine and shown(engine), mode, options, chosen, comparison, tuned)


def index_in_memory(documents: Sequence[Document]) -> Index:
    return EmbeddedIndex.of(analyze(documents, Report()))


def _known(fields: Sequence[str]) -> Sequence[str]:
    """An engine takes a field that it lacks in silence, and finds nothing."""
    for name, _ in map(name_and_boost, fields):
        if not matching(FIELDS, name):
            raise OptionError("fields", f"{name!r} is not one of {', '.join(FIELDS)}; `text` is the abstract")
    return fields


def _catalog(
    documents: Sequence[Document], engine: str | None, access: Access, progress: Progress
) -> AbstractContextManager[Catalog]:
    if engine is None:
        progress("Indexing the catalogue", 0, None)
        return nullcontext(MemoryCatalog(documents))
    from tesa.catalog.temporary import temporary_catalog

    return temporary_catalog(engine, documents, access, progress)
