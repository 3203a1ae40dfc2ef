"""Making a graph from another with a few nodes and edges changed, without building it again."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from tesa.frozen.freeze import Node, fixed, node_arrays
from tesa.frozen.frozen import SCALE, Frozen
from tesa.storage import Array, Strings, named, offsets_of, section

EDGE_COLUMNS = ("edge_targets", "edge_weights", "edge_relations", "edge_scores", "edge_senses")


class Change(NamedTuple):
    """What an edge becomes. It keeps the scores that it had, and gains these."""

    weight: float
    relation: int
    scores: Mapping[str, float]


def with_nodes(frozen: Frozen, nodes: Mapping[str, Node]) -> Frozen:
    """The graph with more nodes, which have no edges yet."""
    if not nodes:
        return frozen
    keys = sorted(nodes)
    places = [bisect_left(frozen.keys, key) for key in keys]
    added = node_arrays(keys, [nodes[key] for key in keys], frozen.language, frozen.vectors.shape[1])
    arrays = dict(frozen.arrays)
    for name in {name.partition(".")[0] for name in added}:
        if name in added:
            arrays[name] = np.insert(arrays[name], places, added[name], axis=0)
        else:
            old, new = (Strings(section(table, name)) for table in (arrays, added))
            arrays |= named(name, old.inserted(places, new, findable=name == "keys").arrays)
    old_numbers = np.arange(len(frozen.keys), dtype=np.int32)
    renumbered = old_numbers + np.searchsorted(places, old_numbers, "right").astype(np.int32)
    arrays["edge_starts"] = np.insert(frozen.starts, places, frozen.starts[places])
    arrays |= {name: renumbered[arrays[name]] for name in ("edge_targets", "cues", "definitions.terms")}
    return Frozen(frozen.meta, arrays)


def with_edges(frozen: Frozen, changes: Mapping[tuple[int, int], Change | None]) -> Frozen:
    """The graph with these edges added, changed or, for None, removed."""
    if not changes:
        return frozen
    sources = sorted({*frozen.sources, *(name for c in changes.values() if c for name in c.scores)})
    columns = {name: frozen.arrays[name] for name in EDGE_COLUMNS}
    columns["edge_scores"] = np.zeros((len(frozen.targets), len(sources)), np.uint16)
    columns["edge_scores"][:, [sources.index(name) for name in frozen.sources]] = frozen.scores

    removed, rows = [], []
    counts = np.diff(frozen.starts)
    for (origin, target), change in sorted(changes.items()):
        scores = np.zeros(len(sources), np.uint16)
        if (at := edge_between(frozen, origin, target)) >= 0:
            removed.append(at)
            scores = columns["edge_scores"][at].copy()
        if change:
            scores[[sources.index(name) for name in change.scores]] = fixed(
                np.array([*change.scores.values()])
            )
            weight = fixed(np.array(change.weight))
            rows.append((frozen.starts[origin + 1], target, weight, change.relation, scores, -1))
        counts[origin] += bool(change) - (at >= 0)

    places = np.array([row[0] for row in rows], np.int64)
    places -= np.searchsorted(sorted(removed), places)
    for n, name in enumerate(EDGE_COLUMNS, 1):
        values: Any = np.array([row[n] for row in rows]).reshape(len(rows), *columns[name].shape[1:])
        columns[name] = np.insert(np.delete(columns[name], removed, axis=0), places, values, axis=0)
    starts = offsets_of(counts)
    for origin in {origin for origin, _ in changes}:
        _sort_row(columns, slice(starts[origin], starts[origin + 1]))
    return Frozen({**frozen.meta, "sources": sources}, {**frozen.arrays, **columns, "edge_starts": starts})


def without_edges(frozen: Frozen, edges: Array) -> Frozen:
    """The graph without the edges that have these distinct numbers."""
    if not len(edges):
        return frozen
    columns = {name: np.delete(frozen.arrays[name], edges, axis=0) for name in EDGE_COLUMNS}
    starts = frozen.starts - np.sort(edges).searchsorted(frozen.starts)
    return Frozen(frozen.meta, {**frozen.arrays, **columns, "edge_starts": starts})


def edge_between(frozen: Frozen, origin: int, target: int) -> int:
    """The edge's number, or -1."""
    found = np.flatnonzero(frozen.targets[frozen.edges(origin)] == target)
    return int(frozen.starts[origin] + found[0]) if len(found) else -1


def _sort_row(columns: dict[str, Array], row: slice) -> None:
    order = np.lexsort((columns["edge_targets"][row], SCALE - columns["edge_weights"][row]))
    for column in columns.values():
        column[row] = column[row][order]
