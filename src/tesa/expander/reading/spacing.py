"""Terms that are written as one word or as two: `bedsore` and `bed sore`, but not `carpet` and `car pet`."""

from collections.abc import Container, Iterator
from itertools import product

import numpy as np

from tesa.analysis.compounds import splits
from tesa.analysis.word_cache import word_cache
from tesa.expander.reading import constants
from tesa.frozen.frozen import RELATED, SYNONYM, VECTOR_SCALE, Frozen


class Spacing:
    def __init__(self, frozen: Frozen, beginnings: Container[str]) -> None:
        """`beginnings` are those of the graph's phrases."""
        self._beginnings = beginnings
        self._frozen, self._language, self._fold = frozen, frozen.language, frozen.language.fold
        self._keys = word_cache(self._keys_of)

    def node(self, *words: str) -> int:
        """The best-known node that has these words in any case, or -1."""
        frozen, best = self._frozen, -1
        for keys in product(*map(self._keys, words)):
            node = frozen.keys.find(" ".join(keys))
            if node >= 0 and (best < 0 or frozen.frequency[node] > frozen.frequency[best]):
                best = node
        return best

    def apart(self, text: str) -> Iterator[tuple[str, int]]:
        """Each way to write a word as two, with its node or -1."""
        word, key = text.lower(), self._fold(text)
        if word in self._language.stop_words or len(word) < constants.SHORTEST_COMPOUND or key.isupper():
            return
        joined = self.node(word)
        if joined < 0 and self._frozen.in_dictionary(key):
            return
        begun = self._beginnings
        for left, right in splits(word):
            # Folding is slow, so a half is first sought as it stands. Its key may lack its last letter.
            is_begun = left in begun or left.upper() in begun or (left[-1] in "es" and left[:-1] in begun)
            if is_begun and (split := self.node(left, right)) >= 0:
                if joined < 0 or self._mean_the_same(joined, split, left, right):
                    yield f"{left} {right}", split
            elif joined >= 0 and self._may_be_split(joined, left, right):
                yield f"{left} {right}", -1

    def together(self, left: str, right: str, hyphenated: bool) -> int:
        """The node of two words written as one, or -1."""
        if len(left + right) < constants.SHORTEST_COMPOUND or (joined := self.node(left + right)) < 0:
            return -1
        if (split := self.node(left, right)) >= 0:
            is_same = self._mean_the_same(joined, split, left, right)
        elif hyphenated and min(len(left), len(right)) > 1:
            is_same = True
        else:
            # A half that is rarer than the whole is a piece of it: `tele health`.
            is_piece = 0 <= self._rarer_half(left, right) < self._frozen.frequency.item(joined)
            is_same = (is_piece or self._is_compound(joined, left, right)) and (
                not self._is_short_word(left) or self._is_linked_to_half(joined, left, right)
            )
        return joined if is_same else -1

    def _mean_the_same(self, joined: int, split: int, left: str, right: str) -> bool:
        """Whether a term's joined and split forms mean the same, as `ball` and `B-ALL` do not."""
        frozen, edges = self._frozen, self._frozen.edges(joined)
        if split in frozen.targets[edges][frozen.relations[edges] == SYNONYM]:
            return True
        documents = min(frozen.frequency[joined], frozen.frequency[split])
        if documents < constants.RELIABLE_DOCUMENTS or not frozen.vectors.shape[1]:
            # A stop word or a letter starts or ends many a real word by chance: `goby`.
            return all(map(self._language.is_word, (left, right))) or not frozen.in_dictionary(
                frozen.keys[joined]
            )
        cosine = frozen.vectors[joined].astype(np.float32) @ frozen.vectors[split] / VECTOR_SCALE**2
        return bool(cosine >= constants.SAME_TERM_COSINE) or self._is_compound(joined, left, right)

    def _may_be_split(self, joined: int, left: str, right: str) -> bool:
        """Whether a word may be written as two, though the graph has no such phrase."""
        frozen = self._frozen
        is_filler = left in self._language.fillers
        if min(len(left), len(right)) < constants.SHORTEST_HALF or not (
            is_filler
            or (frozen.frequency.item(joined) < constants.RARE_COMPOUND and frozen.in_dictionary(left))
        ):
            return False
        if not (frozen.labels[joined].islower() and self._is_compound(joined, left, right)):
            return False
        if is_filler and not frozen.in_dictionary(frozen.keys[joined]):
            return True  # no learned phrase starts with a filler, so the graph cannot have `data set`
        if not frozen.frequency[joined] and len(left) >= constants.SURE_HALF:
            return True  # only a thesaurus has the word, so no text could have shown its other form
        return self._is_linked_to_half(joined, left, right)

    def _is_compound(self, joined: int, left: str, right: str) -> bool:
        """Whether both halves are listed words that are no rarer than the whole, and neither is an ending."""
        frozen, language = self._frozen, self._language
        return (
            self._rarer_half(left, right) >= frozen.frequency.item(joined)
            and right not in language.conventions.endings
            and all(frozen.in_dictionary(self._fold(half)) for half in (left, right))
            and language.stems(left + right) != language.stems(left)
        )

    def _is_short_word(self, word: str) -> bool:
        """Whether a listed word is so short that it starts many others by chance, as `car` does."""
        key = self._fold(word)
        is_listed = key not in self._language.filler_keys and self._frozen.in_dictionary(key)
        return is_listed and len(word) < constants.SURE_HALF

    def _is_linked_to_half(self, joined: int, left: str, right: str) -> bool:
        """Whether the graph links a compound to a half: `bedsore` to `sore`, not `carpet` to `pet`."""
        frozen = self._frozen
        edges, halves = frozen.edges(joined), {self._fold(left), self._fold(right)}
        near = frozen.targets[edges][frozen.relations[edges] < RELATED].tolist()
        near += frozen.targets[edges][: constants.NEAREST_TO_COMPOUND].tolist()
        return any(not halves.isdisjoint(frozen.keys[node].split(" ")) for node in near)

    def _rarer_half(self, *halves: str) -> int:
        """The rarer half's number of documents; -1 where a half is too short, or is no word."""
        if not all(len(half) >= constants.SHORTEST_HALF and self._language.is_word(half) for half in halves):
            return -1
        return min(self._frozen.frequency.item(node) if node >= 0 else 0 for node in map(self.node, halves))

    def _keys_of(self, word: str) -> tuple[str, ...]:
        key = self._fold(word)
        return (key, *self._language.other_cases(word, key))
