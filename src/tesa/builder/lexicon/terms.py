"""Choosing a corpus's terms, and counting them."""

import zlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from tesa.analysis.counts import document_frequency, row_blocks, stacked, tally
from tesa.analysis.language import Language
from tesa.analysis.matcher import Matcher
from tesa.analysis.stream import Stream, Vocabulary
from tesa.analysis.words import join
from tesa.builder.lexicon.names import Capitals
from tesa.index.analyzed import AnalyzedCorpus
from tesa.storage import Array


@dataclass(frozen=True)
class Terms:
    """The words and phrases that a corpus uses. Matrices are documents × terms."""

    keys: list[str]
    spellings: list[Counter[str]]
    titles: sparse.csr_array
    texts: sparse.csr_array
    """Counts in the title and the abstract together, without boilerplate, or phrases inside longer names.

    A sampled corpus's are on disk, so read them by blocks of rows.
    """
    postings: sparse.csr_array
    """The counts that doc vectors are made from: `texts`, or of a sampled corpus each term's first rows."""
    frequency: Array
    """The true number of documents that have each term, with every record of a series and all boilerplate."""
    read: Array
    """How many of those were read: all, unless the corpus was sampled on a server."""
    outside_boilerplate: Array
    """How many of those that were read have it in their `texts`."""
    weights: Array
    """Of each row. Those of a series weigh 1 together."""
    documents: int
    """In the whole collection. A sampled one has fewer rows."""
    language: Language

    @cached_property
    def number(self) -> dict[str, int]:
        return {key: n for n, key in enumerate(self.keys)}

    @cached_property
    def evidence(self) -> Array:
        """Each term's documents, with a series counted once and boilerplate not at all."""
        total = np.zeros(len(self.keys))
        for rows in row_blocks(self.texts):
            block = self.texts[rows]
            total += np.bincount(block.indices, self.weights[rows].repeat(np.diff(block.indptr)), len(total))
        return total.round(3)  # so that three thirds are 1

    @cached_property
    def title_frequency(self) -> Array:
        return document_frequency(self.titles)


def shuffled(corpus: AnalyzedCorpus) -> Array:
    """The documents in an order that looks random, and does not depend on the order they came in."""
    return np.argsort([zlib.crc32(id.encode()) for id in corpus.ids], kind="stable")


def count_terms(
    corpus: AnalyzedCorpus,
    phrases: Iterable[str],
    listed: Collection[str],
    min_frequency: int,
    ignored: Iterable[Stream],
    weights: Array,
) -> Terms:
    """Count the words and `phrases` that are in `min_frequency` documents, and the `listed` terms in any.

    `ignored` is the boilerplate of each block of abstracts.
    """
    vocabulary = corpus.vocabulary
    uses = np.zeros(len(vocabulary.spellings), np.int64)
    for stream in (corpus.titles, corpus.abstracts):
        np.add.at(uses, stream.tokens, 1)
    key_uses = np.bincount(vocabulary.key_of, uses, len(vocabulary.keys))
    words = [vocabulary.key_list[n] for n in np.flatnonzero(vocabulary.is_word & (key_uses >= min_frequency))]
    keys = sorted(filter(corpus.language.has_word, {*words, *phrases, *listed}))

    spellings = _Spellings(keys, vocabulary)
    titles, texts, frequency = _count(corpus, ignored, spellings, len(keys))
    needed = np.array([1 if key in listed else min_frequency for key in keys])
    kept = np.flatnonzero(frequency >= needed)
    texts = stacked((texts[rows][:, kept] for rows in row_blocks(texts)), len(kept))

    spelled: dict[str, Counter[str]] = {keys[n]: Counter() for n in kept}
    for key, text, count in spellings.of_phrases():
        if key in spelled:
            spelled[key][text] += count
    for spelling, number, count in zip(
        vocabulary.spelling_list, vocabulary.key_of.tolist(), uses.tolist(), strict=True
    ):
        if count and (key := vocabulary.key_list[number]) in spelled:
            spelled[key][join([spelling])] += count
    return Terms(
        keys=list(spelled),
        spellings=list(spelled.values()),
        titles=titles[:, kept],
        texts=texts,
        postings=texts,
        frequency=frequency[kept],
        read=frequency[kept],
        outside_boilerplate=document_frequency(texts),
        weights=weights,
        documents=len(corpus),
        language=corpus.language,
    )


def _count(
    corpus: AnalyzedCorpus, ignored: Iterable[Stream], spellings: "_Spellings", columns: int
) -> tuple[sparse.csr_array, sparse.csr_array, Array]:
    """The `titles`, `texts` and `frequency` of `Terms`. What `texts` leaves out is held a block at a time."""
    in_titles = zip(*map(spellings.count, corpus.titles.blocks()), strict=True)
    titles, named_in_titles = (stacked(blocks, columns) for blocks in in_titles)
    frequency = np.zeros(columns, np.int64)

    def texts() -> Iterator[sparse.csr_array]:
        rows = slice(0, 0)
        for abstracts, boilerplate in zip(corpus.abstracts.blocks(), ignored, strict=True):
            rows = slice(rows.stop, rows.stop + len(abstracts))
            counts, named = spellings.count(abstracts)
            counts += titles[rows]
            frequency[:] += document_frequency(counts)
            yield counts - named_in_titles[rows] - named.maximum(spellings.matcher.count(boilerplate))

    return titles, stacked(texts(), columns), frequency


class _Spellings:
    """Counts terms, and notes on the way how each phrase was written."""

    def __init__(self, keys: list[str], vocabulary: Vocabulary) -> None:
        self._keys, self._tokens = keys, vocabulary.spelling_list
        self.matcher = Matcher(keys, vocabulary)
        self._capitals = Capitals(vocabulary)
        self._lengths = np.array([key.count(" ") + 1 for key in keys], np.int32)
        self._counts: Counter[int] = Counter()
        self._examples: dict[int, tuple[int, str]] = {}

    def count(self, block: Stream) -> tuple[sparse.csr_array, sparse.csr_array]:
        """The counts of all uses, and of a phrase's uses inside longer names."""
        positions, terms = self.matcher.find(block)
        owners, shape = block.owners()[positions], (len(block), len(self._keys))
        phrases = np.flatnonzero(self._lengths[terms] > 1)
        self._note(block.tokens, positions[phrases], terms[phrases])
        inside = phrases[
            self._capitals.inside_names(block, positions[phrases], self._lengths[terms[phrases]])
        ]
        return tally(owners, terms, shape), tally(owners[inside], terms[inside], shape)

    def _note(self, tokens: Array, positions: Array, terms: Array) -> None:
        lengths = self._lengths[terms]
        hashes = np.zeros(len(terms), np.int64)
        for step in range(lengths.max(initial=0)):
            going = lengths > step
            hashes[going] = hashes[going] * 1_000_000_007 + tokens[positions[going] + step] + 1
        distinct, first, counts = np.unique(hashes, return_index=True, return_counts=True)
        for hashed, at, count in zip(distinct.tolist(), first.tolist(), counts.tolist(), strict=True):
            self._counts[hashed] += count
            if hashed not in self._examples:
                run = tokens[positions[at] : positions[at] + lengths[at]].tolist()
                self._examples[hashed] = int(terms[at]), join([self._tokens[token] for token in run])

    def of_phrases(self) -> Iterator[tuple[str, str, int]]:
        """Each key, a way in which it was written, and how often."""
        for hashed, (term, text) in self._examples.items():
            yield self._keys[term], text, self._counts[hashed]
