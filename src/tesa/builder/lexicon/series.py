"""Finding series of near-identical records, such as one table for each county or year, by MinHash."""

import zlib

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from tesa.analysis.stream import Stream, Vocabulary
from tesa.builder import constants
from tesa.index.analyzed import AnalyzedCorpus
from tesa.storage import Array

_EMPTY = np.iinfo(np.uint32).max


def find_series(corpus: AnalyzedCorpus, order: Array) -> Array:
    """For each record, the number of its series. Most records are a series of one.

    Two records are in a series if their titles share many words, and their abstracts most pairs of
    neighbouring words. Numbers and stop words do not count.
    """
    bands, width = constants.MINHASH_BANDS, constants.MINHASH_BAND_WIDTH
    titles = _signatures(corpus.titles, corpus.vocabulary, bands, of_pairs=False)[order]
    abstracts = _signatures(corpus.abstracts, corpus.vocabulary, bands * width, of_pairs=True)[order]
    pairs = []
    for band in range(bands):
        buckets = titles[:, band].astype(np.uint64)
        for column in abstracts[:, band * width : (band + 1) * width].T:
            buckets = buckets * np.uint64(1_000_000_007) + column
        _, firsts, places = np.unique(buckets, return_index=True, return_inverse=True)
        later = np.flatnonzero(firsts[places] != np.arange(len(order)))
        first = firsts[places[later]]
        alike = (titles[first] == titles[later]).mean(axis=1) >= constants.SERIES_TITLE_OVERLAP
        alike &= (abstracts[first] == abstracts[later]).mean(axis=1) >= constants.SERIES_ABSTRACT_OVERLAP
        pairs.append(np.stack([order[first[alike]], order[later[alike]]]))
    rows, columns = np.hstack(pairs)
    links = sparse.csr_array((np.ones(len(rows), bool), (rows, columns)), (len(order),) * 2)
    series: Array = connected_components(links, directed=False)[1]
    return series


def one_of_each(series: Array, order: Array) -> Array:
    """`order`, with only the first record of each series."""
    firsts: Array = order[np.sort(np.unique(series[order], return_index=True)[1])]
    return firsts


def record_weights(series: Array) -> Array:
    """Each record's weight: 1 divided by the size of its series."""
    weights: Array = (1 / np.bincount(series)[series]).astype(np.float32)
    return weights


def key_hashes(vocabulary: Vocabulary) -> Array:
    """For each spelling, a 32-bit hash of its key."""
    hashes = np.array([zlib.crc32(key.encode()) for key in vocabulary.key_list], np.uint32)
    hashes *= np.uint32(0x9E3779B1)  # CRC is linear, so similar words would have similar hashes
    mixed: Array = (hashes ^ hashes >> 15)[vocabulary.key_of]
    return mixed


def _word_pairs(hashes: Array, owners: Array) -> Array:
    """A hash of each word with the one before it, where its text has one."""
    before = np.roll(hashes, 1) * (np.diff(owners, prepend=-1) == 0)
    pairs: Array = before * np.uint32(31) + hashes
    return pairs


def _signatures(stream: Stream, vocabulary: Vocabulary, size: int, *, of_pairs: bool) -> Array:
    """Each text's MinHash. The share of columns in which two agree estimates their Jaccard overlap."""
    hashes, is_word = key_hashes(vocabulary), vocabulary.is_word[vocabulary.key_of]
    factors = np.random.default_rng(0).integers(1 << 32, size=size, dtype=np.uint32) | 1
    blocks = []
    for block in stream.blocks():
        words = is_word[block.tokens]
        values, owners = hashes[block.tokens[words]], block.owners()[words]
        if of_pairs:
            values = _word_pairs(values, owners)
        starts = np.flatnonzero(np.diff(owners, prepend=-1))
        signatures = np.full((len(block), size), _EMPTY, np.uint32)
        for column, factor in enumerate(factors):
            signatures[owners[starts], column] = np.minimum.reduceat(values * factor, starts)
        blocks.append(signatures)
    return np.vstack(blocks)
