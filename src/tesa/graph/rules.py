"""Applying the operator's rules to a loaded graph."""

import numpy as np

from tesa.frozen.edits import Change, edge_between, with_edges, with_nodes, without_edges
from tesa.frozen.freeze import Node
from tesa.frozen.frozen import RELATED, RELATIONS, RULES, Frozen, word_hash
from tesa.graph.rules_file import Rule

_USUAL_WEIGHT = {"synonym": 0.8, "narrower": 0.5, "broader": 0.2, "related": 0.3}


def apply_rules(frozen: Frozen, rules: list[Rule]) -> Frozen:
    """The graph with the rules applied.

    A later rule overrules an earlier one on the same link. A term that is blocked alone stays blocked.

    A block is only noted. Were it to add a node or take an edge away, queries would be read differently.
    """
    loaded, shared = vars(frozen).get("encodings"), frozen.shared
    named = {
        frozen.rule_key(term): Node(term)
        for rule in reversed(rules)
        if rule.verb != "block"
        for term in rule.terms
    }
    frozen = with_nodes(frozen, {key: node for key, node in named.items() if frozen.find(key) < 0})
    # A listed word is not corrected. A listed phrase has no parts, so a link must not make it one.
    protected = {frozen.rule_key(rule.terms[0]) for rule in rules if rule.verb == "protect"}
    listed = [word_hash(key) for key in named if " " not in key or key in protected]
    flags = {
        "dictionary": np.union1d(frozen.dictionary, np.array(listed, np.uint32)),
        "expandable": frozen.expandable.copy(),
    }
    changes: dict[tuple[int, int], Change | None] = {}
    blocks: dict[tuple[str, ...], list[list[str]]] = {}
    for verb, terms, weight in rules:
        keys = tuple(known_key(frozen, term) for term in terms)
        first, *other = map(frozen.keys.find, keys)
        if verb == "protect":
            flags["expandable"][first] = False
        elif verb == "block":
            blocks.setdefault(keys, []).append([keys[0] if other else "", terms[-1]])
        else:
            blocks.pop(keys, None)
            weight = weight or _USUAL_WEIGHT[verb]
            if verb != "weight":
                relation = RELATIONS.index(verb)
            elif earlier := changes.get((first, other[0])):
                relation = earlier.relation
            else:
                at = edge_between(frozen, first, other[0])
                relation = int(frozen.relations[at]) if at >= 0 else RELATED
            changes[first, other[0]] = Change(weight, relation, {RULES: weight})

    blocked = [*frozen.meta.get("blocked", ()), *(pair for pairs in blocks.values() for pair in pairs)]
    meta = {**frozen.meta, "rules": len(rules), "blocked": blocked}
    ruled = with_edges(Frozen(meta, {**frozen.arrays, **flags}), changes)
    ruled.shared = shared
    if loaded and "encoder" in vars(loaded) and ruled.encodings:
        ruled.encodings.encoder = loaded.encoder  # it takes a second to start, and rules do not change it
    return ruled


def known_key(frozen: Frozen, term: str) -> str:
    """A rule's term as the graph has it, which may be in its other case."""
    node = frozen.find(key := frozen.rule_key(term))
    return frozen.keys[node] if node >= 0 else key


def without_blocked_edges(frozen: Frozen) -> Frozen:
    """The graph for a tool that knows nothing of blocks."""
    if not frozen.blocks.names:
        return frozen
    return without_edges(frozen, np.flatnonzero(frozen.blocks.hide(np.arange(len(frozen.targets)))))
