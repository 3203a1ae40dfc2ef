"""A text as weighted terms of the corpus, with help from spelling and thesauri where it is rare."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from math import hypot, log, sqrt

from tesa.analysis.language import Language
from tesa.analysis.word_cache import word_cache
from tesa.relatedness.lexicon import Lexicon
from tesa.relatedness.lookalikes import Lookalikes
from tesa.relatedness.query_terms import token_keys
from tesa.relatedness.space import Space

Weights = dict[str, float]

_LONGEST_PHRASE = 5
_PHRASE_WEIGHT = 2  # a phrase says more than any one of its words
_DOUBT = 2  # documents: a term in this many counts half
_SLIP_FREQUENCY = 3  # a word in fewer documents may be a slip
_THESAURUS_DOCUMENTS = 10  # what the thesauri say of a term counts as much as this many documents
_LEAST_WEIGHT = 0.02  # a lighter term costs time and changes nothing
_GLOSS_WEIGHT = 0.7  # of a whole definition, against one synonym


class Describer:
    def __init__(self, space: Space, lexicons: Sequence[Lexicon]) -> None:
        self._index, self._lexicons = space.index, lexicons
        self._language = space.index.language()
        self._lookalikes = Lookalikes(space.index.analyzed().vocabulary.keys, space.frequency, self._language)
        self._frequency: Callable[[str], int] = word_cache(
            lambda key: int(space.index.hit_counts([[key]])[0]), 100_000
        )

    def describe(self, texts: Sequence[str]) -> list[Weights]:
        readings = token_keys(texts, self._index)
        return [
            self._describe(self._language.term_key(text), keys)
            for text, keys in zip(texts, readings, strict=True)
        ]

    def _describe(self, typed: str, keys: list[str]) -> Weights:
        listed = self._listed(typed)
        if not listed:
            keys = list(map(self._corrected, keys))
            listed = self._listed(" ".join(keys))
        own: Weights = {}
        for key in filter(self._language.is_word, keys):
            own |= self._word(key)
        own |= {
            key: _PHRASE_WEIGHT * self._weight(key)
            for key in _runs(keys, self._language)
            if self._frequency(key)
        }
        trust = _THESAURUS_DOCUMENTS / (_THESAURUS_DOCUMENTS + self._frequency(" ".join(keys)))
        mixed = Counter(_scaled(own, 1 - trust if listed and trust < 1 else 1))
        mixed.update(_scaled(listed, trust))
        return {key: weight for key, weight in mixed.items() if weight >= _LEAST_WEIGHT}

    def _word(self, key: str) -> Weights:
        if self._frequency(key):
            return {key: self._weight(key)}
        if listed := self._listed(key):
            return _scaled(listed, max(map(self._weight, listed)))
        return {word: share * self._weight(word) for word, share in self._lookalikes.kin(key).items()}

    def _corrected(self, key: str) -> str:
        seen = self._frequency(key)
        if (
            not self._language.is_word(key)
            or seen >= _SLIP_FREQUENCY
            or any(each.senses(key) for each in self._lexicons)
        ):
            return key
        return self._lookalikes.correction(key, seen) or key

    def _listed(self, key: str) -> Weights:
        """The corpus's terms among a term's synonyms and definitions. With no definition, its parents do."""
        found: Weights = {}
        for lexicon in self._lexicons:
            for sense in lexicon.senses(key):
                gloss = self._language.words(lexicon.glosses[sense]) or [
                    name for parent in lexicon.broader(sense) for name in lexicon.names(parent)[:1]
                ]
                for terms, share in (lexicon.names(sense), 1), (gloss, _GLOSS_WEIGHT / sqrt(len(gloss) or 1)):
                    for term in terms:
                        if term != key and self._frequency(term):
                            found[term] = found.get(term, 0) + share * self._weight(term)
        return found

    def _weight(self, key: str) -> float:
        """IDF, less for a term whose few documents may mislead."""
        frequency = self._frequency(key)
        return log((len(self._index) + 1) / frequency) * frequency / (frequency + _DOUBT)


def _runs(keys: Sequence[str], language: Language) -> list[str]:
    """The whole text, and each run of words in it.

    >>> from tesa.analysis.languages import ENGLISH
    >>> _runs(["pain", "in", "lower", "limb"], ENGLISH)
    ['pain in lower limb', 'pain in lower', 'lower limb']
    """
    spans = [(a, b) for a in range(len(keys)) for b in range(a + 2, min(a + _LONGEST_PHRASE, len(keys)) + 1)]
    inner = [keys[a:b] for a, b in spans if language.is_word(keys[a]) and language.is_word(keys[b - 1])]
    return list(dict.fromkeys(" ".join(run) for run in [keys, *inner] if len(run) > 1))


def _scaled(weights: Mapping[str, float], length: float) -> Weights:
    norm = hypot(*weights.values())
    return {key: weight * length / norm for key, weight in weights.items()}
