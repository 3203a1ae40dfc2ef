"""The graph's other forms of what was typed: `X-ray` for `xray`, `bedsore` for `bed sore`."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from tesa.analysis.compounds import GREEK_LETTERS, GREEK_NAMES, is_symbolic, splits, symbol_forms
from tesa.analysis.word_cache import word_cache
from tesa.analysis.words import BREAK, LONGEST_WORD
from tesa.expander.reading import constants
from tesa.expander.reading.compound_forms import joined_nodes, parts_of
from tesa.expander.reading.query_words import Word
from tesa.graph.frozen import RELATED, SYNONYM, VECTOR_SCALE, Frozen

_DECIMAL = re.compile(r"\d[.,]\d")
_WORD_AND_NUMBER = re.compile(r"(\d*)([^\W\d_]{4,})(\d*)")  # `season4`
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
    confidence: float = 1.0


class _Found(NamedTuple):
    text: str
    key: str
    node: int
    confidence: float = 1.0


class WrittenForms:
    def __init__(self, frozen: Frozen) -> None:
        self._frozen, self._language = frozen, frozen.language
        self._keys = word_cache(self._keys_of)
        self._cached = word_cache(self._of_run, constants.CACHED_WORDS, lambda texts: sum(map(len, texts)))

    def starting_at(self, query: str, words: Sequence[Word]) -> list[Form]:
        """The forms of the first word, of the first two, and so on."""
        forms: list[Form] = []
        texts: tuple[str, ...] = ()
        hyphenated = True
        for size, word in enumerate(words[: constants.LONGEST_COMPOUND], 1):
            if word.key == BREAK or (word.node >= 0 and not self._frozen.expandable[word.node]):
                break
            if _DECIMAL.match(query, word.end - 1):
                break
            texts += (word.correction or query[word.start : word.end],)
            hyphenated &= size == 1 or query[words[size - 2].end : word.start] in _HYPHENS
            for found in self._cached(texts, hyphenated):
                forms.append(Form(words[0].start, word.end, size, *found))
        return forms

    def _of_run(self, texts: tuple[str, ...], hyphenated: bool) -> tuple[_Found, ...]:
        words = tuple(text.lower() for text in texts)
        if not hyphenated and (words[0] in self._language.stop_words or words[-1] == "a"):
            return ()  # `in patients` are not `inpatients`
        found = list(self._symbols(words, hyphenated)) if any(map(is_symbolic, words)) else []
        if not found and all(map(str.isalpha, words)):
            if self._language.joints:
                found += self._compounds(words)
            elif len(words) == 1:
                found += self._split(texts[0])
            elif len(words) == 2:
                found += self._joined(*words, hyphenated)
        usable = (form for form in found if form.node < 0 or self._frozen.expandable[form.node])
        return tuple(dict.fromkeys(usable))

    def _compounds(self, words: tuple[str, ...]) -> Iterator[_Found]:
        if len(words) == 2:
            yield from map(self._found, joined_nodes(self._frozen, *words))
        elif len(words) == 1 and len(words[0]) <= LONGEST_WORD and (text := parts_of(self._frozen, words[0])):
            yield _Found(text, self._language.term_key(text), -1, constants.UNSEEN_FORM)

    def _symbols(self, words: tuple[str, ...], hyphenated: bool) -> Iterator[_Found]:
        if len(words) == 1 and words[0] in GREEK_NAMES:
            name = GREEK_NAMES[words[0]]
            yield _Found(name, self._language.fold(name), self._node(name))
            return
        if not hyphenated and self._is_count(words):
            return
        for form in symbol_forms(words):
            # A lone name is often no letter: the `delta` of a river.
            if form != words and " ".join(form) not in GREEK_NAMES and (node := self._node(*form)) >= 0:
                yield self._found(node)
        if len(words) == 1 and self._node(*words) < 0 and (run := _WORD_AND_NUMBER.fullmatch(words[0])):
            text = " ".join(filter(None, run.groups()))
            if self._node(run[2]) >= 0:
                yield _Found(text, self._language.term_key(text), -1, constants.UNSEEN_FORM)
        # An engine keeps `TNF-α` and `TNF-alpha` apart, whether or not the corpus has both.
        letters = [GREEK_LETTERS.get(word, word) for word in words]
        if letters != list(words) and self._node(*letters) < 0 and (node := self._node(*words)) >= 0:
            parts = self._frozen.labels[node].split("-")
            if len(parts) == len(words) > 1:
                text = "-".join(GREEK_LETTERS.get(part.lower(), part) for part in parts)
                yield _Found(text, self._language.term_key(text), -1)

    def _is_count(self, words: tuple[str, ...]) -> bool:
        """`6 months` and `table 2` are no symbols, though a corpus may have run them together."""
        if not any(map(str.isdigit, words)) or self._node(*words) >= 0:
            return False
        spelled = (word for word in words if len(word) >= constants.SURE_HALF and not is_symbolic(word))
        return words[0].isdigit() or any(
            self._frozen.in_dictionary(self._language.fold(word)) for word in spelled
        )

    def _split(self, text: str) -> Iterator[_Found]:
        word, key = text.lower(), self._language.fold(text)
        if word in self._language.stop_words or len(word) < constants.SHORTEST_COMPOUND or key.isupper():
            return
        joined = self._node(word)
        if joined < 0 and self._frozen.in_dictionary(key):
            return
        for left, right in splits(word):
            if self._language.is_word(left) and self._node(left) < 0:
                continue
            if (split := self._node(left, right)) >= 0:
                if joined < 0 or self._agree(joined, split, left, right):
                    yield self._found(split)
            elif joined >= 0 and self._is_also_split(joined, left, right):
                yield _Found(
                    f"{left} {right}",
                    f"{self._language.fold(left)} {self._language.fold(right)}",
                    -1,
                    constants.UNSEEN_FORM,
                )

    def _joined(self, left: str, right: str, hyphenated: bool) -> Iterator[_Found]:
        if len(left + right) < constants.SHORTEST_COMPOUND or (joined := self._node(left + right)) < 0:
            return
        if (split := self._node(left, right)) >= 0:
            same = self._agree(joined, split, left, right)
        elif hyphenated and min(len(left), len(right)) > 1:
            same = True
        else:
            same = self._is_broken(joined, left, right) or self._is_compound(joined, left, right)
            if same and self._is_short_word(left):
                same = self._is_tied(joined, left, right)
        if same:
            yield self._found(joined)

    def _agree(self, joined: int, split: int, left: str, right: str) -> bool:
        """Whether two terms with the same letters mean the same: `B-ALL` is no `ball`."""
        frozen = self._frozen
        edges = frozen.edges(joined)
        if split in frozen.targets[edges][frozen.relations[edges] == SYNONYM]:
            return True
        documents = min(frozen.frequency[joined], frozen.frequency[split])
        if documents < constants.RELIABLE_DOCUMENTS or not frozen.vectors.shape[1]:
            # A stop word or a letter starts or ends many a real word by chance: `goby`.
            return (
                self._language.is_word(left) and self._language.is_word(right)
            ) or not frozen.in_dictionary(frozen.keys[joined])
        cosine = frozen.vectors[joined].astype(np.float32) @ frozen.vectors[split] / VECTOR_SCALE**2
        return bool(cosine >= constants.SAME_TERM_COSINE) or self._is_compound(joined, left, right)

    def _is_also_split(self, joined: int, left: str, right: str) -> bool:
        """Whether a word may be written as two, though the graph has no such phrase."""
        frozen = self._frozen
        if not (self._is_compound(joined, left, right) and frozen.labels[joined].islower()):
            return False
        if self._language.fold(left[:-1]) == self._language.fold(left):  # a compound starts with a singular
            return False
        if self._language.fold(left) in self._language.filler_keys and not frozen.in_dictionary(
            frozen.keys[joined]
        ):
            return True  # no learned phrase starts with a filler, so the graph cannot have `data set`
        if not frozen.frequency[joined] and len(left) >= constants.SURE_HALF:
            return True
        return bool(frozen.frequency[joined] < constants.RARE_COMPOUND) and self._is_tied(joined, left, right)

    def _is_broken(self, joined: int, left: str, right: str) -> bool:
        """A half that is rarer than the whole is a piece of it: `tele health`, `new born`."""
        return self._may_be_halves(left, right) and self._rarer(left, right) < self._frozen.frequency.item(
            joined
        )

    def _is_compound(self, joined: int, left: str, right: str) -> bool:
        """Whether both halves are words in use, and the second is no mere ending."""
        frozen = self._frozen
        return (
            self._may_be_halves(left, right)
            and right not in self._language.conventions.endings
            and all(frozen.in_dictionary(self._language.fold(half)) for half in (left, right))
            and self._rarer(left, right) >= frozen.frequency.item(joined)
            and self._language.stems(left + right) != self._language.stems(left)
        )

    def _is_short_word(self, word: str) -> bool:
        key = self._language.fold(word)
        return (
            len(word) < constants.SURE_HALF
            and key not in self._language.filler_keys
            and self._frozen.in_dictionary(key)
        )

    def _is_tied(self, joined: int, left: str, right: str) -> bool:
        """Whether the graph ties a word to a half: a `bedsore` is a sore, and a `carpet` is no pet."""
        frozen = self._frozen
        edges, halves = frozen.edges(joined), {self._language.fold(left), self._language.fold(right)}
        near = frozen.targets[edges][frozen.relations[edges] < RELATED].tolist()
        near += frozen.targets[edges][: constants.NEAREST_TO_COMPOUND].tolist()
        return any(not halves.isdisjoint(frozen.keys[node].split(" ")) for node in near)

    def _rarer(self, *words: str) -> int:
        """The number of documents that have the rarest of the words."""
        return min(self._frozen.frequency.item(n) if n >= 0 else 0 for n in map(self._node, words))

    def _node(self, *words: str) -> int:
        """The best-known node that has these words in any case, or -1."""
        frozen = self._frozen
        best = -1
        for key in (
            self._keys(words[0]) if len(words) == 1 else map(" ".join, product(*map(self._keys, words)))
        ):
            node = frozen.keys.find(key)
            if node >= 0 and (best < 0 or frozen.frequency[node] > frozen.frequency[best]):
                best = node
        return best

    def _found(self, node: int) -> _Found:
        return _Found(self._frozen.labels[node], self._frozen.keys[node], node)

    def _may_be_halves(self, left: str, right: str) -> bool:
        return all(
            len(half) >= constants.SHORTEST_HALF and self._language.is_word(half) for half in (left, right)
        )

    def _keys_of(self, word: str) -> tuple[str, ...]:
        key = self._language.fold(word)
        return (key, *self._language.other_cases(word, key))
