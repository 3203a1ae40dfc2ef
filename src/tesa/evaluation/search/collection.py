"""Reading a test collection in BEIR's layout: `corpus.jsonl`, `queries.jsonl` and `qrels/SPLIT.tsv`."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from tesa.corpus import Document, Report, read
from tesa.corpus.files import COMPRESSED_SUFFIXES, open_file
from tesa.errors import OptionError, TesaError
from tesa.expander.expander import MAX_QUERY_LENGTH
from tesa.progress import Progress, silent
from tesa.storage import StrPath

_LAYOUT = "a BEIR folder holds corpus.jsonl, queries.jsonl and qrels/SPLIT.tsv"
_USUAL_SPLITS = ("dev", "test")  # in this order, so that tuning does not see the test queries unasked
_GRADE = re.compile(r"(-?[0-9]{1,9})(?:\.0*)?")


class Topic(NamedTuple):
    """A query, and the grades of its relevant documents by id. All grades are above 0."""

    id: str
    text: str
    relevant: dict[str, int]


class Collection(NamedTuple):
    name: str
    split: str
    documents: list[Document]
    topics: list[Topic]
    skipped: int
    """Judged queries that have no relevant document, and so cannot be scored."""
    missing: int
    """Relevant documents that the corpus lacks or has no text for. They count as not found."""


def read_collection(folder: StrPath, split: str | None = None, progress: Progress = silent) -> Collection:
    """With no `split`, the judgements are `dev`, or else `test`, or else the only ones."""
    folder = Path(folder)
    if not folder.is_dir():
        raise TesaError(f"{folder}: no such folder; {_LAYOUT}")
    corpus, queries = _file(folder, "corpus.jsonl"), _file(folder, "queries.jsonl")
    qrels = _qrels_file(folder, split)
    texts = _read_queries(queries)
    judged = _read_qrels(qrels, texts)
    topics = [
        Topic(id, _usable(queries, *texts[id]), relevant)
        for id, grades in judged.items()
        if (relevant := {document: grade for document, grade in grades.items() if grade > 0})
    ]
    if not topics:
        raise TesaError(f"{qrels}: no document is judged relevant, with a score above 0")
    records = read([corpus], Report(), progress)
    documents = {record.id: record for record in records if isinstance(record, Document)}
    wanted = {document for topic in topics for document in topic.relevant}
    if wanted.isdisjoint(documents):
        raise TesaError(f"{qrels}: no relevant document, such as {min(wanted)!r}, is in {corpus}")
    skipped, missing = len(judged) - len(topics), len(wanted - documents.keys())
    return Collection(folder.resolve().name, qrels.stem, list(documents.values()), topics, skipped, missing)


def files_of(folder: Path) -> list[Path]:
    """The files that a collection may be read from, of every split."""
    return [path for name in ("corpus.jsonl*", "queries.jsonl*", "qrels/*.tsv") for path in folder.glob(name)]


def _file(folder: Path, name: str) -> Path:
    for suffix in ("", *COMPRESSED_SUFFIXES):
        if (path := folder / (name + suffix)).exists():
            return path
    raise TesaError(f"{folder / name}: no such file; {_LAYOUT}")


def _qrels_file(folder: Path, split: str | None) -> Path:
    files = {path.stem: path for path in sorted(folder.glob("qrels/*.tsv"))}
    if not files:
        raise TesaError(f"{folder / 'qrels'}: no judgements; {_LAYOUT}")
    usual = _USUAL_SPLITS if len(files) > 1 else files
    for name in usual if split is None else [split]:
        if name in files:
            return files[name]
    raise OptionError("split", f"must name one of the files in {folder / 'qrels'}: {', '.join(files)}")


def _error(path: Path, line: int, cause: str) -> TesaError:
    return TesaError(f"{path}, line {line}: {cause}")


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    with open_file(path) as file:
        for number, line in enumerate(file.stream, 1):
            try:
                text = line.decode("utf-8-sig")
            except UnicodeDecodeError:
                raise _error(path, number, "not UTF-8; save the file as UTF-8") from None
            if text.strip():
                yield number, text


def _read_queries(path: Path) -> dict[str, tuple[int, str]]:
    """Each query's line and text, by id."""
    queries: dict[str, tuple[int, str]] = {}
    for number, line in _lines(path):
        try:
            record = json.loads(line, strict=False)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise _error(path, number, "not one whole JSON object on a line")
        id, text = record.get("_id", record.get("id")), record.get("text")
        if not isinstance(id, str | int) or not isinstance(text, str):
            raise _error(path, number, 'a query needs an "_id" and a "text"')
        if str(id) in queries:
            raise _error(path, number, f"the id {id!r} is also on line {queries[str(id)][0]}")
        queries[str(id)] = number, text
    return queries


def _usable(path: Path, line: int, text: str) -> str:
    if not text.strip():
        raise _error(path, line, "the query is empty")
    if len(text) > MAX_QUERY_LENGTH:
        raise _error(path, line, f"the query is longer than {MAX_QUERY_LENGTH:,} characters")
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise _error(path, line, "the query is not valid Unicode")
    return text


def _read_qrels(path: Path, queries: Mapping[str, object]) -> dict[str, dict[str, int]]:
    judged: dict[str, dict[str, int]] = defaultdict(dict)
    for row, (number, line) in enumerate(_lines(path)):
        cells = [cell.strip() for cell in line.strip().split("\t")]
        if len(cells) != 3 or not all(cells):
            raise _error(path, number, "expected a query id, a document id and a score, with tabs between")
        query, document, score = cells
        whole = _GRADE.fullmatch(score)
        if row == 0 and not whole and query not in queries:
            continue  # the header
        if not whole:
            raise _error(path, number, f"the score must be a whole number, not {score!r}")
        if query not in queries:
            raise _error(path, number, f"queries.jsonl has no query {query!r}")
        if judged[query].setdefault(document, int(whole[1])) != int(whole[1]):
            raise _error(path, number, f"{document!r} already has another score for query {query!r}")
    return judged
