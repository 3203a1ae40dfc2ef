"""The file that holds a graph or an index: a JSON header, then named arrays. See docs/graph-format.md."""

import fcntl
import json
import os
import struct
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import numpy as np

from tesa.errors import TesaError
from tesa.storage.arrays import Array

StrPath = str | os.PathLike[str]

_PREFIX = struct.Struct("<12sIQ")  # magic, format version, length of the header
_CHECKSUM = struct.Struct("<I")
_ALIGNMENT = 64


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
