"""The file that holds a graph or an index: a JSON header, then named arrays. See docs/graph-format.md."""

import fcntl
import json
import os
import struct
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import reduce
from pathlib import Path
from typing import IO, Any, Self

import numpy as np
from numpy.typing import NDArray

from tesa.errors import TesaError

Array = NDArray[Any]
StrPath = str | os.PathLike[str]

_PREFIX = struct.Struct("<12sIQ")  # magic, format version, length of the header
_CHECKSUM = struct.Struct("<I")
_ALIGNMENT = 64
_FULLEST = 0.6  # of a hash table that takes more strings; beyond it, the table is made anew


def _magic(kind: str) -> bytes:
    return f"tesa-{kind}".encode().ljust(12, b"\0")


@contextmanager
def replacing(path: StrPath) -> Iterator[IO[bytes]]:
    """Open a file that takes the place of `path`, or of what it links to, once it is whole and on disk."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name}.{os.urandom(6).hex()}.draft"
    try:
        _remove_abandoned_drafts(target)
        with draft.open("xb") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            _keep_access(target, file)
            yield file
            file.flush()
            os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise TesaError(f"{path}: cannot be written: {error.strerror}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _keep_access(old: Path, new: IO[bytes]) -> None:
    """Whoever could read the old file can read the new one, as far as this process may arrange that."""
    with suppress(OSError):
        before = old.stat()
        os.fchmod(new.fileno(), before.st_mode)
        os.fchown(new.fileno(), before.st_uid, before.st_gid)


def _remove_abandoned_drafts(path: Path) -> None:
    """Delete what killed writers left. A live writer locks its draft before the first byte."""
    for draft in path.parent.iterdir():
        if draft.name.startswith(f".{path.name}.") and draft.suffix == ".draft":
            try:
                if draft.stat().st_size:
                    with draft.open("rb") as file:
                        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        draft.unlink()
            except OSError:
                continue


def write(
    path: StrPath, kind: str, version: int, meta: Mapping[str, Any], arrays: Mapping[str, Array]
) -> None:
    """Write `arrays` atomically. The same content gives the same bytes."""
    layout, offset = {}, 0
    for name, array in sorted(arrays.items()):
        layout[name] = {"dtype": array.dtype.str, "shape": array.shape, "offset": offset}
        offset += array.nbytes + -array.nbytes % _ALIGNMENT
    header = json.dumps({"meta": meta, "arrays": layout}, sort_keys=True).encode()
    header += b" " * (-(_PREFIX.size + len(header)) % _ALIGNMENT)

    def pieces() -> Iterator[Any]:
        yield _PREFIX.pack(_magic(kind), version, len(header)) + header
        for name in layout:
            yield np.ascontiguousarray(arrays[name]).reshape(-1).view(np.uint8)
            yield bytes(-arrays[name].nbytes % _ALIGNMENT)

    with replacing(path) as file:
        checksum = 0
        for piece in pieces():
            file.write(piece)
            checksum = zlib.crc32(piece, checksum)
        file.write(_CHECKSUM.pack(checksum))


def read(
    path: StrPath, kind: str, version: int, *, mapped: bool = False
) -> tuple[dict[str, Any], dict[str, Array]]:
    """Check a file, and give its header and its read-only arrays.

    `mapped` saves memory, but only suits tesa's own cache: writing over a mapped file kills the process.
    """
    try:
        with Path(path).open("rb") as file:
            if file.read(12) != _magic(kind):
                raise TesaError(f"{path}: not a tesa {kind}")
            file.seek(0)
            content = np.memmap(file, np.uint8, "r") if mapped else np.fromfile(file, np.uint8)
            data = content.data.toreadonly()
    except OSError as error:
        raise TesaError(f"{path}: cannot open the {kind}: {error.strerror}") from error

    damaged = TesaError(f"{path}: the {kind} is damaged or cut short; copy or build it again")
    end = len(data) - _CHECKSUM.size
    if end < _PREFIX.size:
        raise damaged
    _, found, header_size = _PREFIX.unpack_from(data)
    if found > version:
        raise TesaError(
            f"{path}: the {kind} has format version {found}, "
            f"newer than this tesa reads ({version}); upgrade tesa"
        )
    if (zlib.crc32(data[:end]),) != _CHECKSUM.unpack_from(data, end):
        raise damaged

    start = _PREFIX.size + header_size
    header = json.loads(data[_PREFIX.size : start].tobytes())
    arrays = {
        name: np.frombuffer(data, at["dtype"], int(np.prod(at["shape"])), start + at["offset"]).reshape(
            at["shape"]
        )
        for name, at in header["arrays"].items()
    }
    return header["meta"], arrays


def section(arrays: Mapping[str, Array], name: str) -> dict[str, Array]:
    """The arrays called `name.*`, under their short names."""
    return {key[len(name) + 1 :]: array for key, array in arrays.items() if key.startswith(name + ".")}


def named(name: str, arrays: Mapping[str, Array]) -> dict[str, Array]:
    """The inverse of `section`."""
    return {f"{name}.{key}": array for key, array in arrays.items()}


def packed(content: Any) -> Array:
    """JSON, compressed with zlib.

    >>> unpacked(packed({"terms": ("flu", 3)}))
    {'terms': ['flu', 3]}
    """
    return np.frombuffer(zlib.compress(json.dumps(content, separators=(",", ":")).encode(), 4), np.uint8)


def unpacked(array: Array) -> Any:
    return json.loads(zlib.decompress(array.data))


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
        spans = zip(offsets[numbers].tolist(), offsets[numbers + 1].tolist(), strict=True)
        return [text[start:end].tobytes().decode() for start, end in spans]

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


def offsets_of(lengths: Sequence[int] | Array) -> Array:
    """Where runs of these lengths start when laid end to end, and then where the last one ends."""
    return np.concatenate([np.zeros(1, np.int64), np.cumsum(lengths, dtype=np.int64)])


def gather(offsets: Array, rows: Array) -> tuple[Array, Array]:
    """The positions that the chosen runs cover, end to end, and the runs' offsets among them."""
    starts = offsets[rows]
    lengths = offsets[rows + 1] - starts
    gathered = offsets_of(lengths)
    return np.repeat(starts - gathered[:-1], lengths) + np.arange(gathered[-1]), gathered


def intersection(sets: Sequence[Array]) -> Array:
    """What sorted arrays have in common. The cost follows the shortest."""

    def within(few: Array, many: Array) -> Array:
        kept: Array = few[many.take(many.searchsorted(few), mode="clip") == few] if len(few) else few
        return kept

    return reduce(within, sorted(sets, key=len))


def largest(values: Array, limit: int) -> Array:
    """The positions, in order, of the `limit` largest values. Ties go to the earlier position."""
    if not 0 < limit < len(values):
        return np.arange(min(len(values), limit))
    bar = np.partition(values, -limit)[-limit]
    kept = np.flatnonzero(values >= bar)
    if excess := len(kept) - limit:
        kept = np.delete(kept, np.flatnonzero(values[kept] == bar)[-excess:])
    return kept
