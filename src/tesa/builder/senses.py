"""Which of a term's senses in a thesaurus the corpus uses."""

from collections.abc import Mapping
from itertools import chain

import numpy as np

from tesa.analysis.words import FILLER_KEYS, words
from tesa.builder import constants
from tesa.builder.keyed_thesaurus import KeyedThesaurus
from tesa.builder.terms import Terms
from tesa.relatedness.latent import unit
from tesa.storage import Array


class Senses:
    def __init__(
        self, thesaurus: KeyedThesaurus, terms: Terms, vectors: Array, in_catalog: Mapping[str, int]
    ) -> None:
        self.thesaurus, self.terms, self.vectors, self.in_catalog = thesaurus, terms, vectors, in_catalog
        self.documents: int = terms.documents
        self.usage: dict[str, int] = dict(zip(terms.keys, terms.frequency.tolist(), strict=True))
        """To rank terms by: the catalogue's come first, and then the commoner."""
        self.usage |= {key: count * self.documents for key, count in in_catalog.items()}
        self.cues: dict[str, list[str]] = {}
        """For each sense that has rivals, by its name, the corpus's terms that point to it."""
        self._trust = np.minimum(terms.frequency / constants.RELIABLE_FREQUENCY, 1)
        self._cue_weights = np.log((self.documents + 1) / terms.frequency) * self._trust

        in_use = {id for key, ids in thesaurus.priors.items() if key in self.usage for id in ids}
        self.support = {
            key: self._support(key, priors) if len(priors) > 1 else dict.fromkeys(priors, 1.0)
            for key, priors in thesaurus.priors.items()
            if not (thesaurus.general and in_use.isdisjoint(priors))
        }
        """For each term, the entries that the corpus allows, each relative to the likeliest."""

    def names(self, id: str) -> list[str]:
        """The terms that may be added for an entry, the most used first."""
        names = self.thesaurus.names.get(id, [])
        if self.thesaurus.general:
            names = [n for n in names if self.support.get(n, {}).get(id, 0) >= constants.LEAST_NAME_SUPPORT]
        return sorted(names, key=lambda name: -self.usage.get(name, 0))

    def _support(self, key: str, priors: dict[str, float]) -> dict[str, float]:
        node = self.terms.number.get(key)
        evidence = np.array([self._evidence(node, id) for id in priors])
        prior = np.array(list(priors.values()))
        trust = 0 if node is None else self._trust[node]
        belief = np.sqrt(prior) * np.exp(trust * evidence / constants.SENSE_TEMPERATURE)
        belief /= belief.max()
        if self.thesaurus.general:
            is_usual = (prior == prior.max()) & (belief >= constants.LEAST_SUPPORT)
            possible = is_usual | (evidence >= constants.LEAST_SENSE_COSINE)
            belief = np.maximum(belief, constants.LEAST_SUPPORT) * possible
        else:
            belief = np.maximum(belief, constants.LEAST_THESAURUS_SUPPORT)
        return {id: b for id, b in zip(priors, belief.tolist(), strict=True) if b}

    def _evidence(self, node: int | None, id: str) -> float:
        """A term's cosine with a sense's cues, or with a name that has no other sense, if that is higher.

        `common cold` shows that `cold` has that sense here.
        """
        number, vectors = self.terms.number, self.vectors
        cues = [number[cue] for cue in self._cues(id) if number[cue] != node]
        if node is None or not cues:
            return 0.0
        plain = (number.get(n, node) for n in self.thesaurus.names[id] if len(self.thesaurus.priors[n]) == 1)
        places = [vectors[other] for other in plain if other != node and self._trust[other] == 1]
        return max(
            float(at @ vectors[node]) for at in (unit(self._cue_weights[cues] @ vectors[cues]), *places)
        )

    def _cues(self, id: str) -> list[str]:
        """An entry's names, the words of its gloss, and its neighbours' first names."""
        thesaurus = self.thesaurus
        if (sense := thesaurus.sense_name(id)) not in self.cues:
            entry = thesaurus.entries[id]
            near = (*entry.broader, *entry.related, *thesaurus.narrower.get(id, ()))
            keys = chain(
                thesaurus.names[id],
                words(entry.gloss),
                *(thesaurus.names.get(other, ())[:2] for other in near),
            )
            cues = [key for key in dict.fromkeys(keys) if key in self.terms.number and key not in FILLER_KEYS]
            self.cues[sense] = cues[: constants.MOST_CUES]
        return self.cues[sense]
