"""All the thesauri of one graph: WordNet, the built-in vocabulary and the user's files."""

from collections.abc import Iterable
from os import PathLike
from typing import Any

from tesa.analysis.language import Language
from tesa.builder.thesauri.keyed_thesaurus import KeyedThesaurus, Listed
from tesa.builder.thesauri.keyed_vocabulary import KeyedVocabulary, keyed_vocabulary
from tesa.storage import StrPath
from tesa.thesauri.packed import pack_thesaurus
from tesa.thesauri.reading import read_thesaurus
from tesa.thesauri.wordnet import packed_wordnet

Paths = StrPath | Iterable[StrPath]


def read_files(paths: Paths, encoding: str | None, language: Language) -> list[KeyedThesaurus]:
    paths = [paths] if isinstance(paths, str | PathLike) else paths
    files = (read_thesaurus(path, encoding or "utf-8", language) for path in paths)
    return [KeyedThesaurus(pack_thesaurus(file), language) for file in files]


class Thesauri:
    def __init__(
        self, files: list[KeyedThesaurus], language: Language, *, wordnet: bool, vocabulary: bool
    ) -> None:
        self.has_wordnet, self.has_vocabulary, self.files = wordnet, vocabulary, files
        general = [KeyedThesaurus(packed_wordnet(), language)] if wordnet else []
        self.keyed = [*general, *files]
        self.vocabulary = keyed_vocabulary(language) if vocabulary else KeyedVocabulary.empty()
        self._all: list[KeyedThesaurus | KeyedVocabulary] = [
            *general,
            *[self.vocabulary] * vocabulary,
            *files,
        ]
        self.literals = {written: key for each in self._all for written, key in each.literals.items()}
        self.listed = self._listed()

    def _listed(self) -> Listed:
        """Each key's spellings in all the thesauri, a later one's first."""
        listed: dict[str, list[str]] = {}
        for thesaurus in reversed(self._all):
            own = dict(zip(thesaurus.keys, thesaurus.spellings, strict=True))
            listed |= own | {key: listed[key] + own[key] for key in listed.keys() & own.keys()}
        return listed

    def described_in(self, meta: dict[str, Any]) -> dict[str, Any]:
        """A graph's `meta` with their names, their literals, and what was read from each file."""
        settings = meta["settings"] | {"thesauri": [each.description for each in self._all]}
        own = {"thesauri": [file.summary for file in self.files], "literals": self.literals}
        others = {name: value for name, value in meta.items() if name not in own}
        return others | {"settings": settings} | {name: value for name, value in own.items() if value}
