"""What was edited in networkx. The graph keeps it, so that adapting can make the same edits again."""

from typing import Any, NamedTuple

import numpy as np

from tesa.frozen.freeze import thawed_nodes
from tesa.frozen.frozen import Frozen
from tesa.storage import Array, packed, unpacked

_ATTRIBUTES = ("label", "focus", "expandable", "addable", "fragile", "variants", "ambiguous", "kind")


class EditLog(NamedTuple):
    """The nodes and edges that were set or deleted, by their terms' keys."""

    nodes: dict[str, dict[str, Any] | None]
    """The attributes that were set, or None for a node that was deleted."""
    edges: dict[str, dict[str, bool]]
    """By origin and target: True for an edge that was added or changed, False for one that was deleted."""

    def pairs(self, *, kept: bool) -> list[tuple[str, str]]:
        """The ends of the edges that were set or, without `kept`, deleted."""
        return [(a, b) for a, row in self.edges.items() for b, is_kept in row.items() if is_kept == kept]


def edit_log(frozen: Frozen) -> EditLog:
    return EditLog(*unpacked(frozen.arrays["edits"])) if "edits" in frozen.arrays else EditLog({}, {})


def logged_edges(frozen: Frozen) -> Array:
    """The numbers of the edges that the graph's log says were added or changed."""
    ends = [list(map(frozen.keys.find, pair)) for pair in edit_log(frozen).pairs(kept=True)]
    edges = frozen.edges_between(*np.array(ends, np.int64).reshape(-1, 2).T)
    return np.compress(edges >= 0, edges)


def with_edit_log(new: Frozen, old: Frozen) -> Frozen:
    """`new` with a log of the edits: those in the log of `old`, and each difference between the two."""
    log = edit_log(old)
    before, after = (thawed_nodes(each, np.arange(len(each.keys))) for each in (old, new))
    log.nodes.update(dict.fromkeys(sorted(before.keys() - after.keys())))
    for key, node in after.items():
        values = {name: getattr(node, name) for name in _ATTRIBUTES}
        if changed := {name: v for name, v in values.items() if v != getattr(before.get(key), name, None)}:
            log.nodes[key] = (log.nodes.get(key) or {}) | changed

    numbers = np.fromiter(map(new.keys.find, before), np.int64, len(before))
    origins, targets = numbers[old.origins()], numbers[old.targets]
    found = new.edges_between(origins, targets)
    deleted = (found < 0) & (origins >= 0) & (targets >= 0)
    kept = np.flatnonzero(found >= 0)
    is_changed = np.ones(len(new.targets), bool)
    is_changed[found[kept]] = _differ(old, kept, new, found[kept])
    for ours, theirs, is_kept in (
        (origins[deleted], targets[deleted], False),
        (new.origins()[is_changed], new.targets[is_changed], True),
    ):
        for origin, target in zip(new.keys.take(ours), new.keys.take(theirs), strict=True):
            log.edges.setdefault(origin, {})[target] = is_kept
    return Frozen(new.meta, {**new.arrays, "edits": packed(log)}) if any(log) else new


def _differ(old: Frozen, theirs: Array, new: Frozen, ours: Array) -> Array:
    """For each pair of edges, whether the weights, the relations or any scores differ."""
    differ: Array = (old.weights[theirs] != new.weights[ours]) | (
        old.relations[theirs] != new.relations[ours]
    )
    for source in {*old.sources, *new.sources}:
        first, second = (
            graph.scores[edges, graph.column(source)] if source in graph.sources else 0
            for graph, edges in ((old, theirs), (new, ours))
        )
        differ |= first != second
    return differ
