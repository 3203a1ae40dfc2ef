"""Many texts as one array of token numbers, so that the work on a corpus is done in numpy."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count, pairwise
from typing import Self

import numpy as np

from tesa.analysis.language import Language
from tesa.analysis.languages import stored_language
from tesa.analysis.words import BREAK, chunks, split
from tesa.storage import Array, Strings, gather, named, offsets_of, packed, section, unpacked

_BLOCK_TOKENS = 2_000_000  # bounds the temporary arrays of one step
_REMEMBERED_CHUNKS, _LONGEST_REMEMBERED = 500_000, 40


@dataclass(frozen=True)
class Stream:
    """Texts laid end to end. Each ends with a break, so nothing matches across two of them."""

    tokens: Array
    """Numbers of spellings in a `Vocabulary`."""
    offsets: Array

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def take(self, texts: Array) -> "Stream":
        offsets = offsets_of(self.offsets[texts + 1] - self.offsets[texts])
        tokens = np.empty(offsets[-1], np.int32)
        for first, last in _cuts(offsets):
            tokens[offsets[first] : offsets[last]] = self.tokens[gather(self.offsets, texts[first:last])[0]]
        return Stream(tokens, offsets)

    def blocks(self) -> Iterator["Stream"]:
        for first, last in _cuts(self.offsets):
            offsets = self.offsets[first : last + 1]
            yield Stream(self.tokens[offsets[0] : offsets[-1]], offsets - offsets[0])

    def owners(self) -> Array:
        """For each token, the number of its text."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.offsets))


def _cuts(offsets: Array) -> Iterable[tuple[int, int]]:
    inner = np.searchsorted(offsets, np.arange(_BLOCK_TOKENS, offsets[-1], _BLOCK_TOKENS))
    return pairwise([0, *sorted({*inner.tolist(), len(offsets) - 1})])


@dataclass(frozen=True)
class Vocabulary:
    """Every token as it was spelled, and the key that each folds to."""

    spellings: Strings
    keys: Strings
    """Sorted, so that a key's number does not depend on the order of the documents."""
    key_of: Array
    """For each spelling, its key's number."""
    is_word: Array
    """For each key, whether it is a term by itself."""
    language: Language

    @classmethod
    def of(cls, spellings: list[str], language: Language) -> Self:
        folded = list(map(language.fold, spellings))
        keys = {key: number for number, key in enumerate(sorted({BREAK, *folded}))}
        return cls(
            Strings.of(spellings),
            Strings.of(keys, findable=True),
            np.array([keys[key] for key in folded], np.int32),
            np.array([language.is_word(key) for key in keys], bool),
            language,
        )

    @cached_property
    def key_list(self) -> list[str]:
        return list(self.keys)

    @cached_property
    def spelling_list(self) -> list[str]:
        return list(self.spellings)

    def to_arrays(self) -> dict[str, Array]:
        strings = named("spellings", self.spellings.arrays) | named("keys", self.keys.arrays)
        return strings | {
            "key_of": self.key_of,
            "is_word": self.is_word,
            "language": packed(self.language.stored),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        spellings, keys = (Strings(section(arrays, name)) for name in ("spellings", "keys"))
        language = stored_language(unpacked(arrays["language"]) if "language" in arrays else {})
        return cls(spellings, keys, arrays["key_of"], arrays["is_word"], language)


class Encoder:
    """Numbers each new spelling as it is met."""

    def __init__(self, known: Iterable[str] = ()) -> None:
        self._chunks = _Chunks()
        for spelling in [*known, BREAK]:
            self._chunks.numbers[spelling]

    def encode(self, text: str) -> bytes:
        """The numbers of a text's tokens and of a break, as 32-bit integers."""
        return b"".join(map(self._chunks.__getitem__, chunks(text))) + self._chunks[BREAK]

    def vocabulary(self, language: Language) -> Vocabulary:
        return Vocabulary.of(list(self._chunks.numbers), language)


class _Chunks(dict[str, bytes]):
    """Nearly every chunk has been met before, and a lookup is several times faster than splitting it."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = defaultdict(count().__next__)

    def __missing__(self, chunk: str) -> bytes:
        if len(self) == _REMEMBERED_CHUNKS:
            self.clear()
        encoded = array("i", map(self.numbers.__getitem__, split(chunk))).tobytes()
        if len(chunk) <= _LONGEST_REMEMBERED:
            self[chunk] = encoded
        return encoded


class StreamWriter:
    """Grows a `Stream`, text by text."""

    def __init__(self, start: Stream | None = None) -> None:
        self._tokens = array("i")
        self._tokens.frombytes(start.tokens.view(np.uint8).data if start else b"")
        self._offsets = array("q", start.offsets.tolist() if start else [0])

    def add(self, tokens: bytes) -> None:
        self._tokens.frombytes(tokens)
        self._offsets.append(len(self._tokens))

    def stream(self) -> Stream:
        return Stream(np.frombuffer(self._tokens, np.int32), np.frombuffer(self._offsets, np.int64))
