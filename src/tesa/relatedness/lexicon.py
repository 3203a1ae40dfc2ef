"""A thesaurus in arrays, so that a term is looked up without the thesaurus being read again."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Self

import numpy as np

from tesa.analysis.language import Language
from tesa.analysis.languages import ENGLISH
from tesa.cache import cache_name, cached, file_signature
from tesa.storage import Array, Strings, StrPath, named, offsets_of, section
from tesa.thesauri.entry import Entry
from tesa.thesauri.reading import read_thesaurus
from tesa.thesauri.wordnet import read_wordnet, wordnet_signature


class Lexicon:
    """A sense is one entry of the thesaurus, such as a WordNet synset, and is known by its position."""

    def __init__(self, arrays: Mapping[str, Array], language: Language) -> None:
        self._arrays, self._language = arrays, language
        self._keys = Strings(section(arrays, "keys"))
        self._names = Strings(section(arrays, "names"))
        self.glosses = Strings(section(arrays, "glosses"))

    @classmethod
    def of_wordnet(cls) -> Self:
        name = cache_name("lexicon-1", wordnet_signature())
        return cls(cached(name, lambda: _arrays(read_wordnet().entries, ENGLISH)), ENGLISH)

    @classmethod
    def of_file(cls, path: StrPath, language: Language) -> Self:
        name = cache_name("lexicon-1", file_signature(path), language.code)
        return cls(
            cached(name, lambda: _arrays(read_thesaurus(path, language=language).entries, language)), language
        )

    def senses(self, key: str) -> list[int]:
        """The senses of a key. A key that has none is tried in its other case: `hiv` as `HIV`."""
        at = self._keys.find(key)
        if at < 0 and key and " " not in key:
            at = self._keys.find(self._language.other_case(key))
        return self._row("senses", at) if at >= 0 else []

    def names(self, sense: int) -> list[str]:
        """The keys of a sense's synonyms."""
        return list(filter(None, self._names[sense].split("\t")))

    def broader(self, sense: int) -> list[int]:
        return self._row("broader", sense)

    def narrower(self, sense: int) -> list[int]:
        return self._row("narrower", sense)

    def _row(self, table: str, row: int) -> list[int]:
        start, end = self._arrays[f"{table}.starts"][row : row + 2]
        items: list[int] = self._arrays[f"{table}.items"][start:end].tolist()
        return items


def _arrays(entries: list[Entry], language: Language) -> dict[str, Array]:
    number = {entry.id: n for n, entry in enumerate(entries)}
    names = [list(dict.fromkeys(map(language.term_key, entry.names))) for entry in entries]
    broader = [[number[id] for id in entry.broader if id in number] for entry in entries]
    narrower: list[list[int]] = [[] for _ in entries]
    senses = defaultdict(list)
    for n, entry in enumerate(entries):
        for key in filter(None, dict.fromkeys([*names[n], *map(language.term_key, entry.aliases)])):
            senses[key].append(n)
        for parent in broader[n]:
            narrower[parent].append(n)
    return {
        **named("keys", Strings.of(senses, findable=True).arrays),
        **named("names", Strings.of(map("\t".join, names)).arrays),
        **named("glosses", Strings.of(entry.gloss for entry in entries).arrays),
        **named("senses", _table(senses.values())),
        **named("broader", _table(broader)),
        **named("narrower", _table(narrower)),
    }


def _table(rows: Iterable[list[int]]) -> dict[str, Array]:
    rows = list(rows)
    items = np.array([item for row in rows for item in row], np.int32)
    return {"starts": offsets_of([len(row) for row in rows]), "items": items}
