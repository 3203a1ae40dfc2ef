"""Preparing a thesaurus for builds: all the work that is the same for every corpus, done once.

Terms are numbered as they are first met, and entries in the file's order. A sense is one term in one entry.
Senses are numbered by their terms, and then by their entries.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from tesa.analysis.language import Language
from tesa.analysis.symbols import literal_key
from tesa.builder import constants
from tesa.frozen.definitions import definition_stems
from tesa.frozen.edge_weights import WORDNETS
from tesa.frozen.frozen import word_hash
from tesa.storage import Array, Strings, named, offsets_of, packed
from tesa.thesauri.entry import Entry, Thesaurus
from tesa.thesauri.names import has_key

_ASIDE = re.compile(r"\s*\([^()]*\)")
_CLAUSE_END = re.compile(r";|\.(?:\s+[A-Z]|$)")


class _Sense(NamedTuple):
    prior: float
    offends: bool
    is_lay: bool
    weight: float


def thesaurus_arrays(thesaurus: Thesaurus, language: Language) -> dict[str, Array]:
    """A thesaurus as the arrays that `KeyedThesaurus` describes."""
    source, entries = thesaurus.source, thesaurus.entries
    general = source in WORDNETS
    folded = _Folded(entries, general, language)
    spellings, names = folded.spellings, folded.names
    pairs = [(key, entry) for key, senses in folded.senses.items() for entry in senses]
    senses = [folded.senses[key][entry] for key, entry in pairs]
    sense_number = {pair: n for n, pair in enumerate(pairs)}
    links = _links(entries)

    rivals = {entry for senses in folded.senses.values() if len(senses) > 1 for entry in senses}
    cue_words: dict[str, int] = {}
    cues = [
        [cue_words.setdefault(key, len(cue_words)) for key in _cues(entries, n, names, links, language)]
        if n in rivals
        else []
        for n in range(len(entries))
    ]
    defines = [bool(entry.gloss) and (not general or _is_common_noun(entry)) for entry in entries]
    defined = [
        ([name for name in entry.names if name not in entry.offensive], _first_clause(entry.gloss))
        if is_defining
        else ([], "")
        for entry, is_defining in zip(entries, defines, strict=True)
    ]
    about = {
        "source": source,
        "description": thesaurus.description,
        "summary": thesaurus.summary,
        "literals": list(folded.literals.items()),
        "opposites": sorted({tuple(map(language.term_key, pair)) for e in entries for pair in e.opposites}),
        "ordinary_stems": sorted(_ordinary_stems(spellings, language)),
    }
    return {
        "about": packed(about),
        "keys": _lines(spellings),
        "spellings": _lines(map("\t".join, spellings.values())),
        "cue_words": _lines(cue_words),
        "hashes": np.array(list(map(word_hash, spellings)), np.uint32),
        "in_dictionary": np.array([key in folded.dictionary for key in spellings], bool),
        "is_filler": np.array([key in language.filler_keys for key in spellings], bool),
        "is_phrase": np.array([" " in key for key in spellings], bool),
        "is_lower": np.array([key.islower() for key in spellings], bool),
        "is_title": np.array([texts[0].istitle() for texts in spellings.values()], bool),
        "is_name": np.array([all(text[0].isupper() for text in texts) for texts in spellings.values()], bool),
        "lengths": np.array(list(map(len, spellings)), np.int32),
        "sense_starts": offsets_of(list(map(len, folded.senses.values()))),
        "sense_entries": np.array([entry for _, entry in pairs], np.int32),
        "priors": np.array([sense.prior for sense in senses], float),
        "offends": np.array([sense.offends for sense in senses], bool),
        "is_lay": np.array([sense.is_lay for sense in senses], bool),
        "weights": np.array([sense.weight for sense in senses], float),
        "parts_of_speech": np.array([entry.id[-1] if general else "" for entry in entries], "S1"),
        "kinds": np.array([entry.kind for entry in entries], "S"),
        "is_offensive": np.array([bool(entry.offensive) for entry in entries], bool),
        "has_noun": np.array([bool(entry.related) for entry in entries], bool),
        "defines": np.array(defines, bool),
        **_rows("names", [[sense_number[key, n] for key in keys] for n, keys in enumerate(names)]),
        **_rows("narrower", links.narrower),
        **_rows("broader", links.broader),
        **_rows("related", links.related),
        **_rows("cues", cues),
        **_strings("sense_names", (f"{(e.names or e.aliases)[0]} ({source}:{e.id})" for e in entries)),
        **_strings("defined_names", ("\t".join(texts) for texts, _ in defined)),
        **_strings("glosses", (gloss for _, gloss in defined)),
        **_strings(
            "gloss_stems",
            ("\t".join(sorted(definition_stems(texts, gloss, language))) for texts, gloss in defined),
        ),
    }


class _Folded:
    """The entries' names, folded into keys."""

    def __init__(self, entries: Sequence[Entry], general: bool, language: Language) -> None:
        self._general, self._language = general, language
        self.spellings: dict[str, list[str]] = defaultdict(list)
        self.senses: dict[str, dict[int, _Sense]] = defaultdict(dict)
        self.dictionary: set[str] = set()
        self.literals: dict[str, str] = {}
        self.names = [self._add(number, entry) for number, entry in enumerate(entries)]

    def _add(self, number: int, entry: Entry) -> list[str]:
        """Note an entry's senses, and give the terms that may be added for it."""
        general, names = self._general, []
        weights = {self._language.name_key(name): weight for name, weight in entry.weights}
        for n, text in enumerate(entry.names + entry.aliases):
            key = self._language.term_key(text) if general else self._language.name_key(text)
            if not (self._language.has_word(key) if general else has_key(text, self._language)):
                continue
            if (
                not general
                and self._language.is_sought_as_written(text)
                and has_key(written := literal_key(text), self._language)
            ):
                self.literals.setdefault(written, key)  # `IS/IT` is not every `is it`
            self.spellings[key].append(text)
            if not (general and _is_idiom(text, key, entry, self._language)):
                self.dictionary.add(key)
            share = entry.shares[n] if entry.shares else 1.0
            if general and text.istitle() and " " not in text:
                share *= constants.PROPER_NAME_PRIOR
            offends = key in map(self._language.term_key, entry.offensive)
            self.senses[key].setdefault(
                number, _Sense(share, offends, text in entry.lay, weights.get(key, 1))
            )
            if n < len(entry.names) and key not in names and text not in entry.offensive:
                names.append(key)
        return names


