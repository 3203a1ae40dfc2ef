"""A test collection: from a folder in BEIR's layout, or from a catalogue and a file of judgements."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tesa.corpus import Document
from tesa.corpus.files import COMPRESSED_SUFFIXES, CorpusFile, open_file
from tesa.corpus.header import Schema, filled
from tesa.corpus.json_records import json_lines
from tesa.corpus.table import Table
from tesa.errors import OptionError, TesaError
from tesa.evaluation.search.judgements import QUERY_IDS, QUERY_TEXTS, Queries, read_judgements
from tesa.evaluation.search.records import read_records
from tesa.expander.expander import MAX_QUERY_LENGTH
from tesa.progress import Progress, silent
from tesa.storage import StrPath

_LAYOUT = "a BEIR folder holds corpus.jsonl, queries.jsonl and qrels/SPLIT.tsv"
_USUAL_SPLITS = ("dev", "test")  # in this order, so that tuning does not see the test queries unasked
_QRELS_SUFFIXES = (".txt", ".csv", ".tsv")  # of two files for one split, the last wins


class Topic(NamedTuple):
    """A query, and the grades of its relevant documents by id. All grades are above 0."""

    id: str
    text: str
    relevant: dict[str, float]


class Collection(NamedTuple):
    name: str
    split: str
    documents: list[Document]
    topics: list[Topic]
    skipped: int
    """Judged queries that have no relevant document, and so cannot be scored."""
    missing: int
    """Relevant documents that the corpus lacks or has no text for. They count as not found."""
    notes: tuple[str, ...] = ()
    """What else a reader of the figures should know."""
    first_skipped: str = ""
    first_missing: str = ""
    """The ids of the first of `skipped` and of `missing`."""


def read_collection(folder: StrPath, split: str | None = None, progress: Progress = silent) -> Collection:
    """Read a BEIR folder. The default `split` is `dev`, or else `test`, or else the only one."""
    folder = Path(folder)
    if not folder.is_dir():
        raise TesaError(f"{folder}: no such folder; {_LAYOUT}")
    corpus, queries = _file(folder, "corpus.jsonl"), _file(folder, "queries.jsonl")
    qrels = _qrels_file(folder, split)
    documents, notes = read_records([corpus], progress)
    collection = judged_collection(str(corpus), documents, qrels, queries)
    if twins := [s for s in _QRELS_SUFFIXES if s != qrels.suffix and qrels.with_suffix(s).exists()]:
        notes += (f"The judgements are from {qrels.name}, not {qrels.stem}{twins[0]}.",)
    return collection._replace(name=folder.resolve().name, split=qrels.stem, notes=notes + collection.notes)


def judged_collection(
    name: str,
    documents: list[Document],
    judgements: Path,
    queries: Path | None = None,
    min_rating: float | None = None,
) -> Collection:
    """Join documents with their judgements. A relevant one is rated above 0, and at least `min_rating`."""
    texts = {} if queries is None else _read_queries(queries)
    judged, lines, notes = read_judgements(judgements, Queries(queries.name, texts) if queries else None)
    places = texts or {text: (line, text) for text, line in lines.items()}
    topics = [
        Topic(id, _usable(queries or judgements, *places[id]), relevant)
        for id, grades in judged.items()
        if (
            relevant := {
                key: grade for key, grade in grades.items() if grade > 0 and grade >= (min_rating or 0)
            }
        )
    ]
    if not topics:
        least = f"of at least {min_rating:g}" if min_rating else "above 0"
        raise TesaError(f"{judgements}: no document is judged relevant, with a score {least}")
    wanted, held = {key for topic in topics for key in topic.relevant}, Counter(d.id for d in documents)
    if wanted.isdisjoint(held):
        own = f", whose ids are like {documents[0].id!r}" if documents else ""
        raise TesaError(f"{judgements}: no relevant document, such as {min(wanted)!r}, is in {name}{own}")
    if shared := [key for key in wanted if held[key] > 1]:
        raise TesaError(f"{name}: several records have the judged id {min(shared)!r}; see --id-field")
    ratings = {grade for grades in judged.values() for grade in grades.values()}
    if queries is None and min_rating is None and 0 < min(ratings) < max(ratings):
        notes.append(
            f"The lowest rating, {min(ratings):g}, counts as relevant. If it is not, use --min-rating."
        )
    if queries and (unjudged := [line for id, (line, _) in texts.items() if id not in judged]):
        notes.append(
            f"Queries that {judgements.name} does not judge, left out: {len(unjudged):,} "
            f"(the first: {queries.name}, line {unjudged[0]})."
        )
    scored = {topic.id for topic in topics}
    skipped = [id for id in judged if id not in scored]
    missing = list(dict.fromkeys(key for topic in topics for key in topic.relevant if key not in held))
    counts, firsts = (len(skipped), len(missing)), ("".join(skipped[:1]), "".join(missing[:1]))
    return Collection(name, judgements.name, documents, topics, *counts, tuple(notes), *firsts)


def files_of(folder: Path) -> list[Path]:
    """The files that a collection may be read from, of every split."""
    return [path for name in ("corpus.jsonl*", "queries.jsonl*", "qrels/*") for path in folder.glob(name)]


def _file(folder: Path, name: str) -> Path:
    for suffix in ("", *COMPRESSED_SUFFIXES):
        if (path := folder / (name + suffix)).exists():
            return path
    raise TesaError(f"{folder / name}: no such file; {_LAYOUT}")


def _qrels_file(folder: Path, split: str | None) -> Path:
    found = (path for suffix in _QRELS_SUFFIXES for path in sorted(folder.glob(f"qrels/*{suffix}")))
    files = {path.stem: path for path in found}
    if not files:
        raise TesaError(f"{folder / 'qrels'}: no judgements; {_LAYOUT}")
    usual = _USUAL_SPLITS if len(files) > 1 else files
    for name in usual if split is None else [split]:
        if name in files:
            return files[name]
    raise OptionError("split", f"must name one of the files in {folder / 'qrels'}: {', '.join(files)}")


def _read_queries(path: Path) -> dict[str, tuple[int, str]]:
    """Each query's line and text, by id."""
    queries: dict[str, tuple[int, str]] = {}
    with open_file(path) as file:
        for number, id, text in (_json_queries if file.start.startswith("{") else _table_queries)(file):
            if id in queries:
                raise file.error(number, f"the id {id!r} is also on line {queries[id][0]}")
            queries[id] = number, text
    return queries


