"""The terms that the rules block, as a graph's `meta` lists them."""

from typing import TYPE_CHECKING

import numpy as np

from tesa.analysis.literals import Literals
from tesa.analysis.symbols import has_symbol
from tesa.storage import Array

if TYPE_CHECKING:
    from tesa.graph.frozen import Frozen

EVERYWHERE = ""
"""In the place of a typed term's key, for a block that holds in every query."""


class Blocks:
    def __init__(self, frozen: "Frozen") -> None:
        self.names: dict[str, set[str]] = {}
        """By the key of a typed term, the names of what is kept from its queries. See `name_of`."""
        self._banned: list[int] = []
        self._edges: list[int] = []
        self._targets = frozen.targets
        for origin, term in frozen.meta.get("blocked", ()):
            node = frozen.keys.find(term)  # older graphs list the term by its key
            node = node if node >= 0 else frozen.find(frozen.rule_key(term))
            is_spelling = origin == (frozen.keys[node] if node >= 0 else frozen.rule_key(term))
            self.names.setdefault(origin, set()).update(_names(frozen, term, -1 if is_spelling else node))
            if node >= 0 and origin == EVERYWHERE:
                self._banned.append(node)
            elif node >= 0 and (source := frozen.keys.find(origin)) >= 0:
                row = frozen.edges(source)
                self._edges += (row.start + np.flatnonzero(frozen.targets[row] == node)).tolist()
        self.longest = max((origin.count(" ") + 1 for origin in self.names), default=0)
        """The most words in a typed term."""
        self.literals = Literals(
            origin for origin in self.names if origin and frozen.language.is_literal(origin)
        )

    def hide(self, edges: Array) -> Array:
        """For each edge, by its number, whether it is blocked. Only expansion reads such an edge."""
        return np.isin(edges, self._edges) | np.isin(self._targets[edges], self._banned)


def name_of(frozen: "Frozen", text: str, node: int = -1) -> str:
    """What a block knows a term by: its stems, as terms that share them find the same records.

    A term that its stems would confuse with another, such as `vitamin A`, goes by its text.
    """
    if (node >= 0 and frozen.exact_only[node]) or (has_symbol(text) and frozen.language.is_literal(text)):
        return _as_written(text)
    return frozen.stems[node] if node >= 0 else frozen.language.stems(text)


def _names(frozen: "Frozen", term: str, node: int) -> set[str]:
    """Of the term as the rule writes it and, with a node, of its other spellings."""
    if node < 0:
        return {_as_written(term), name_of(frozen, term)}
    names = {_as_written(term), name_of(frozen, frozen.labels[node], node)}
    if not frozen.exact_only[node]:
        names.update(name_of(frozen, text) for text in (term, *frozen.variants[node].split("\t")) if text)
    return names


def _as_written(text: str) -> str:
    return f"={text.lower()}"
