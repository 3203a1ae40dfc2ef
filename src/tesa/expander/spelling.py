"""The likely spelling of a word that the graph does not know."""

from bisect import bisect_left
from collections import defaultdict
from functools import lru_cache

import numpy as np

from tesa.expander import constants
from tesa.graph.frozen import Frozen
from tesa.storage import Array


class Speller:
    def __init__(self, frozen: Frozen) -> None:
        self._frozen = frozen
        self._words = lru_cache(maxsize=32)(self._starting_with)

    def correct(self, text: str, key: str, node: int) -> int:
        """The node that `text` was probably meant to be, or -1."""
        frozen = self._frozen
        seen = frozen.frequency[node] if node >= 0 else 0
        if (
            len(text) < constants.SHORTEST
            or seen > 3
            or not (key.islower() and text.isascii() and text.isalpha())
        ):
            return -1
        if frozen.in_dictionary(key) or (node >= 0 and frozen.catalog_frequency[node]):
            return -1
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        by_length, edits = self._words(key[0]), 2 if len(text) >= constants.TWO_EDITS_FROM else 1
        ranked = []
        for length in by_length.keys() & range(len(text) - edits, len(text) + edits + 1):
            labels, nodes = by_length[length]
            near = process.extract(
                text.lower(), labels.split(), scorer=OSA.distance, score_cutoff=edits, limit=None
            )
            ranked += [(distance, -frozen.frequency[nodes[n]], nodes.item(n)) for _, distance, n in near]
        likely = [item for item in ranked if -item[1] > constants.ODDS * seen]
        return min(likely)[2] if likely else -1

    def _starting_with(self, letter: str) -> dict[int, tuple[str, Array]]:
        """A slip seldom hits the first letter. The words of one length are one string, to save memory."""
        frozen = self._frozen
        first, last = (bisect_left(frozen.keys, bound) for bound in (letter, chr(ord(letter) + 1)))
        nodes = first + np.flatnonzero(frozen.frequency[first:last])
        by_length: dict[int, dict[int, str]] = defaultdict(dict)
        for node, label in zip(nodes.tolist(), frozen.labels.take(nodes), strict=True):
            if label.isalpha():
                by_length[len(label)][node] = label.lower()
        return {n: (" ".join(words.values()), np.array(list(words))) for n, words in by_length.items()}