def _is_idiom(text: str, key: str, entry: Entry, language: Language) -> bool:
    """Whether one of WordNet's phrases is an idiom, and so no term.

    Of those that start with a stop word, only names and longer nouns are terms.

    So `Down syndrome` and `over-the-counter drug` are, and `at home` and `in the long run` are not.
    """
    first, *rest = key.split(" ")
    is_term = entry.id[-1] == "n" and (text[0].isupper() or sum(map(language.is_word, rest)) > 1)
    return first in language.stop_words and not is_term


def _is_common_noun(entry: Entry) -> bool:
    return entry.id[-1] == "n" and entry.kind in ("", "person")


class _Links(NamedTuple):
    """For each entry, the numbers of others."""

    broader: list[list[int]]
    narrower: list[list[int]]
    stated: list[list[int]]
    """The related entries that it names itself."""
    related: list[list[int]]
    """Those, and the entries that name it, in the order of their ids."""


def _links(entries: Sequence[Entry]) -> _Links:
    number = {entry.id: n for n, entry in enumerate(entries)}
    broader = [[number[id] for id in entry.broader if id in number] for entry in entries]
    stated = [[number[id] for id in entry.related if id in number] for entry in entries]
    related = [
        sorted({*ours, *theirs}, key=lambda n: entries[n].id)
        for ours, theirs in zip(stated, _backwards(stated), strict=True)
    ]
    return _Links(broader, _backwards(broader), stated, related)


def _backwards(links: list[list[int]]) -> list[list[int]]:
    origins: list[list[int]] = [[] for _ in links]
    for origin, targets in enumerate(links):
        for target in targets:
            origins[target].append(origin)
    return origins


def _cues(
    entries: Sequence[Entry], entry: int, names: list[list[str]], links: _Links, language: Language
) -> list[str]:
    """An entry's names, the words of its gloss, and its neighbours' first names."""
    near = (*links.broader[entry], *links.stated[entry], *links.narrower[entry])
    keys = chain(names[entry], language.words(entries[entry].gloss), *(names[other][:2] for other in near))
    return [key for key in dict.fromkeys(keys) if key not in language.filler_keys]


def _first_clause(gloss: str) -> str:
    """A gloss's first clause, which says what the thing is. The rest tells of causes and uses.

    >>> _first_clause("a drug (trade name Altace) that lowers blood pressure; given after heart attacks")
    'a drug that lowers blood pressure'
    """
    return _CLAUSE_END.split(_ASIDE.sub("", gloss), maxsplit=1)[0].strip()


def _ordinary_stems(spellings: Mapping[str, list[str]], language: Language) -> set[str]:
    return {
        language.stems(text)
        for key, texts in spellings.items()
        if constants.SHORTEST_STEMMED_WORD <= len(key) <= constants.LONGEST_STEMMED_ACRONYM
        for text in texts
        if text.islower()
    }


def _lines(texts: Iterable[str]) -> Array:
    """Texts as the bytes of lines, which one split reads back."""
    return np.frombuffer("".join(text + "\n" for text in texts).encode(), np.uint8)


def _strings(name: str, texts: Iterable[str]) -> dict[str, Array]:
    return named(name, Strings.of(texts).arrays)


def _rows(name: str, rows: Sequence[Sequence[int]]) -> dict[str, Array]:
    values = np.fromiter(chain.from_iterable(rows), np.int32)
    return named(name, {"starts": offsets_of(list(map(len, rows))), "values": values})
