"""Typed links from thesauri, weighed by how well the corpus bears them out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

import numpy as np

from tesa.analysis.english import STOP_WORDS
from tesa.analysis.words import FILLER_KEYS, is_word, term_key, words
from tesa.builder.terms import Terms
from tesa.graph.frozen import BROADER, NARROWER, RELATED, SYNONYM
from tesa.relatedness.latent import unit
from tesa.storage import Array
from tesa.thesauri.entry import Entry, Thesaurus

_RELATION_SCORE = {SYNONYM: 1.0, NARROWER: 0.7, RELATED: 0.6, BROADER: 0.4}
_MOST_SYNONYMS = 8
_MOST_NARROWER = 12
_MOST_CUES = 16
_SENSE_TEMPERATURE = 0.15  # a sense whose cues are this much nearer in cosine is e times likelier
_LEAST_SUPPORT = 0.15  # relative to the term's likeliest sense
_LEAST_EVIDENCE = 0.15  # cosine with its cues that a sense needs, unless it is the term's usual one
_RELIABLE = 5  # documents that make a term's vector worth believing
_WELL_KNOWN = 100  # if a term is this common and its synonym hardly occurs, the synonym is not in use
_LARGE = 20_000  # documents; nor is a synonym that a corpus of this size never has


class Link(NamedTuple):
    origin: str
    target: str
    relation: int
    score: float
    sense: str


class Linker:
    """One thesaurus, keyed by our analysis. WordNet is `general`: the corpus must bear out its links."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        self.source = thesaurus.source
        self.general = thesaurus.source == "wordnet"
        self.spellings: dict[str, list[str]] = defaultdict(list)
        self.dictionary: set[str] = set()
        """The keys of `spellings`, without WordNet's idioms."""
        self.cues: dict[str, list[str]] = {}
        self._entries = {entry.id: entry for entry in thesaurus.entries}
        self._in_catalog: Mapping[str, int] = {}
        self._names: dict[str, list[str]] = {}
        self._priors: dict[str, dict[str, float]] = defaultdict(dict)
        self._narrower: dict[str, list[str]] = defaultdict(list)
        self._related: dict[str, set[str]] = defaultdict(set)
        for entry in thesaurus.entries:
            self._add(entry)

    def _add(self, entry: Entry) -> None:
        names = []
        for n, text in enumerate(entry.names + entry.aliases):
            key = term_key(text)
            if not any(map(is_word, key.split(" "))) or not key:
                continue
            self.spellings[key].append(text)
            if not (self.general and _is_idiom(text, key, entry)):
                self.dictionary.add(key)
            share = entry.shares[n] if entry.shares else 1.0
            if self.general and text.istitle() and " " not in text:
                share /= 5  # the word `cancer` is seldom the name `Cancer`
            self._priors[key].setdefault(entry.id, share)
            if n < len(entry.names) and key not in names:
                names.append(key)
        self._names[entry.id] = names
        for parent in entry.broader:
            self._narrower[parent].append(entry.id)
        for other in entry.related:
            self._related[entry.id].add(other)
            self._related[other].add(entry.id)

    def links(self, terms: Terms, vectors: Array, in_catalog: Mapping[str, int]) -> Iterator[Link]:
        self._in_catalog = in_catalog
        seen = dict(zip(terms.keys, terms.frequency.tolist(), strict=True))
        seen |= {key: count * terms.texts.shape[0] for key, count in in_catalog.items()}  # these rank first
        support = self._support(terms, vectors)
        for key, senses in support.items():
            for id, strength in senses.items():
                if self.general and (id[-1] in "vr" or key in FILLER_KEYS):  # verbs' synonyms are too loose
                    continue
                for relation, other, target in self._neighbours(key, id, seen, support):
                    score = _RELATION_SCORE[relation] * strength
                    if self.general:
                        meant = support[target][other]
                        score *= meant * self._fit(key, target, other, relation, meant == 1, terms, vectors)
                    if score >= _LEAST_SUPPORT / 2:
                        yield Link(key, target, relation, score, self._sense(id))

    def _neighbours(
        self, key: str, id: str, seen: dict[str, int], support: dict[str, dict[str, float]]
    ) -> Iterator[tuple[int, str, str]]:
        """Each link's relation, entry and target. Another entry is named by its commonest name."""

        def usable(entry: str) -> list[str]:
            names = self._names.get(entry, [])
            if self.general:
                names = [name for name in names if support.get(name, {}).get(entry, 0) >= 0.5]
            return sorted((name for name in names if name != key), key=lambda name: -seen.get(name, 0))

        yield from ((SYNONYM, id, name) for name in usable(id)[:_MOST_SYNONYMS])
        if key not in seen and (self.general or [key] != self._names[id][:1]):
            return
        entry = self._entries[id]
        for relation, others in (
            (NARROWER, self._narrower.get(id, [])),
            (BROADER, entry.broader),
            (RELATED, sorted(self._related.get(id, ()))),
        ):
            best = [(other, name) for other in others for name in usable(other)[:1]]
            best.sort(key=lambda pair: -seen.get(pair[1], 0))
            yield from ((relation, other, name) for other, name in best[:_MOST_NARROWER])

    def _fit(
        self, key: str, target: str, entry: str, relation: int, likeliest: bool, terms: Terms, vectors: Array
    ) -> float:
        """How far the corpus agrees with one of WordNet's links, in 0..1.

        `likeliest` says whether `entry` is the target's likeliest sense in the corpus.
        """
        a, b = terms.number.get(key), terms.number.get(target)
        ours, theirs = (0 if node is None else int(terms.frequency[node]) for node in (a, b))
        cosine = 0.0 if a is None or b is None else float(vectors[a] @ vectors[b])
        measured = min(max((cosine - (0.1 if relation == SYNONYM else 0.25)) / 0.3, 0.0), 1.0)
        if min(ours, theirs) >= _RELIABLE and vectors.shape[1]:
            return measured
        if relation != SYNONYM:
            return max(measured, 0.5 * (theirs > 0 and ours < _WELL_KNOWN))
        unused = ours >= _WELL_KNOWN or (not theirs and terms.texts.shape[0] >= _LARGE)
        if unused and target not in self._in_catalog:
            return measured
        # With no vectors to go by, only a target that usually has this sense is safe: not `snap` for `shot`.
        usual = self._priors[target][entry] > 0.5 and (theirs or not self.spellings[target][0].istitle())
        # Or one that the corpus uses in a term's only sense. Short ones (`fM`, `GB`) mean too many things.
        shown = likeliest and theirs >= _RELIABLE and len(self._priors[key]) == 1 and len(target) > 3
        return max(measured, 0.85 * bool(usual or shown))

    def _support(self, terms: Terms, vectors: Array) -> dict[str, dict[str, float]]:
        """For each name, the senses that the corpus allows, each relative to the likeliest."""
        known = {*terms.keys, *self._in_catalog}
        in_use = {id for key, senses in self._priors.items() if key in known for id in senses}
        cue_nodes: dict[str, list[int]] = {}
        rarity = np.log((terms.texts.shape[0] + 1) / terms.frequency) * np.minimum(
            terms.frequency / _RELIABLE, 1
        )
        support = {}
        for key, priors in self._priors.items():
            if self.general and in_use.isdisjoint(priors):
                continue
            if len(priors) == 1:
                support[key] = dict.fromkeys(priors, 1.0)
                continue
            node = terms.number.get(key)
            evidence = np.zeros(len(priors))
            for n, id in enumerate(priors):
                if id not in cue_nodes:
                    cue_nodes[id] = [terms.number[cue] for cue in self._cues(id, terms)]
                if node is not None and (cues := [cue for cue in cue_nodes[id] if cue != node]):
                    evidence[n] = unit(rarity[cues] @ vectors[cues]) @ vectors[node]
                    for name in self._names[id]:  # `common cold` shows that `cold` has that sense here
                        other = terms.number.get(name, node)
                        if (
                            len(self._priors[name]) == 1
                            and terms.frequency[other] >= _RELIABLE
                            and other != node
                        ):
                            evidence[n] = max(evidence[n], vectors[other] @ vectors[node])
            prior = np.array(list(priors.values()))
            trust = 0 if node is None else min(terms.frequency[node] / _RELIABLE, 1)
            belief = np.sqrt(prior + 0.001) * np.exp(trust * evidence / _SENSE_TEMPERATURE)
            belief /= belief.max()
            if self.general:
                possible = (evidence >= _LEAST_EVIDENCE) | (
                    (prior == prior.max()) & (belief >= _LEAST_SUPPORT)
                )
                belief = np.maximum(belief, _LEAST_SUPPORT) * possible
            else:
                belief = np.maximum(belief, 0.6)
            support[key] = {id: b for id, b in zip(priors, belief.tolist(), strict=True) if b}
        return support

    def _cues(self, id: str, terms: Terms) -> list[str]:
        """The corpus's terms that point to an entry: its names, its gloss and its neighbours' names."""
        entry = self._entries[id]
        near = (*entry.broader, *entry.related, *self._narrower.get(id, ()))
        candidates = chain(
            self._names[id], words(entry.gloss), *(self._names.get(other, ())[:2] for other in near)
        )
        cues = [key for key in dict.fromkeys(candidates) if key in terms.number and key not in FILLER_KEYS]
        self.cues[self._sense(id)] = cues[:_MOST_CUES]
        return cues[:_MOST_CUES]

    def _sense(self, id: str) -> str:
        entry = self._entries[id]
        return f"{(entry.names or entry.aliases)[0]} ({self.source}:{id})"


def _is_idiom(text: str, key: str, entry: Entry) -> bool:
    """Of WordNet's phrases that start with a stop word, only names and longer nouns are terms.

    So `Down syndrome` and `over-the-counter drug` are, and `at home` and `in the long run` are not.
    """
    first, *rest = key.split(" ")
    is_term = entry.id[-1] == "n" and (text[0].isupper() or sum(map(is_word, rest)) > 1)
    return first in STOP_WORDS and not is_term
