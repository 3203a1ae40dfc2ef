"""Listing the searched records that have each of the rarer words."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from tesa.analysis.counts import stacked, tally
from tesa.analysis.stream import Stream
from tesa.builder import constants
from tesa.builder.lexicon.terms import Terms
from tesa.frozen.frozen import Frozen
from tesa.index.analyzed import AnalyzedCorpus
from tesa.storage import Array, Strings, named


class WordRecords(NamedTuple):
    keys: list[str]
    counts: sparse.csr_array
    """Records × keys."""


def word_records(records: AnalyzedCorpus, terms: Terms) -> WordRecords:
    """The records that have each of the rarest words, for as many as `MOST_POSTINGS` allows."""
    words = np.array([n for n, key in enumerate(terms.keys) if " " not in key], np.int64)
    words = words[terms.frequency[words].argsort(kind="stable")]
    keys = [terms.keys[n] for n in words[terms.frequency[words].cumsum() <= constants.MOST_POSTINGS]]
    number = {key: n for n, key in enumerate(keys)}
    vocabulary = records.vocabulary
    columns = np.array([number.get(key, -1) for key in vocabulary.key_list], np.int32)[vocabulary.key_of]

    def count(block: Stream) -> sparse.csr_array:
        found = columns[block.tokens]
        return tally(block.owners()[found >= 0], found[found >= 0], (len(block), len(keys)))

    titles, abstracts = (
        stacked(map(count, s.blocks()), len(keys)) for s in (records.titles, records.abstracts)
    )
    return WordRecords(keys, titles + abstracts)


def posting_arrays(words: WordRecords, frozen: Frozen) -> dict[str, Array]:
    """The graph's `postings` section. Words that share a stem are merged, and kept only if all have lists."""
    used, column = np.flatnonzero(frozen.hits), {key: n for n, key in enumerate(words.keys)}
    pairs = zip(frozen.keys.take(used), frozen.stems.take(used), strict=True)
    stem_of = {key: stem for key, stem in pairs if stem and " " not in key}
    stems = sorted({*stem_of.values()} - {stem for key, stem in stem_of.items() if key not in column})
    row = {stem: n for n, stem in enumerate(stems)}
    cells = [(row[stem], column[key]) for key, stem in stem_of.items() if stem in row]
    places = tuple(np.array(cells, np.int32).reshape(-1, 2).T)
    lists = (
        sparse.csr_array((np.ones(len(cells), bool), places), (len(row), len(column))) @ (words.counts > 0).T
    )
    lists.sort_indices()
    return {
        **named("stems", Strings.of(stems, findable=True).arrays),
        "starts": lists.indptr.astype(np.int32),
        "records": lists.indices.astype(np.uint16 if lists.shape[1] <= 1 << 16 else np.int32),
    }
