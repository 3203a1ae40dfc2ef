"""Knowing a record again in a later catalogue, and so which of the corpus's terms go with withdrawn ones."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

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
    records: Array = NO_RECORDS
    """The fingerprints of a corpus that was given no catalogue. A later catalogue may be its new state."""


def searched_part(
    corpus: Array, terms: Terms, catalog: AnalyzedCorpus | None, in_catalog: Mapping[str, int]
) -> Searched:
    """At a build. `corpus` has the fingerprints of its records, and `terms` are its terms."""
    if catalog is None:
        return Searched(records=corpus)
    if not kept_share(corpus, catalog):
        return Searched()
    counts = zip(terms.keys, terms.frequency.tolist(), strict=True)
    return Searched([key for key, count in counts if count <= in_catalog.get(key, 0)])


def kept_share(corpus: Array, catalog: AnalyzedCorpus) -> float:
    """The share of the records with these fingerprints that the catalogue has."""
    return float((found_again(corpus, fingerprints(catalog)) >= 0).mean()) if len(corpus) else 0.0
