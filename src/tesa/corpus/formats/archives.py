"""The files of a tar archive, one at a time."""

import io
import tarfile
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tesa.corpus.files import CorpusFile, without_lead

_HEAD_BYTES = 1 << 16


def is_archive(file: CorpusFile) -> bool:
    return file.head[257:262] == b"ustar"


def members(file: CorpusFile) -> Iterator[CorpusFile]:
    """The regular files that are not hidden. Nothing is unpacked to the disk."""
    archive: Any
    with tarfile.open(fileobj=file.stream, mode="r|") as archive:
        while member := archive.next():
            # tarfile would remember every member.
            archive.members.clear()
            path = file.path / member.name.lstrip("/")
            if member.isfile() and not path.name.startswith("."):
                stream = io.BufferedReader(archive.extractfile(member), _HEAD_BYTES)
                yield replace(file, path=path, stream=stream, head=without_lead(stream.peek()))
