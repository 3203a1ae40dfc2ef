"""The longest of the graph's terms that a run of the query's words starts with."""

from collections.abc import Iterator, Mapping, Sequence, Set
from copy import copy
from typing import NamedTuple, Self

import numpy as np

from tesa.analysis.words import BREAK
from tesa.expander.reading.query_words import Word
from tesa.expander.reading.word_tables import beginnings, word_tables
from tesa.expander.reading.written_forms import Form
from tesa.frozen.frozen import RULES, VOCABULARY, Frozen
from tesa.storage import Array

Forms = Mapping[int, list[Form]]
"""By where they start in the query."""


class Term(NamedTuple):
    size: int
    """In tokens."""
    node: int
    whole: bool = False
    """A thesaurus or a rule knows it, or it is also written as one word, so its parts do not count."""
    ruled: bool = False


class TermMatcher:
    def __init__(self, frozen: Frozen) -> None:
        self._frozen = frozen
        self._ruled = {frozen.keys[node]: node for node in _named_by_rules(frozen)}
        self._odd_names = _odd_names(frozen)
        self._exact = self._odd_names | self._ruled
        self._hidden: Set[int] = frozenset()
        self._exact_beginnings = beginnings(self._exact)
        self.beginnings = word_tables(frozen).beginnings | self._exact_beginnings
        linked = np.union1d(*linked_by(frozen, RULES)).tolist()
        self.linked_phrases = {
            node for node in linked if " " in frozen.keys[node] and frozen.expandable[node]
        }
        """The terms of several words that a rule links, or links to."""
        listed = {written: frozen.keys.find(key) for written, key in frozen.meta.get("literals", {}).items()}
        self.literals = {written: node for written, node in listed.items() if node >= 0}
        """The nodes of the thesauri's and the rules' terms that are matched as written."""
        self.literals |= {key: node for key, node in self._ruled.items() if frozen.language.is_literal(key)}

    def without_linked_phrases(self) -> Self:
        """A matcher that reads as if no rule linked a phrase."""
        frozen, other = self._frozen, copy(self)
        ruled = {key: node for key, node in self._ruled.items() if node not in self.linked_phrases}
        other._exact, other._ruled = self._odd_names | ruled, ruled
        other._hidden = {node for node in self.linked_phrases if _is_only_in_rules(frozen, node)}
        return other

    def longest(self, words: Sequence[Word], at: int, most: int, forms: Forms) -> Term:
        """The longest term from `words[at]`, in its best-known form. It may be that word alone."""
        frozen = self._frozen
        size, nodes = 1, [words[at].node]
        start, _, key, node, other_key = words[at][:5]
        if not (
            key in self.beginnings or other_key in self.beginnings or key in self._exact or forms.get(start)
        ):
            return Term(1, node)
        is_article = key in frozen.language.conventions.articles
        readings = () if is_article else _readings(words[at : at + most], forms, self.beginnings)
        for length, typed, rewritten in readings:
            if (length > 1 or rewritten) and (
                found := self._nodes(words[at : at + length], typed, rewritten)
            ):
                size, nodes = length, found
        if exact := self.exact(words, at, size):
            return exact
        whole = size > 1 and any(
            " " not in key or frozen.in_dictionary(key) for key in map(frozen.keys.__getitem__, nodes)
        )
        return Term(size, max(nodes, key=self._standing) if len(nodes) > 1 else nodes[0], whole)

    def exact(self, words: Sequence[Word], at: int, least: int) -> Term | None:
        """A rule's term or an odd name, which is found whatever its length, stop words and punctuation."""
        first, begin = words[at], self._exact_beginnings
        if not (first.key in self._exact or first.key in begin or first.other_key in begin):
            return None
        best, begun = None, [""]
        for size in range(1, len(words) - at + 1):
            word = words[at + size - 1]
            if word.key == BREAK and size > 1 and words[at + size - 2].key != BREAK:
                continue
            keys = [start + key for start in begun for key in dict.fromkeys((word.key, word.other_key))]
            found = [key for key in (keys if size > 1 else keys[:1]) if key in self._exact]
            if found and size >= least:
                best = Term(size, self._exact[found[0]], whole=True, ruled=found[0] in self._ruled)
            if not (begun := [key + " " for key in keys if key in self._exact_beginnings]):
                break
        return best

    def _nodes(self, run: Sequence[Word], typed: list[str], rewritten: list[str]) -> list[int]:
        """The nodes of a run's keys, without idioms such as `in time`. `Down syndrome` is kept."""
        frozen, find = self._frozen, self._frozen.keys.find
        nodes = [node for node in map(find, rewritten) if node >= 0 and node not in self._hidden]
        last = run[-1].key
        if len(run) == 1:
            return [run[0].node, *nodes] if run[0].node >= 0 else nodes
        if (
            last in frozen.language.stop_words
            and len(last) > 1
            and not any(" " not in frozen.keys[node] for node in nodes)
        ):
            return []
        for key in typed:
            if (node := find(key)) >= 0 and node not in self._hidden:
                nodes.insert(0, node)
                break
        if nodes and run[0].key in frozen.language.stop_words:
            keys = {node: frozen.keys[node] for node in nodes}
            return [node for node, key in keys.items() if " " not in key or frozen.in_dictionary(key)]
        return nodes

    def _standing(self, node: int) -> tuple[bool, int, int, int]:
        """A sort key for a term's forms: a rule's wins, then the commonest, then the one with most edges."""
        frozen = self._frozen
        edges = frozen.edges(node)
        documents = frozen.frequency.item(node) + frozen.catalog_frequency.item(node)
        return frozen.keys[node] in self._ruled, documents, edges.stop - edges.start, node


