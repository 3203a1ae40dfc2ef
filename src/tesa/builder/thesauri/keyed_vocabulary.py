"""The built-in vocabulary as a build uses it: with its names folded into keys."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from tesa.analysis.language import Language
from tesa.analysis.languages import ENGLISH
from tesa.analysis.symbols import literal_key
from tesa.cache import cache_name, cached, code_digest
from tesa.storage import packed, unpacked
from tesa.thesauri.names import has_key
from tesa.thesauri.vocabulary.reading import Concept, read_vocabulary, vocabulary_files

_KEYING_CODE = (
    "analysis/**/*.py",
    "thesauri/names.py",
    "thesauri/vocabulary/*.py",
    "builder/thesauri/keyed_vocabulary.py",
)


class KeyedConcept(NamedTuple):
    sense: str
    """The name that its edges carry."""
    field: str
    names: list[str]
    """Formal, everyday and typed."""
    added: list[str]
    """The formal and everyday ones that are not ambiguous, which may be added to any query."""
    typed: list[str]
    narrower: list[str]
    related: list[str]
    ambiguous: list[str]
    cues: list[str]
    """The terms that show this sense: its sense words, and the names that may be added."""


class KeyedVocabulary:
    description = "The built-in vocabulary"

    def __init__(self, content: dict[str, Any]) -> None:
        self.concepts = list(map(KeyedConcept._make, content["concepts"]))
        self.keys: list[str] = list(content["spellings"])
        self.spellings: list[list[str]] = list(content["spellings"].values())
        self.sense_words: dict[str, str] = content["sense_words"]
        """How each is written, by its key."""
        self.literals: dict[str, str] = content["literals"]
        self.concept_of = {key: c for c in self.concepts for key in c.names if key not in c.ambiguous}
        """For each name that is not ambiguous."""
        self.unsaid = {key for key, concept in self.concept_of.items() if key not in concept.added}
        """The typed names that have no other meaning."""
        self.ambiguous = {key for concept in self.concepts for key in concept.ambiguous}

    @classmethod
    def empty(cls) -> "KeyedVocabulary":
        return cls(_content((), ENGLISH))


def keyed_vocabulary(language: Language) -> KeyedVocabulary:
    return _loaded(
        hashlib.blake2b(b"".join(bytes(p) + p.read_bytes() for p in vocabulary_files())).digest(), language
    )


@lru_cache(1)
def _loaded(digest: bytes, language: Language) -> KeyedVocabulary:
    name = cache_name("vocabulary-1", digest, language.stored, code_digest(*_KEYING_CODE))
    arrays = cached(name, lambda: {"content": packed(_content(read_vocabulary(), language))})
    return KeyedVocabulary(unpacked(arrays["content"]))


def _content(concepts: Iterable[Concept], language: Language) -> dict[str, Any]:
    spellings: dict[str, list[str]] = {}
    literals: dict[str, str] = {}

    def keys(names: Iterable[str]) -> list[str]:
        found = {name: language.name_key(name) for name in names if has_key(name, language)}
        for name, key in found.items():
            if name not in spellings.setdefault(key, []):
                spellings[key].append(name)
            if language.is_sought_as_written(name) and has_key(written := literal_key(name), language):
                literals.setdefault(written, key)
        return list(dict.fromkeys(found.values()))

    sense_words: dict[str, str] = {}
    keyed = []
    for c in concepts:
        said, typed, ambiguous = keys(c.formal + c.everyday), keys(c.typed), keys(sorted(c.ambiguous))
        added = [key for key in said if key not in ambiguous]
        own_words = {language.term_key(word): word for word in c.sense}
        sense_words |= own_words
        keyed.append(
            KeyedConcept(
                sense=f"{c.formal[0]} (vocabulary:{c.topic})",
                field=c.topic.partition("/")[0],
                names=list(dict.fromkeys(said + typed)),
                added=added,
                typed=[key for key in typed if key not in said],
                narrower=keys(name for name in c.narrower if name not in c.ambiguous),
                related=keys(c.related),
                ambiguous=ambiguous,
                cues=list(dict.fromkeys([*own_words, *added])),
            )
        )
    return {"concepts": keyed, "spellings": spellings, "sense_words": sense_words, "literals": literals}
