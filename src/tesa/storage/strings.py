"""Lists of strings that are kept in arrays."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self

import numpy as np

from tesa.storage.arrays import Array, gather, offsets_of

_MANY = 1000  # so many strings are decoded faster all at once
_FULLEST = 0.6  # of a hash table that takes more strings; beyond it, the table is made anew


class Strings:
    """A list of strings kept in arrays, so that loading makes no object for each.

    >>> terms = Strings.of(["insulin", "Sjögren"], findable=True)
    >>> terms[1], terms.find("Sjögren"), terms.find("glucose")
    ('Sjögren', 1, -1)
    """

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self.arrays = arrays
        # Indexing a memoryview is several times faster than indexing an array.
        self._text = arrays["text"].data
        self._offsets = arrays["offsets"].data
        self._slots = arrays["slots"].data

    @classmethod
    def of(cls, strings: Iterable[str], *, findable: bool = False) -> Self:
        encoded = [string.encode() for string in strings]
        return cls(
            {
                "text": np.frombuffer(b"".join(encoded), np.uint8),
                "offsets": offsets_of([len(item) for item in encoded]),
                "slots": _hash_table(encoded if findable else []),
            }
        )

    def inserted(self, places: Sequence[int], new: "Strings", *, findable: bool = False) -> "Strings":
        """With each new string before the one at its place. `places` are in order.

        >>> terms = Strings.of("abcdefgh", findable=True).inserted([1], Strings.of(["é"]), findable=True)
        >>> "".join(terms), terms.find("é"), terms.find("h")
        ('aébcdefgh', 1, 8)
        """
        offsets, slots = self.arrays["offsets"], self.arrays["slots"]
        lengths, at = np.diff(new.arrays["offsets"]), np.array(places, np.int64)
        arrays = {
            "text": np.insert(self.arrays["text"], offsets[at].repeat(lengths), new.arrays["text"]),
            "offsets": offsets_of(np.insert(np.diff(offsets), at, lengths)),
            "slots": _hash_table([]),
        }
        if not findable:
            return Strings(arrays)
        if len(self) + len(new) > _FULLEST * len(slots):
            return Strings.of(Strings(arrays), findable=True)
        slots = (slots + at.searchsorted(slots, "right")).astype(np.int32)
        for n, string in enumerate(new):
            _place(slots, string.encode(), places[n] + n)
        return Strings(arrays | {"slots": slots})

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, number: int) -> str:
        return self._text[self._offsets[number] : self._offsets[number + 1]].tobytes().decode()

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))

    def take(self, numbers: Array) -> list[str]:
        text, offsets = self._text, self.arrays["offsets"]
        if len(numbers) > _MANY and self.arrays["text"].all():
            positions, ends = gather(offsets, numbers)
            return np.insert(self.arrays["text"][positions], ends[1:-1], 0).tobytes().decode().split("\0")
        spans = zip(offsets[numbers].tolist(), offsets[numbers + 1].tolist(), strict=True)
        return [text[start:end].tobytes().decode() for start, end in spans]

    def groups(self) -> Array:
        """A number for each string, which equal strings share. It is by a 64-bit hash.

        >>> a, b, empty, again = Strings.of(["ab", "ba", "", "ab"]).groups()
        >>> bool(a == again), len({a, b, empty})
        (True, 3)
        """
        text, offsets = self.arrays["text"], self.arrays["offsets"].astype(np.intp)
        lengths = np.diff(offsets)
        factors = np.random.default_rng(0).integers(1 << 64, size=lengths.max(initial=0), dtype=np.uint64)
        sums = np.zeros(len(text) + 1, np.uint64)
        np.cumsum(factors[np.arange(len(text)) - offsets[:-1].repeat(lengths)] * text, out=sums[1:])
        return np.unique(np.diff(sums[offsets]), return_inverse=True)[1]

    def find(self, string: str) -> int:
        """The string's position, or -1."""
        wanted = string.encode(errors="replace")
        slot = zlib.crc32(wanted) % len(self._slots)
        while (number := self._slots[slot]) >= 0:
            if self._text[self._offsets[number] : self._offsets[number + 1]] == wanted:
                break
            slot = (slot + 1) % len(self._slots)
        return number


def _hash_table(items: Sequence[bytes]) -> Array:
    """Linear probing on CRC-32, half full."""
    slots = [-1] * (2 * len(items) + 1)
    for number, item in enumerate(items):
        _place(slots, item, number)
    return np.array(slots, np.int32)


def _place(slots: list[int] | Array, item: bytes, number: int) -> None:
    slot = zlib.crc32(item) % len(slots)
    while slots[slot] >= 0:
        slot = (slot + 1) % len(slots)
    slots[slot] = number
