"""A thesaurus file of any format, as entries."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from tesa.analysis.language import Language
from tesa.analysis.languages import ENGLISH
from tesa.corpus.files import CorpusFile, open_file
from tesa.corpus.options import ReadOptions, encoding_of
from tesa.corpus.report import remarks
from tesa.errors import TesaError
from tesa.storage import StrPath
from tesa.thesauri.entry import Entry, Thesaurus
from tesa.thesauri.formats import recognise
from tesa.thesauri.names import distinct, has_key


def read_thesaurus(path: StrPath, encoding: str = "utf-8", language: Language = ENGLISH) -> Thesaurus:
    """Read a file, plain or compressed. `encoding` is for the text formats: XML declares its own.

    Every entry has a name and an id of its own, and links only to other entries of the file.
    """
    options: ReadOptions = {"encoding": encoding_of({"encoding": encoding})}
    path = Path(path)
    with open_file(path) as opened:
        format = recognise(file := replace(opened, options=options))
        entries = _tidied(file, format.read(file, language), language)
    if not entries:
        raise TesaError(f"{path}: read as {format.label}, it has no {language.name} terms to link")
    for entry in entries:
        for name in entry.names + entry.aliases:
            if not has_key(name, language):
                place = f"line {entry.id.partition('.')[0]}" if format.name == "solr" else entry.id
                file.remark("Terms passed over, being too common or too long", f"{place}, {name[:40]!r}")
    description = f"{format.label}: {path.name}"
    counted = f"{len(entries):,} {'entry' if len(entries) == 1 else 'entries'}"
    summary = " ".join([f"Read {counted} from {path.name}, as {format.label}.", *remarks(file.report)])
    return Thesaurus(format.name, description, entries, summary)


def _tidied(file: CorpusFile, entries: Iterable[Entry], language: Language) -> list[Entry]:
    """Join entries that share an id, and drop repeated names and links that lead nowhere."""
    by_id: dict[str, list[Entry]] = {}
    for entry in entries:
        by_id.setdefault(entry.id, []).append(entry)
    names = {
        id: distinct([name for part in parts for name in part.names], language) for id, parts in by_id.items()
    }

    for id in by_id:
        if not names[id]:
            file.remark("Entries passed over, having no name", id)

    def links(id: str, others: Iterable[str]) -> tuple[str, ...]:
        targets = [other for other in dict.fromkeys(others) if other != id]
        if absent := [other for other in targets if not names.get(other)]:
            file.remark("Links passed over, leading to no entry", f"{id} to {absent[0]}", len(absent))
        return tuple(filter(names.get, targets))

    def shares(id: str) -> tuple[float, ...]:
        given = {
            name: share for part in by_id[id] for name, share in zip(part.names, part.shares, strict=False)
        }
        return tuple(given.get(name, 1) for name in names[id]) if given else ()

    return [
        Entry(
            id,
            names[id],
            broader=links(id, (other for part in parts for other in part.broader)),
            related=links(id, (other for part in parts for other in part.related)),
            aliases=distinct(
                (alias for part in parts for alias in part.aliases), language, besides=names[id]
            ),
            gloss=next((part.gloss for part in parts if part.gloss), ""),
            shares=shares(id),
            lay=tuple(name for part in parts for name in part.lay if name not in parts[0].names),
            weights=tuple(weight for part in parts for weight in part.weights),
        )
        for id, parts in by_id.items()
        if names[id]
    ]
