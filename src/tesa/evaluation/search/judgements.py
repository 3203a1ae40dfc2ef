"""Reading judgements: BEIR's three columns, TREC's four, or a table with a header, as Quepid exports."""

import csv
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from tesa.corpus.columns import Columns, find_columns, plain_name
from tesa.corpus.delimited import Line
from tesa.corpus.files import CorpusFile, open_file
from tesa.corpus.lines import lines as numbered_lines
from tesa.corpus.lines import undecodable
from tesa.corpus.report import remarks
from tesa.errors import TesaError

_QUERY_TEXTS = ("query", "query text", "search term")
_QUERY_IDS = ("query id", "qid", "topic", "topic id")
_DOCUMENTS = ("doc id", "corpus id", "document id", "docno", "document", "doc", "record id", "id")
_RATINGS = ("rating", "score", "grade", "relevance", "judgement", "judgment", "label", "rel")
_NUMBER = re.compile(r"-?[0-9]{1,9}(?:\.[0-9]*)?")
_WHOLE = re.compile(r"-?[0-9]{1,9}(?:\.0*)?")

Row = tuple[int, str, str, list[str]]
"""A line, a query, a document, and its ratings."""


class Queries(NamedTuple):
    file: str
    ids: Container[str]


class Judgements(NamedTuple):
    grades: dict[str, dict[str, float]]
    """By the query's id, or by its text where the file has no ids, and then by the document's id."""
    lines: dict[str, int]
    """Where each query first stands."""
    notes: list[str]
    """What was passed over, or had to be interpreted."""


def error_at(path: Path, line: int, cause: str) -> TesaError:
    return TesaError(f"{path}, line {line}: {cause}")


def text_lines(file: CorpusFile) -> Iterator[Line]:
    """Those that are not blank."""
    for number, text in numbered_lines(file):
        if undecodable(file, text):
            raise file.error(number, "not UTF-8; save the file as UTF-8")
        if text.strip():
            yield number, text


def read_judgements(path: Path, queries: Queries | None = None) -> Judgements:
    """With `queries`, the file names them by id. Without, it has their text, and raters may differ."""
    found = Judgements(defaultdict(dict), {}, [])
    with open_file(path) as file:
        lines = list(text_lines(file))
        names = _QUERY_TEXTS if queries is None else _QUERY_IDS + _QUERY_TEXTS
        if columns := find_columns(lines[:1], names, _DOCUMENTS):
            rows = _named(file, columns, names, lines, found.notes)
        elif queries is None:
            raise TesaError(
                f"{path}: the first line must name the columns, as in query,docid,rating; "
                "judgements that give a query by its id need --queries"
            )
        else:
            rows = _unnamed(file, lines, queries)
        _collect(file, rows, queries, found)
    found.notes.extend(remarks(file.report))
    return found


def _collect(file: CorpusFile, rows: Iterable[Row], queries: Queries | None, found: Judgements) -> None:
    ratings: dict[tuple[str, str], list[float]] = defaultdict(list)
    form, kind = (_NUMBER, "number") if queries is None else (_WHOLE, "whole number")  # as trec_eval has it
    for number, query, document, scores in rows:
        if not scores:
            file.remark("Rows with no rating, left out", number)
            continue
        if not (query and document):
            raise file.error(number, "a rating needs a query and a document id")
        if wrong := [score for score in scores if not form.fullmatch(score)]:
            raise file.error(number, f"the score must be a {kind}, not {wrong[0]!r}")
        if queries is not None and query not in queries.ids:
            raise file.error(number, f"{queries.file} has no query {query!r}")
        given = ratings[query, document]
        given += map(float, scores)
        if set(given[-len(scores) :]) != {given[0]}:
            if queries is not None:
                raise file.error(number, f"{document!r} already has another score for query {query!r}")
            file.remark("Rows where a document's ratings differ, so that their mean is used", number)
        found.lines.setdefault(query, number)
    for (query, document), given in ratings.items():
        found.grades[query][document] = fmean(given)


def _named(
    file: CorpusFile, columns: Columns, names: tuple[str, ...], lines: list[Line], notes: list[str]
) -> Iterator[Row]:
    query, document, rating = map(columns.find, (names, _DOCUMENTS, _RATINGS))
    rated = [rating] if rating is not None else list(range(2, len(columns.names)))
    if query is None or document is None or not rated or (rating is None and (query, document) != (0, 1)):
        raise file.error(columns.line, f"no column is called {', '.join(_RATINGS[:3])} or the like")
    if rating is None:
        notes.append(f"Read as one column for each rater: {', '.join(columns.names[2:])}.")
    elif sum(plain_name(name) in _RATINGS for name in columns.names) > 1:
        notes.append(f"Of the columns of ratings, number {rating + 1}, {columns.names[rating]!r}, is used.")
    for number, cells in columns.rows(file, lines):
        yield number, cells[query], cells[document], [cells[n] for n in rated if cells[n]]


def _unnamed(file: CorpusFile, lines: list[Line], queries: Queries) -> Iterator[Row]:
    """The first line sets the form for all."""
    first = lines[0][1].strip() if lines else ""
    separator = next((each for each in "\t," if each in first), " ")

    def cells_of(line: str) -> list[str]:
        try:
            cells = next(csv.reader([line.strip()], delimiter=separator, skipinitialspace=True), [])
        except csv.Error:  # a cell too long to be an id
            return []
        return [cell.strip() for cell in cells]

    width = len(cells_of(first))
    is_trec = width == 4 or (width != 3 and len(first.split()) == 4)
    for row, (number, line) in enumerate(lines):
        cells = line.split() if is_trec and width != 4 else cells_of(line)
        if is_trec and len(cells) == 4:
            del cells[1]
        elif is_trec:
            raise file.error(number, "expected TREC's four columns: a query id, 0, a document id and a score")
        if len(cells) != 3 or not all(cells):
            raise file.error(number, "expected a query id, a document id and a score, as on the first line")
        query, document, score = cells
        if row or _NUMBER.fullmatch(score) or query in queries.ids:
            yield number, query, document, [score]
        else:
            file.remark("Rows taken for a header, with names that are not known", number)
