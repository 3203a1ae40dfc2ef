"""The graph's other forms of what was typed: `X-ray` for `xray`, `bedsore` for `bed sore`."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from tesa.analysis.case import other_cases
from tesa.analysis.compounds import GREEK_NAMES, is_symbolic, splits, symbol_forms
from tesa.analysis.english import STOP_WORDS, SUFFIXES
from tesa.analysis.words import BREAK, FILLER_KEYS, fold, is_word
from tesa.expander import constants
from tesa.expander.query_words import Word
from tesa.graph.frozen import RELATED, SYNONYM, VECTOR_SCALE, Frozen

_HYPHENS = frozenset("-‐‑–")


class Form(NamedTuple):
    """Another way to write some of the query's words."""

    start: int
    end: int
    size: int
    """The number of typed tokens."""
    text: str
    key: str
    node: int
    """-1 where the graph has only its words."""


class _Found(NamedTuple):
    text: str
    key: str
    node: int


class WrittenForms:
    def __init__(self, frozen: Frozen) -> None:
        self._frozen = frozen
        self._cached = lru_cache(maxsize=constants.CACHED_WORDS)(self._of_run)

    def starting_at(self, query: str, words: Sequence[Word]) -> list[Form]:
        """The forms of the first word, of the first two, and so on."""
        forms: list[Form] = []
        texts: tuple[str, ...] = ()
        hyphenated = True
        for size, word in enumerate(words[: constants.LONGEST_COMPOUND], 1):
            if word.key == BREAK or (word.node >= 0 and not self._frozen.expandable[word.node]):
                break
            texts += (word.correction or query[word.start : word.end],)
            hyphenated &= size == 1 or query[words[size - 2].end : word.start] in _HYPHENS
            forms += [Form(words[0].start, word.end, size, *f) for f in self._cached(texts, hyphenated)]
        return forms

    def _of_run(self, texts: tuple[str, ...], hyphenated: bool) -> tuple[_Found, ...]:
        words = tuple(text.lower() for text in texts)
        if not hyphenated and words[0] in STOP_WORDS:  # `in patients` are not `inpatients`
            return ()
        found = list(self._symbols(words)) if any(map(is_symbolic, words)) else []
        if not found and all(map(str.isalpha, words)):
            if len(words) == 1:
                found += self._split(texts[0])
            elif len(words) == 2:
                found += self._joined(texts, hyphenated)
        usable = (form for form in found if form.node < 0 or self._frozen.expandable[form.node])
        return tuple(dict.fromkeys(usable))

    def _symbols(self, words: tuple[str, ...]) -> Iterator[_Found]:
        if len(words) == 1 and words[0] in GREEK_NAMES:
            name = GREEK_NAMES[words[0]]
            yield _Found(name, fold(name), self._node(name))
            return
        for form in symbol_forms(words):
            # A lone name is often no letter: the `delta` of a river.
            if form != words and " ".join(form) not in GREEK_NAMES and (node := self._node(*form)) >= 0:
                yield self._found(node)

    def _split(self, text: str) -> Iterator[_Found]:
        frozen, word = self._frozen, text.lower()
        joined = self._node(text)
        if word in STOP_WORDS or len(word) < constants.SHORTEST_COMPOUND or fold(text).isupper():
            return
        if joined < 0 and frozen.in_dictionary(fold(text)):
            return
        for left, right in splits(word):
            if (split := self._node(left, right)) >= 0:
                if joined < 0 or self._agree(joined, split, left, right):
                    yield self._found(split)
            elif joined >= 0 and self._may_be_unseen(joined, left) and self._is_compound(joined, left, right):
                yield _Found(f"{left} {right}", f"{fold(left)} {fold(right)}", -1)

    def _joined(self, texts: tuple[str, ...], hyphenated: bool) -> Iterator[_Found]:
        left, right = (text.lower() for text in texts)
        if (joined := self._node(left + right)) < 0 or len(left + right) < constants.SHORTEST_COMPOUND:
            return
        if (split := self._node(*texts)) >= 0:
            same = self._agree(joined, split, left, right)
        elif hyphenated and min(len(left), len(right)) > 1:
            same = True
        else:
            same = self._is_compound(joined, left, right)
        if same:
            yield self._found(joined)

    def _agree(self, joined: int, split: int, left: str, right: str) -> bool:
        """Whether two terms with the same letters mean the same: `B-ALL` is no `ball`."""
        frozen = self._frozen
        edges = frozen.edges(joined)
        if split in frozen.targets[edges][frozen.relations[edges] == SYNONYM]:
            return True
        rarer = min((joined, split), key=frozen.frequency.item)
        if frozen.frequency[rarer] < constants.RELIABLE_DOCUMENTS or not frozen.vectors.shape[1]:
            # With no vectors to go by, only two words that a thesaurus lists apart need evidence.
            listed = frozen.in_dictionary(frozen.keys[joined]) and not is_word(fold(left))
            return not listed or frozen.in_dictionary(frozen.keys[split])
        cosine = frozen.vectors[joined].astype(np.float32) @ frozen.vectors[split] / VECTOR_SCALE**2
        return bool(cosine >= constants.SAME_TERM_COSINE) or self._is_compound(joined, left, right)

    def _may_be_unseen(self, joined: int, left: str) -> bool:
        """Whether the graph could lack a split form in use. No learned phrase starts with a filler."""
        return bool(self._frozen.frequency[joined] < constants.RARE_COMPOUND) or fold(left) in FILLER_KEYS

    def _is_compound(self, joined: int, left: str, right: str) -> bool:
        """A short half must be tied to the whole in the graph: a `bedsore` is a sore, a `carpet` no pet."""
        frozen = self._frozen
        if min(len(left), len(right)) < constants.SHORTEST_HALF or right in SUFFIXES:
            return False
        halves = {fold(left), fold(right)}
        if not all(is_word(half) and self._is_plain_word(half) for half in halves):
            return False
        if len(left) >= constants.SURE_HALF:
            return True
        edges = frozen.edges(joined)
        near = frozen.targets[edges][frozen.relations[edges] < RELATED].tolist()
        near += frozen.targets[edges][: constants.NEAREST_TO_COMPOUND].tolist()
        for sense in set(frozen.edge_senses[edges].tolist()):
            if sense >= 0:
                near += frozen.cues[frozen.cue_starts[sense] : frozen.cue_starts[sense + 1]].tolist()
        return any(not halves.isdisjoint(frozen.keys[node].split(" ")) for node in near)

    def _is_plain_word(self, key: str) -> bool:
        frozen = self._frozen
        node = frozen.keys.find(key)
        return node >= 0 and frozen.in_dictionary(key) and frozen.labels[node].islower()

    def _node(self, *words: str) -> int:
        """The best-known node that has these words in any case, or -1."""
        frozen = self._frozen
        keys = product(*map(_keys, words))
        nodes = [node for key in keys if (node := frozen.keys.find(" ".join(key))) >= 0]
        return max(nodes, key=frozen.frequency.item, default=-1)

    def _found(self, node: int) -> _Found:
        return _Found(self._frozen.labels[node], self._frozen.keys[node], node)


@lru_cache(maxsize=constants.CACHED_WORDS)
def _keys(word: str) -> tuple[str, ...]:
    key = fold(word)
    return key, *other_cases(word, key)
