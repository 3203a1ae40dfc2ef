"""Which of a term's senses in a thesaurus the corpus uses."""

from collections.abc import Container, Mapping, Sequence
from itertools import repeat

import numpy as np
from scipy import sparse

from tesa.analysis.counts import row_blocks
from tesa.builder import constants
from tesa.builder.lexicon.usage import Usage
from tesa.builder.thesauri.keyed_thesaurus import KeyedThesaurus
from tesa.builder.thesauri.ragged import Ragged, first_few, owners
from tesa.relatedness.latent import unit
from tesa.storage import Array

_BLOCK_PAIRS = 20_000


class Senses:
    def __init__(
        self,
        thesaurus: KeyedThesaurus,
        corpus: Usage,
        vectors: Array,
        in_catalog: Mapping[str, int],
        unsaid: Container[str],
    ) -> None:
        """`vectors` are of the corpus's terms. `unsaid` has the keys that WordNet may not add."""
        self.thesaurus, self.corpus, self.vectors = thesaurus, corpus, vectors

        # For each of the thesaurus's terms
        self.nodes = looked_up(thesaurus.keys, corpus.number, -1)
        """Its number in the corpus, or -1."""
        self.frequency = np.where(self.nodes >= 0, corpus.frequency[self.nodes], 0)
        self.in_catalog = looked_up(thesaurus.keys, in_catalog, 0)
        self.usage = np.where(self.in_catalog > 0, self.in_catalog * corpus.documents, self.frequency)
        """To rank terms by: the catalogue's come first, and then the commoner."""
        self._trust = np.minimum(self.frequency / constants.RELIABLE_FREQUENCY, 1)

        terms, entries, size = thesaurus.sense_terms, thesaurus.sense_entries, len(thesaurus.sense_names)
        in_use = np.bincount(entries, self.usage[terms], size) > 0
        self.is_considered = (thesaurus.total(in_use[entries]) > 0) | (not thesaurus.general)
        """False for WordNet's terms that share no entry with a term in use."""
        has_rivals = (self.is_considered & (thesaurus.sense_counts > 1))[terms]
        self._cues = self._cues_of(np.unique(entries[has_rivals]))
        self.support = np.where(has_rivals, self._support(has_rivals), self.is_considered[terms])
        """For each sense, relative to its term's likeliest. 0 where the corpus does not allow it."""

        rows, names = owners(thesaurus.names.starts), thesaurus.names.values
        if thesaurus.general:
            kept = self.support[names] >= constants.LEAST_NAME_SUPPORT
            kept &= ~np.fromiter(map(unsaid.__contains__, thesaurus.keys), bool)[terms[names]]
        else:
            kept = ~thesaurus.is_lay[names] | (self.usage[terms[names]] > 0)
        rows, names = rows[kept], names[kept]
        self.names = Ragged.of(rows, names[np.lexsort((-self.usage[terms[names]], rows))], size)
        """For each entry, the senses of the terms that may be added for it, the most used first."""

    def cues(self) -> dict[str, list[str]]:
        """For each entry that has rivals, by its name, the corpus's terms that point to it."""
        entries, starts = np.flatnonzero(np.diff(self._cues.starts)), np.unique(self._cues.starts)
        keys = np.array(self.corpus.keys, object)[self._cues.values]
        return dict(zip(self.thesaurus.sense_names.take(entries), Ragged(starts, keys).lists(), strict=True))

    def overruled(self, synonyms: Sequence[tuple[str, str]]) -> Array:
        """For each sense, whether these pairs of synonyms, from other thesauri, pick another of its term's.

        `piles` and `hemorrhoids` pick the entry that has both names, and so overrule `piles` as `heaps`.
        """
        thesaurus, size = self.thesaurus, len(self.thesaurus.keys)
        ours, theirs = (looked_up([pair[side] for pair in synonyms], thesaurus.number, -1) for side in (0, 1))
        known = (ours >= 0) & (theirs >= 0)
        terms = thesaurus.sense_terms
        senses = np.flatnonzero(np.isin(terms, ours[known]))
        rows, names = thesaurus.names.items(thesaurus.sense_entries[senses])
        is_paired = np.isin(terms[senses[rows]] * size + terms[names], ours[known] * size + theirs[known])
        is_picked = np.zeros(len(terms), bool)
        is_picked[senses[rows[is_paired]]] = True
        overruled: Array = ~is_picked & thesaurus.highest(is_picked)
        return overruled

    def cosines(self, terms: Array, others: Array) -> Array:
        """The cosine of each pair of the thesaurus's terms, or 0 where the corpus lacks one."""
        ours, theirs = self.nodes[terms], self.nodes[others]
        cosines, known = np.zeros(len(terms)), np.flatnonzero((ours >= 0) & (theirs >= 0))
        for pairs in np.split(known, range(_BLOCK_PAIRS, len(known), _BLOCK_PAIRS)):
            cosines[pairs] = np.einsum("ij,ij->i", self.vectors[ours[pairs]], self.vectors[theirs[pairs]])
        return cosines

    def _cues_of(self, entries: Array) -> Ragged:
        """Each entry's cues among the corpus's terms. Only the rows of `entries` are filled."""
        rows, words = self.thesaurus.cues.items(entries)
        nodes = looked_up(self.thesaurus.cue_words, self.corpus.number, -1)[words]
        rows, nodes = first_few(entries[rows[nodes >= 0]], constants.MOST_CUES, nodes[nodes >= 0])
        return Ragged.of(rows, nodes, len(self.thesaurus.sense_names))

    def _support(self, wanted: Array) -> Array:
        thesaurus, terms = self.thesaurus, self.thesaurus.sense_terms
        evidence, senses = np.zeros(len(terms)), np.flatnonzero(wanted & (self.nodes[terms] >= 0))
        evidence[senses] = self._evidence(terms[senses], thesaurus.sense_entries[senses])
        prior = thesaurus.priors
        belief: Array = np.sqrt(prior) * np.exp(self._trust[terms] * evidence / constants.SENSE_TEMPERATURE)
        belief /= thesaurus.highest(belief).clip(min=1e-300)
        if not thesaurus.general:
            return belief.clip(min=constants.LEAST_THESAURUS_SUPPORT)
        is_usual = (prior == thesaurus.highest(prior)) & (belief >= constants.LEAST_SUPPORT)
        is_possible = is_usual | (evidence >= constants.LEAST_SENSE_COSINE)
        return np.where(is_possible, belief.clip(min=constants.LEAST_SUPPORT), 0)

    def _evidence(self, terms: Array, entries: Array) -> Array:
        """Each term's cosine with its entry's cues, or with a name that has no other sense, if higher.

        `common cold` shows that `cold` has that sense here.
        """
        thesaurus, nodes, frequency = self.thesaurus, self.nodes[terms], self.corpus.frequency
        rows, cues = self._cues.items(entries)
        rows, cues = rows[cues != nodes[rows]], cues[cues != nodes[rows]]
        weights = np.log((self.corpus.documents + 1) / frequency)
        weights *= np.minimum(frequency / constants.RELIABLE_FREQUENCY, 1)
        weighed = sparse.csr_array(
            (weights[cues].astype(np.float32), (rows, cues)), (len(terms), len(weights))
        )
        evidence = np.zeros(len(terms))
        for block in row_blocks(weighed):
            places = unit(weighed[block] @ self.vectors)
            evidence[block] = np.einsum("ij,ij->i", places, self.vectors[nodes[block]])

        has_cues = np.bincount(rows, minlength=len(terms)) > 0
        rows, names = thesaurus.names.items(entries)
        others = thesaurus.sense_terms[names]
        is_plain = (thesaurus.sense_counts[others] == 1) & (self._trust[others] == 1) & has_cues[rows]
        np.maximum.at(evidence, rows[is_plain], self.cosines(terms[rows[is_plain]], others[is_plain]))
        return evidence


def looked_up(keys: Sequence[str], numbers: Mapping[str, int], default: int) -> Array:
    return np.fromiter(map(numbers.get, keys, repeat(default)), np.int64, len(keys))
