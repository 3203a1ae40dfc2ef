"""Knowing a record again in a later catalogue, and so which of the corpus's terms go with withdrawn ones."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from tesa.builder import constants
from tesa.builder.lexicon.terms import Terms
from tesa.index.analyzed import AnalyzedCorpus
from tesa.storage import Array

NO_RECORDS = np.zeros((0, 2), np.uint64)


def fingerprints(records: AnalyzedCorpus) -> Array:
    """Records × 2: a hash of the title and abstract, and one of the title and id."""
    words = _hashes(records.vocabulary.keys)[records.vocabulary.key_of]
    titles, abstracts = (
        np.concatenate([np.add.reduceat(words[block.tokens], block.offsets[:-1]) for block in texts.blocks()])
        for texts in (records.titles, records.abstracts)
    )
    prints: Array = np.column_stack([abstracts, _hashes(records.ids)]) + 3 * titles[:, None]
    return prints


def _hashes(texts: Iterable[str]) -> Array:
    digests = (blake2b(text.encode(errors="replace"), digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(digests), "<u8")


def found_again(earlier: Array, now: Array) -> Array:
    """For each earlier fingerprint, the row of `now` that shares a hash with it, or -1."""
    rows = np.full(len(earlier), -1)
    for wanted, hashes in zip(earlier.T, now.T, strict=True):
        order = hashes.argsort(kind="stable")
        nearest = order[hashes[order].searchsorted(wanted).clip(max=len(order) - 1)]
        rows = np.where(hashes[nearest] == wanted, nearest, rows)
    return rows


class Searched(NamedTuple):
    """The part of a corpus that is the catalogue, and so can be withdrawn."""

    keys: Sequence[str] = ()
    """The terms that only this part has. Each stays only while the catalogue has it."""
    records: Array | None = NO_RECORDS
    """The fingerprints of a corpus that was given no catalogue. None in a graph of format 2."""


def searched_part(
    corpus: Array, terms: Terms, catalog: AnalyzedCorpus | None, in_catalog: Mapping[str, int]
) -> Searched:
    """At a build. `corpus` has the fingerprints of its records, and `terms` are its terms."""
    if catalog is None:
        return Searched(records=corpus)
    if not _overlaps(fingerprints(catalog), corpus):
        return Searched()
    counts = zip(terms.keys, terms.frequency.tolist(), strict=True)
    return Searched([key for key, count in counts if count <= in_catalog.get(key, 0)])


def withdrawable(
    searched: Searched, documents: Mapping[str, int], catalog: AnalyzedCorpus, in_catalog: Mapping[str, int]
) -> Collection[str]:
    """At `adapt`: the corpus's terms that stay only if the catalogue has them. `documents` counts them all.

    That is every term, if the catalogue is a later state of the corpus.
    """
    if searched.records is None:  # as in a graph of format 2: most terms of a later state keep their counts
        is_later = 2 * sum(in_catalog.get(key) == count for key, count in documents.items()) >= len(documents)
    else:
        is_later = _overlaps(searched.records, fingerprints(catalog))
    return documents.keys() if is_later else searched.keys


def _overlaps(records: Array, others: Array) -> bool:
    """Whether a good part of some fingerprints is among the others."""
    return len(records) > 0 and bool(
        (found_again(records, others) >= 0).mean() >= constants.SAME_RECORDS_SHARE
    )
