"""Applying the operator's rules to a loaded graph."""

import numpy as np

from tesa.analysis.words import term_key
from tesa.graph.edits import Change, edge_between, with_edges, with_nodes
from tesa.graph.freeze import Node
from tesa.graph.frozen import RELATED, RELATIONS, RULES, Frozen, word_hash
from tesa.graph.rules_file import Rule

_USUAL_WEIGHT = {"synonym": 0.8, "narrower": 0.5, "broader": 0.2, "related": 0.3}


def apply_rules(frozen: Frozen, rules: list[Rule]) -> Frozen:
    """A later rule overrules an earlier one on the same link. A term that is blocked alone stays blocked."""
    missing = {term_key(term): Node(term) for rule in reversed(rules) for term in rule.terms}
    frozen = with_nodes(frozen, {key: node for key, node in missing.items() if frozen.find(key) < 0})
    known = np.array([word_hash(key) for key in missing], np.uint32)
    flags = {
        "dictionary": np.union1d(frozen.dictionary, known),
        "expandable": frozen.expandable.copy(),
        "addable": frozen.addable.copy(),
    }
    changes: dict[tuple[int, int], Change | None] = {}
    banned = []
    for verb, terms, weight in rules:
        first, *other = (frozen.find(term_key(term)) for term in terms)
        if verb == "protect":
            flags["expandable"][first] = False
        elif not other:
            banned.append(first)
        elif verb == "block":
            changes[first, other[0]] = None
        else:
            weight = weight or _USUAL_WEIGHT[verb]
            if verb != "weight":
                relation = RELATIONS.index(verb)
            elif earlier := changes.get((first, other[0])):
                relation = earlier.relation
            else:
                at = edge_between(frozen, first, other[0])
                relation = int(frozen.relations[at]) if at >= 0 else RELATED
            changes[first, other[0]] = Change(weight, relation, {RULES: weight})

    # A blocked term could still come by another way, so the expander is told too.
    blocked = [[frozen.keys[a], frozen.keys[b]] for (a, b), change in changes.items() if change is None]
    blocked += [["", frozen.keys[node]] for node in banned]
    if banned:
        flags["addable"][banned] = False
        incoming = np.flatnonzero(np.isin(frozen.targets, banned))
        origins = np.searchsorted(frozen.starts, incoming, "right") - 1
        changes |= dict.fromkeys(zip(origins.tolist(), frozen.targets[incoming].tolist(), strict=True))
        changes |= {link: None for link in changes if link[1] in banned}
    meta = {**frozen.meta, "rules": len(rules), "blocked": [*frozen.meta.get("blocked", ()), *blocked]}
    return with_edges(Frozen(meta, {**frozen.arrays, **flags}), changes)
