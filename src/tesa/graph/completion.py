"""Completing a term that is partly typed."""

import re
from bisect import bisect_left

import numpy as np

from tesa.frozen.frozen import Frozen

_LONGEST_ENDING = 2  # a key may lack this many of its word's last letters, as `diagnos` does
_LABELS_READ = 200


def completions(frozen: Frozen, typed: str, limit: int) -> list[int]:
    """The term itself, if it is one, and then the most frequent terms that start with it.

    Where the graph knows a catalogue, they are those that find its records, and are counted there.
    """
    key = frozen.language.term_key(typed)
    if not key:
        return []
    # Folding takes a word to be whole, so the last one is also tried as it was typed.
    head, space, _ = key.rpartition(" ")
    last = re.findall(r"[^\W_]+", typed)[-1].lower()
    endings = {last, last.upper(), re.sub("[ao]e", "e", last) if len(last) > 3 else last}
    heads = {head + space, head.upper() + space, head.lower() + space}
    prefixes = {key} | {start + ending for start in heads for ending in endings}
    found = {node for prefix in prefixes for node in _most_frequent(frozen, prefix, limit)}
    if len(last) > _LONGEST_ENDING + 1:
        nearby = _most_frequent(frozen, head + space + last[:-_LONGEST_ENDING], _LABELS_READ)
        found.update(node for node in nearby if frozen.labels[node].lower().startswith(typed.strip().lower()))
    if (exact := frozen.find(key)) >= 0:
        found.add(exact)
    offered = (node for node in found if frozen.reach[node] or _may_lead_on(frozen, node))
    return sorted(offered, key=lambda node: (node != exact, -frozen.reach.item(node), node))[:limit]


def _may_lead_on(frozen: Frozen, node: int) -> bool:
    """Without a catalogue, a term that the corpus lacks is offered if it has edges, or there is no corpus."""
    return not frozen.has_catalog and (frozen.starts[node] < frozen.starts[node + 1] or not frozen.documents)


def _most_frequent(frozen: Frozen, prefix: str, limit: int) -> list[int]:
    first, end = bisect_left(frozen.keys, prefix), bisect_left(frozen.keys, prefix + "\U0010ffff")
    order = np.argsort(-frozen.reach[first:end].astype(np.int64), kind="stable")
    nodes: list[int] = (first + order[:limit]).tolist()
    return nodes
