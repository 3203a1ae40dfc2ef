"""The thesauri's definitions, indexed by their words, so that a description leads to the term."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from tesa.analysis.language import Language
from tesa.analysis.word_cache import word_cache
from tesa.storage import Array, Strings, intersection, named, offsets_of, section

_WORD = re.compile(r"[\w'’-]+")  # `high-density` is no use of `high`
_SHORTEST_ROOT, _LONGEST_ENDING = 5, 2  # letters; the stemmer leaves `inflam` apart from `inflamm`


class Definition(NamedTuple):
    source: str
    names: tuple[str, ...]
    gloss: str
    stems: Collection[str]
    """As `definition_stems` gives them."""
    terms: Mapping[str, float]
    """The keys of the terms that it defines, each with how surely it has this sense, in (0, 1]."""


def definition_stems(names: Iterable[str], gloss: str, language: Language) -> set[str]:
    return set(content_stems(" ".join([*names, gloss]), language))


def content_stems(text: str, language: Language) -> list[str]:
    """
    >>> from tesa.analysis.languages import ENGLISH
    >>> content_stems("a ringing in both of the ears", ENGLISH)
    ['ring', 'ear']
    """
    return [
        stem
        for word in _WORD.findall(text.lower())
        if word not in language.stop_words and (stem := language.stems(word))
    ]


def same_root(typed: str, stem: str) -> bool:
    is_longer = len(typed) >= _SHORTEST_ROOT and len(stem) <= len(typed) + _LONGEST_ENDING
    return stem == typed or (is_longer and stem.startswith(typed))


class Definitions:
    """A graph's definitions, by number, with an index of their words."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._arrays = arrays
        self.sources = Strings(section(arrays, "sources"))
        self.glosses = Strings(section(arrays, "glosses"))
        self.lengths = arrays["lengths"]
        self._names = Strings(section(arrays, "names"))
        self._words = Strings(section(arrays, "words"))
        self._holding = word_cache(self._postings, 4096)

    def __len__(self) -> int:
        return len(self.lengths)

    def holding(self, typed: Iterable[str]) -> Array:
        """The definitions that have all these stems among their names or in their gloss."""
        return intersection(list(map(self._holding, typed)))

    def _postings(self, stem: str) -> Array:
        starts, postings, runs = self._arrays["posting_starts"], self._arrays["postings"], []
        for word in range(bisect_left(self._words, stem), len(self._words)):
            if same_root(stem, self._words[word]):
                runs.append(postings[starts[word] : starts[word + 1]])
            elif len(stem) < _SHORTEST_ROOT or not self._words[word].startswith(stem):
                break
        return runs[0] if len(runs) == 1 else np.unique(np.concatenate([postings[:0], *runs]))

    def names(self, number: int) -> list[str]:
        return self._names[number].split("\t")

    def terms(self, number: int) -> Iterator[tuple[int, float]]:
        """The nodes that a definition defines, each with its weight."""
        run = slice(*self._arrays["term_starts"][number : number + 2])
        return zip(self._arrays["terms"][run].tolist(), self._arrays["weights"][run].tolist(), strict=True)


def definition_arrays(definitions: Iterable[Definition], number: Mapping[str, int]) -> dict[str, Array]:
    """The graph's `definitions` section. `number` gives each key's node; one of no node is left out."""
    kept = [each for each in definitions if any(key in number for key in each.terms)]
    terms = [[(number[key], weight) for key, weight in each.terms.items() if key in number] for each in kept]
    postings, lengths = defaultdict(list), []
    for n, definition in enumerate(kept):
        lengths.append(len(definition.stems))
        for word in definition.stems:
            postings[word].append(n)
    vocabulary = sorted(postings)
    return {
        **named("sources", Strings.of(each.source for each in kept).arrays),
        **named("names", Strings.of("\t".join(each.names) for each in kept).arrays),
        **named("glosses", Strings.of(each.gloss for each in kept).arrays),
        **named("words", Strings.of(vocabulary).arrays),
        "lengths": np.array(lengths, np.int32),
        "posting_starts": offsets_of([len(postings[word]) for word in vocabulary]),
        "postings": np.array([n for word in vocabulary for n in postings[word]], np.int32),
        "term_starts": offsets_of([len(row) for row in terms]),
        "terms": np.array([node for row in terms for node, _ in row], np.int32),
        "weights": np.array([weight for row in terms for _, weight in row], np.float32),
    }