def _readings(
    words: Sequence[Word], forms: Forms, begun: Set[str]
) -> Iterator[tuple[int, list[str], list[str]]]:
    """The keys that the first word, the first two and so on may have, after the number of words.

    The first list has the words as they were read, and then in their second readings. The other has some of
    them in another written form.
    """
    read = other = ""
    mixed: list[str] = []
    rewritten: list[str] = []
    pending: dict[int, list[str]] = {}
    for length, word in enumerate(words, 1):
        if word.key == BREAK:
            return
        for form in forms.get(word.start, ()):
            pending.setdefault(length + form.size - 1, []).append(read + form.key)
        if pending:
            rewritten = [f"{key} {word.key}" for key in rewritten] + pending.get(length, [])
        if mixed:
            mixed = [f"{key} {word.key}" for key in mixed]
        if word.other_key != word.key:
            mixed.append(read + word.other_key)
        read, other = read + word.key, other + word.other_key
        typed = [read, *mixed, other] if mixed else [read]
        yield length, typed, rewritten
        if begun.isdisjoint(typed) and begun.isdisjoint(rewritten) and max(pending, default=0) <= length:
            return
        read, other = read + " ", other + " "


def _named_by_rules(frozen: Frozen) -> list[int]:
    """The nodes that a rule protects, or links to another."""
    return [*np.flatnonzero(~frozen.expandable).tolist(), *linked_by(frozen, RULES)[0].tolist()]


def _odd_names(frozen: Frozen) -> dict[str, int]:
    """The built-in vocabulary's names that look like an idiom or a code: `laid off`, `24-hour ECG`."""
    nodes, stop_words = linked_by(frozen, VOCABULARY)[0], frozen.language.stop_words
    names = (
        (key, key.split(" "), node) for key, node in zip(frozen.keys.take(nodes), nodes.tolist(), strict=True)
    )
    return {
        key: node
        for key, words, node in names
        if len(words) > 1
        and (words[0] in stop_words or words[-1] in stop_words or not "".join(words).isalpha())
    }


def linked_by(frozen: Frozen, source: str) -> tuple[Array, Array]:
    """The nodes that a source's edges leave, and those that they lead to."""
    column = frozen.column(source)
    edges = np.flatnonzero(frozen.scores[:, column]) if column >= 0 else np.zeros(0, np.intp)
    return np.unique(frozen.starts.searchsorted(edges, "right") - 1), frozen.targets[edges]


def _is_only_in_rules(frozen: Frozen, node: int) -> bool:
    is_used = (
        frozen.frequency[node] or frozen.catalog_frequency[node] or frozen.in_dictionary(frozen.keys[node])
    )
    return not is_used and bool(frozen.scores[frozen.edges(node), frozen.column(RULES)].all())
