"""Fitting a built graph to a changed or another catalogue, without its corpus."""

from collections.abc import Container
from typing import Unpack

import numpy as np

from tesa.builder.assembly.catalog import catalog_frequencies, read_catalog
from tesa.builder.assembly.corpus_record import edge_scores, recall
from tesa.builder.assembly.fitting import fit
from tesa.builder.learning.corpus_edges import SOURCES
from tesa.builder.learning.encoding import sampled, with_encodings
from tesa.builder.learning.measure_scores import with_columns
from tesa.builder.thesauri.keyed_thesaurus import Listed, listed_spellings
from tesa.encoder.locating import require_libraries
from tesa.graph.edge_weights import merge
from tesa.graph.edits import Change, with_edges, with_nodes
from tesa.graph.freeze import fixed, thawed_nodes
from tesa.graph.frozen import MEASURED, RELATED, RULES, SCALE, Frozen
from tesa.index.targets import SourceOptions, Sources
from tesa.progress import Progress
from tesa.storage import Array

_ROUNDING = 0.005  # more than a weight can differ from the merger of its rounded scores


def adapt(old: Frozen, sources: Sources, progress: Progress, **options: Unpack[SourceOptions]) -> Frozen:
    if old.encodings:
        require_libraries()
    progress("Reading the graph", 0, None)
    draft, usage, thesauri = recall(old)
    listed = listed_spellings(thesauri)
    catalog = read_catalog(sources, listed, old.language, progress, **options)
    in_catalog = catalog_frequencies(catalog, usage.keys, listed)

    progress("Merging sources", 0, None)
    new = fit(draft, usage, thesauri, listed, catalog, in_catalog, old.meta)
    is_edited = _is_edited(old)
    new = _with_measured(new, old, is_edited)
    if old.encodings:
        new = with_encodings(new, sampled(catalog.records), old.encodings.model, progress)
    return _with_edits(new, old, np.flatnonzero(is_edited), listed)


def _is_edited(frozen: Frozen) -> Array:
    """For each edge, whether a rule, `with_terms` or networkx made or changed it after the build.

    The graph does not note edits. They are the edges that a build could not have given.
    """

    def scored_by(sources: Container[str]) -> Array:
        return np.asarray(frozen.scores[:, [source in sources for source in frozen.sources]].any(axis=1))

    untyped = {*SOURCES, "catalog"}
    is_linked = scored_by({*frozen.sources} - {*untyped, *MEASURED})  # by a thesaurus or an acronym
    is_learned = scored_by(untyped) & (frozen.relations == RELATED)
    merged = merge(frozen.sources, frozen.scores / np.float32(SCALE))
    is_reweighed = abs(merged - frozen.weights / SCALE) > _ROUNDING
    is_edited: Array = ~(is_linked | is_learned) | is_reweighed | scored_by({RULES})
    return is_edited


def _with_measured(new: Frozen, old: Frozen, is_edited: Array) -> Frozen:
    """The edges that stay keep their scores from `weigh_by`. New ones have none, for want of the corpus."""
    sources = [s for s in MEASURED if s in old.sources and old.scores[~is_edited, old.column(s)].any()]
    if not sources or not len(new.targets):
        return new
    numbers = np.fromiter(map(old.keys.find, new.keys), np.int32)
    origins, targets = numbers[new.origins()], numbers[new.targets]
    is_known = (origins >= 0) & (targets >= 0)
    return with_columns(new, {s: fixed(edge_scores(old, s)[origins, targets] * is_known) for s in sources})


def _with_edits(new: Frozen, old: Frozen, edges: Array, listed: Listed) -> Frozen:
    """With these edges as they were, and with the terms that were added or protected after the build."""
    origins, targets = old.origins()[edges], old.targets[edges]
    protected = np.flatnonzero(~old.expandable)
    unused = np.flatnonzero((old.frequency == 0) & (old.catalog_frequency == 0))
    added = unused[np.array([key not in listed for key in old.keys.take(unused)], bool)]
    nodes = thawed_nodes(old, np.unique(np.concatenate([origins, targets, protected, added])))
    lost = {key: node._replace(catalog_frequency=0) for key, node in nodes.items() if new.keys.find(key) < 0}
    new = with_nodes(new, lost)

    def moved(numbers: Array) -> list[int]:
        return list(map(new.keys.find, old.keys.take(numbers)))

    links = zip(moved(origins), moved(targets), edges.tolist(), strict=True)
    new = with_edges(new, {(origin, target): _edit(old, edge) for origin, target, edge in links})
    expandable = new.expandable.copy()
    expandable[moved(protected)] = False
    flags = {"expandable": expandable, "dictionary": np.union1d(new.dictionary, old.dictionary)}
    return Frozen(new.meta, {**new.arrays, **flags})


def _edit(old: Frozen, edge: int) -> Change:
    """A rule brings only its own score, as the edge's others may be from the earlier catalogue."""
    scores = old.edge_sources(old.scores[edge].tolist())
    own = {RULES: scores[RULES]} if RULES in scores else scores
    return Change(old.weights[edge] / SCALE, int(old.relations[edge]), own)
