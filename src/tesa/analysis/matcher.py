"""Finding every occurrence of many terms, words and phrases alike, in a stream."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy import sparse

from tesa.analysis.counts import stacked, tally
from tesa.analysis.stream import Stream, Vocabulary
from tesa.storage import Array


class Matcher:
    """A trie over token keys, walked from all positions at once."""

    def __init__(self, terms: Sequence[str], vocabulary: Vocabulary) -> None:
        self._key_of = vocabulary.key_of
        self._terms = len(terms)
        steps: dict[tuple[int, int], int] = {}
        accepted, find = {}, cache(vocabulary.keys.find)
        for number, term in enumerate(terms):
            keys = list(map(find, term.split(" ")))
            if -1 not in keys:
                state = 0
                for key in keys:
                    state = steps.setdefault((state, key), len(steps) + 1)
                accepted[state] = number
        states = len(steps) + 1
        sources, labels = np.array(list(steps), np.int32).reshape(-1, 2).T
        self._steps = sparse.csr_array(
            (np.arange(1, states, dtype=np.int32), (sources, labels)), shape=(states, len(vocabulary.keys))
        )
        self._first = self._steps[[0]].toarray()[0]
        self._goes_on = np.diff(self._steps.indptr) > 0
        self._continues = np.bincount(labels[sources > 0], minlength=len(vocabulary.keys)) > 0
        self._accepts = np.full(states, -1, np.int32)
        self._accepts[list(accepted)] = list(accepted.values())

    def find(self, stream: Stream) -> tuple[Array, Array]:
        """The position and the term's number of each occurrence, nested ones too, shortest first."""
        keys = self._key_of[stream.tokens]
        states = self._first[keys]
        positions = np.flatnonzero(states).astype(np.int32)
        states = states[positions]
        found, length = [], 1
        while True:
            terms = self._accepts[states]
            found.append((positions[terms >= 0], terms[terms >= 0]))
            following = keys[positions + length]
            alive = self._goes_on[states] & self._continues[following]
            if not alive.any():
                break
            states = self._steps[states[alive], following[alive]]
            positions, states = positions[alive][states > 0], states[states > 0]
            length += 1
        return np.concatenate([at for at, _ in found]), np.concatenate([terms for _, terms in found])

    def count(self, stream: Stream) -> sparse.csr_array:
        """How often each term (column) occurs in each text (row)."""
        return stacked(map(self._count_block, stream.blocks()), self._terms)

    def _count_block(self, block: Stream) -> sparse.csr_array:
        positions, terms = self.find(block)
        return tally(block.owners()[positions], terms, (len(block), self._terms))
