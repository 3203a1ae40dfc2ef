"""The terms that the rules block, as a graph's `meta` lists them."""

from collections.abc import Iterable

import numpy as np

from tesa.analysis.literals import Literals
from tesa.analysis.symbols import has_symbol
from tesa.frozen.nodes import Nodes
from tesa.storage import Array

EVERYWHERE = ""
"""In the place of a typed term's key, for a block that holds in every query."""


class Blocks:
    def __init__(self, nodes: Nodes, blocked: Iterable[list[str]], starts: Array, targets: Array) -> None:
        """`blocked` has pairs of a typed term's key and a term. `starts` and `targets` are the edges."""
        self.names: dict[str, set[str]] = {}
        """By the key of a typed term, the names of what is kept from its queries. See `name_of`."""
        self._banned: list[int] = []
        self._edges: list[int] = []
        self._targets = targets
        for origin, term in blocked:
            node = nodes.keys.find(term)  # older graphs list the term by its key
            node = node if node >= 0 else nodes.find(nodes.rule_key(term))
            is_spelling = origin == (nodes.keys[node] if node >= 0 else nodes.rule_key(term))
            self.names.setdefault(origin, set()).update(_names(nodes, term, -1 if is_spelling else node))
            if node >= 0 and origin == EVERYWHERE:
                self._banned.append(node)
            elif node >= 0 and (source := nodes.keys.find(origin)) >= 0:
                row = targets[starts[source] : starts[source + 1]]
                self._edges += (starts[source] + np.flatnonzero(row == node)).tolist()
        self.longest = max((origin.count(" ") + 1 for origin in self.names), default=0)
        """The most words in a typed term."""
        self.literals = Literals(
            origin for origin in self.names if origin and nodes.language.is_literal(origin)
        )

    def hide(self, edges: Array) -> Array:
        """For each edge, by its number, whether it is blocked. Only expansion reads such an edge."""
        return np.isin(edges, self._edges) | np.isin(self._targets[edges], self._banned)


def name_of(nodes: Nodes, text: str, node: int = -1) -> str:
    """The name under which a term is blocked: its stems, as terms that share them find the same records.


    A term that its stems would confuse with another, such as `vitamin A`, goes by its text.
    """
    if (node >= 0 and nodes.exact_only[node]) or (has_symbol(text) and nodes.language.is_literal(text)):
        return _as_written(text)
    return nodes.stems[node] if node >= 0 else nodes.language.stems(text)


def _names(nodes: Nodes, term: str, node: int) -> set[str]:
    """The names that a block covers: the rule's own term and, with a node, its other spellings."""
    if node < 0:
        return {_as_written(term), name_of(nodes, term)}
    names = {_as_written(term), name_of(nodes, nodes.labels[node], node)}
    if not nodes.exact_only[node]:
        names.update(name_of(nodes, text) for text in (term, *nodes.variants[node].split("\t")) if text)
    return names


def _as_written(text: str) -> str:
    return f"={text.lower()}"
