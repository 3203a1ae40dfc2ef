"""Fitting a built graph to a changed or another catalogue, without its corpus."""

from collections.abc import Container
from typing import Unpack

import numpy as np

from tesa.builder.assembly.catalog import catalog_frequencies, read_catalog
from tesa.builder.assembly.corpus_record import (
    edge_scores,
    read_record,
    recall,
    recall_searched,
    recall_thesauri,
)
from tesa.builder.assembly.fitting import Corpus, fit
from tesa.builder.assembly.withdrawal import withdrawable
from tesa.builder.clicks.edges import with_earlier_links, without_click_edges
from tesa.builder.clicks.learning import with_clicks
from tesa.builder.learning.corpus_edges import SOURCES
from tesa.builder.learning.encoding import sampled, with_encodings
from tesa.builder.learning.measure_scores import with_columns
from tesa.builder.thesauri.thesauri import Paths, Thesauri, read_files
from tesa.builder.thesauri.vocabulary_links import VocabularyLinks
from tesa.clicks.reading import ClickSources, read_clicks
from tesa.encoder.locating import require_libraries
from tesa.errors import TesaError
from tesa.frozen.edge_weights import merge
from tesa.frozen.edit_log import EditLog, edit_log, logged_edges
from tesa.frozen.edits import Change, with_edges, with_nodes
from tesa.frozen.freeze import fixed, thawed_nodes
from tesa.frozen.frozen import MEASURED, RELATED, RULES, SCALE, Frozen, word_hash
from tesa.index.targets import SourceOptions, Sources
from tesa.progress import Progress
from tesa.storage import Array

_ROUNDING = 0.005  # more than a weight can differ from the merger of its rounded scores


def adapt(
    earlier: Frozen,
    sources: Sources,
    files: Paths,
    clicks: ClickSources | None,
    progress: Progress,
    **options: Unpack[SourceOptions],
) -> Frozen:
    click_log, old = read_clicks(clicks, options, progress), without_click_edges(earlier)
    if old.encodings:
        require_libraries()
    progress("Reading the graph", 0, None)
    record = read_record(old)
    thesauri = recall_thesauri(old, record, read_files(files, options.get("encoding"), old.language))
    catalog = read_catalog(sources, thesauri.listed, old.language, progress, **options)
    used = np.flatnonzero(old.frequency)
    keys = old.keys.take(used)
    in_catalog = catalog_frequencies(catalog, keys, thesauri.listed)
    earlier_part = recall_searched(old, record)
    documents = dict(zip(keys, old.frequency[used].tolist(), strict=True))
    own = set(withdrawable(earlier_part, documents, catalog.records, in_catalog))
    if (withdrawn := own - in_catalog.keys()).issuperset(keys):
        raise TesaError("the graph was built from a catalogue that shares no word with this one; build anew")
    searched = earlier_part._replace(keys=sorted(own - withdrawn))
    draft, usage = recall(old, record, used[[key not in withdrawn for key in keys]])

    progress("Merging sources", 0, None)
    everyday, log = VocabularyLinks(thesauri.vocabulary, catalog.lexicon, usage), edit_log(old)
    new = fit(Corpus(draft, usage, searched), thesauri, everyday, catalog, in_catalog, dict(old.meta), log)
    is_edited = _is_edited(old)
    new = _with_measured(new, old, is_edited)
    if old.encodings:
        new = with_encodings(new, sampled(catalog.records), old.encodings.model, progress)
    clicked = set(earlier.clicks.words if earlier.clicks else ())
    new = _with_edits(new, old, np.flatnonzero(is_edited), thesauri, log, clicked)
    if click_log:
        return with_clicks(new, click_log, catalog.records, progress)
    return with_earlier_links(new, earlier, catalog.records)


def _is_edited(frozen: Frozen) -> Array:
    """For each edge, whether it was set after the build: the log says so, or a build could not give it."""

    def scored_by(sources: Container[str]) -> Array:
        return np.asarray(frozen.scores[:, [source in sources for source in frozen.sources]].any(axis=1))

    untyped = {*SOURCES, "catalog"}
    is_linked = scored_by({*frozen.sources} - {*untyped, *MEASURED})  # by a thesaurus or an acronym
    is_learned = scored_by(untyped) & (frozen.relations == RELATED)
    merged = merge(frozen.sources, frozen.scores / np.float32(SCALE))
    is_reweighed = abs(merged - frozen.weights / SCALE) > _ROUNDING
    is_edited: Array = ~(is_linked | is_learned) | is_reweighed | scored_by({RULES})
    is_edited[logged_edges(frozen)] = True
    return is_edited


def _with_measured(new: Frozen, old: Frozen, is_edited: Array) -> Frozen:
    """The new graph with the old one's scores from `weigh_by`. A new edge has none: that needs the corpus."""
    sources = [s for s in MEASURED if s in old.sources and old.scores[~is_edited, old.column(s)].any()]
    if not sources or not len(new.targets):
        return new
    numbers = np.fromiter(map(old.keys.find, new.keys), np.int32)
    origins, targets = numbers[new.origins()], numbers[new.targets]
    is_known = (origins >= 0) & (targets >= 0)
    return with_columns(new, {s: fixed(edge_scores(old, s)[origins, targets] * is_known) for s in sources})


def _with_edits(
    new: Frozen, old: Frozen, edges: Array, thesauri: Thesauri, log: EditLog, clicked: set[str]
) -> Frozen:
    """The new graph with these edges of the old one, and the terms that were added or protected in it."""
    origins, targets = old.origins()[edges], old.targets[edges]
    protected = np.flatnonzero(~old.expandable)
    unused = np.flatnonzero((old.frequency == 0) & (old.catalog_frequency == 0))
    derived = set(old.keys.take(np.intersect1d(unused, np.delete(old.origins(), edges))))  # such as lemmas

    def is_built(key: str) -> bool:
        lists = (thesauri.listed, thesauri.vocabulary.sense_words, clicked, derived)
        return any(key in keys for keys in lists) or old.in_dictionary(key)

    added = unused[np.array([key in log.nodes or not is_built(key) for key in old.keys.take(unused)], bool)]
    nodes = thawed_nodes(old, np.unique(np.concatenate([origins, targets, protected, added])))
    lost = {key: node._replace(catalog_frequency=0) for key, node in nodes.items() if new.keys.find(key) < 0}
    new = with_nodes(new, lost)

    def moved(numbers: Array) -> list[int]:
        return list(map(new.keys.find, old.keys.take(numbers)))

    links = zip(moved(origins), moved(targets), edges.tolist(), strict=True)
    new = with_edges(new, {(origin, target): _edit(old, edge) for origin, target, edge in links})
    expandable = new.expandable.copy()
    expandable[moved(protected)] = False
    known = np.fromiter(map(word_hash, filter(old.in_dictionary, nodes)), np.uint32)
    flags = {"expandable": expandable, "dictionary": np.union1d(new.dictionary, known)}
    return Frozen(new.meta, {**new.arrays, **flags})


def _edit(old: Frozen, edge: int) -> Change:
    """The change that gives an edge again. A rule brings only its own score: the others may be outdated."""
    scores = old.edge_sources(old.scores[edge].tolist())
    own = {RULES: scores[RULES]} if RULES in scores else scores
    return Change(old.weights[edge] / SCALE, int(old.relations[edge]), own)
