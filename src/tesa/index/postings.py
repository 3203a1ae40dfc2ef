"""One field of the embedded index: which documents hold a word or a phrase, and how often."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from tesa.analysis.counts import stacked, tally, text_lengths
from tesa.analysis.stream import Stream, Vocabulary
from tesa.index.protocol import TermVectors
from tesa.index.scoring import bm25_norm
from tesa.storage import Array, intersection


def word_counts(stream: Stream, vocabulary: Vocabulary) -> sparse.csr_array:
    """How often each word (column, by its key's number) occurs in each text (row)."""

    def count(block: Stream) -> sparse.csr_array:
        keys = vocabulary.key_of[block.tokens]
        kept = vocabulary.is_word[keys]
        return tally(block.owners()[kept], keys[kept], (len(block), len(vocabulary.keys)))

    return stacked(map(count, stream.blocks()), len(vocabulary.keys))


def invert(stream: Stream, vocabulary: Vocabulary) -> dict[str, Array]:
    """The arrays of a `Postings`: the word counts in compressed sparse columns, and the texts' lengths."""
    counts = word_counts(stream, vocabulary)
    columns = counts.tocsc()
    return {
        "starts": columns.indptr,
        "documents": columns.indices,
        "counts": columns.data,
        "lengths": text_lengths(counts),
    }


@dataclass(frozen=True)
class Postings:
    stream: Stream
    vocabulary: Vocabulary
    starts: Array
    documents: Array
    counts: Array
    lengths: Array

    @cached_property
    def norms(self) -> Array:
        return bm25_norm(self.lengths * (np.count_nonzero(self.lengths) / max(self.lengths.sum(), 1)))

    def of(self, term: str) -> tuple[Array, Array]:
        """The documents that hold a term, in order, and its count in each."""
        names = term.split(" ")
        keys = [self.vocabulary.keys.find(name) for name in names]
        words = [key for key, name in zip(keys, names, strict=True) if self.vocabulary.language.is_word(name)]
        if -1 in keys or not words:
            return self.documents[:0], self.counts[:0]
        runs = [slice(self.starts[key], self.starts[key + 1]) for key in words]
        if len(keys) == 1:
            return self.documents[runs[0]], self.counts[runs[0]]

        candidates = intersection([self.documents[run] for run in runs])
        texts = self.stream.take(candidates)
        found = self.vocabulary.key_of[texts.tokens]
        at = np.flatnonzero(found == keys[0])
        for key in keys[1:]:
            at = at[found[at + 1] == key] + 1
        holders, counts = np.unique(np.searchsorted(texts.offsets, at, "right") - 1, return_counts=True)
        return candidates[holders], counts

    def vectors(self, documents: Array) -> TermVectors:
        return term_vectors(self.stream.take(documents), self.vocabulary)


def term_vectors(texts: Stream, vocabulary: Vocabulary) -> TermVectors:
    counts = word_counts(texts, vocabulary)
    used, columns = np.unique(counts.indices, return_inverse=True)
    matrix = sparse.csr_array((counts.data, columns, counts.indptr), (len(texts), len(used)))
    return TermVectors(matrix, vocabulary.keys.take(used))