def _json_queries(file: CorpusFile) -> Iterator[tuple[int, str, str]]:
    for number, value in json_lines(file):
        record = value if isinstance(value, dict) else {}
        id, text = record.get("_id", record.get("id")), record.get("text")
        if not isinstance(id, str | int) or not isinstance(text, str):
            raise file.error(number, 'a query needs an "_id" and a "text"')
        yield number, str(id), text


def _table_queries(file: CorpusFile) -> Iterator[tuple[int, str, str]]:
    names = {"id": (*QUERY_IDS, "id"), "text": (*QUERY_TEXTS, "text")}
    table = Table(file, Schema(names, [["id"], ["text"]], bare_width=2))
    for number, cells in table:
        if not table.columns and (len(cells) < 2 or filled(cells[2:])):
            raise file.error(number, "expected an id, a tab and the query, and no further column")
        yield number, cells[table.columns.get("id", 0)], cells[table.columns.get("text", 1)]


def _usable(path: Path, line: int, text: str) -> str:
    if not text.strip():
        fault = "is empty"
    elif len(text) > MAX_QUERY_LENGTH:
        fault = f"is longer than {MAX_QUERY_LENGTH:,} characters"
    elif any("\ud800" <= character <= "\udfff" for character in text):
        fault = "is not valid Unicode"
    else:
        return text
    raise TesaError(f"{path}, line {line}: the query {fault}")
