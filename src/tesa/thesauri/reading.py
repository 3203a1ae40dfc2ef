"""A thesaurus file of any format, as entries."""

from collections.abc import Iterable
from pathlib import Path

from tesa.corpus.files import open_file
from tesa.corpus.options import encoding_of
from tesa.errors import TesaError
from tesa.storage import StrPath
from tesa.thesauri.entry import Entry, Thesaurus
from tesa.thesauri.formats import recognise
from tesa.thesauri.names import distinct


def read_thesaurus(path: StrPath, encoding: str = "utf-8") -> Thesaurus:
    """Read a file, plain or compressed. `encoding` is for the text formats: XML declares its own.

    Every entry has a name and an id of its own, and links only to other entries of the file.
    """
    encoding = encoding_of({"encoding": encoding})
    path = Path(path)
    with open_file(path) as file:
        format = recognise(file, encoding)
        entries = _tidied(format.read(file, encoding))
    if not entries:
        raise TesaError(f"{path}: read as {format.label}, it has no English terms to link")
    return Thesaurus(format.name, f"{format.label}: {path.name}", entries)


def _tidied(entries: Iterable[Entry]) -> list[Entry]:
    """Join entries that share an id, and drop repeated names and links that lead nowhere."""
    by_id: dict[str, list[Entry]] = {}
    for entry in entries:
        by_id.setdefault(entry.id, []).append(entry)
    names = {id: distinct(name for part in parts for name in part.names) for id, parts in by_id.items()}

    def links(id: str, others: Iterable[str]) -> tuple[str, ...]:
        return tuple(other for other in dict.fromkeys(others) if other != id and names.get(other))

    return [
        Entry(
            id,
            names[id],
            broader=links(id, (other for part in parts for other in part.broader)),
            related=links(id, (other for part in parts for other in part.related)),
            aliases=distinct((alias for part in parts for alias in part.aliases), besides=names[id]),
            gloss=next((part.gloss for part in parts if part.gloss), ""),
        )
        for id, parts in by_id.items()
        if names[id]
    ]
