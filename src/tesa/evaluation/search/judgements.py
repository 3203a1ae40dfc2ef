"""Reading judgements: BEIR's three columns, TREC's four, a table with a header, or Quepid's JSON."""

import json
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from tesa.corpus.files import CorpusFile, open_file
from tesa.corpus.header import Schema, filled, matching
from tesa.corpus.lines import decoded
from tesa.corpus.report import remarks
from tesa.corpus.table import Table
from tesa.errors import TesaError

QUERY_TEXTS = ("query", "query text", "search term")
QUERY_IDS = ("query id", "qid", "topic", "topic id")
_DOCUMENTS = ("doc id", "corpus id", "document id", "docno", "document", "doc", "record id", "id")
_RATINGS = ("rating", "score", "grade", "relevance", "judgement", "judgment", "label", "rel")
_NUMBER = re.compile(r"-?\d{1,9}(?:\.\d*|,\d{1,2})?(?:[eE][-+]?0?\d)?")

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


def read_judgements(path: Path, queries: Queries | None = None) -> Judgements:
    """With `queries`, the file names them by id. Without, it has their text, and raters may differ."""
    found = Judgements(defaultdict(dict), {}, [])
    with open_file(path) as file:
        is_json = queries is None and file.start.startswith("{")
        rows = _from_json(file) if is_json else _from_table(file, queries, found.notes)
        _collect(file, rows, queries, found)
    found.notes.extend(remarks(file.report))
    return found


def _collect(file: CorpusFile, rows: Iterable[Row], queries: Queries | None, found: Judgements) -> None:
    ratings: dict[tuple[str, str], list[float]] = defaultdict(list)
    for number, query, document, scores in rows:
        query = " ".join(query.split())
        if not scores:
            file.remark("Rows with no rating, left out", number)
            continue
        if not (query and document):
            raise file.error(number, "a rating needs a query and a document id")
        if wrong := [score for score in scores if not _NUMBER.fullmatch(score)]:
            raise file.error(number, f"the score must be a number, not {wrong[0]!r}")
        if queries is not None and query not in queries.ids:
            raise file.error(number, f"{queries.file} has no query {query!r}")
        given = ratings[query, document]
        given += (float(score.replace(",", ".")) for score in scores)
        if set(given[-len(scores) :]) != {given[0]}:
            if queries is not None:
                raise file.error(number, f"{document!r} already has another score for query {query!r}")
            file.remark("Rows where a document's ratings differ, so that their mean is used", number)
        found.lines.setdefault(query, number)
    for (query, document), given in ratings.items():
        found.grades[query][document] = fmean(given)


def _from_table(file: CorpusFile, queries: Queries | None, notes: list[str]) -> Iterator[Row]:
    names = {"query": (QUERY_IDS if queries else ()) + QUERY_TEXTS, "id": _DOCUMENTS, "rating": _RATINGS}
    table = Table(file, Schema(names, [["query"], ["id"]], bare_width=3 if queries else 0))
    if table.columns:
        return _by_name(file, table, notes)
    if queries:
        return _by_position(file, table, queries)
    raise TesaError(
        f"{file.path}: a header must name the columns, as in query,docid,rating; "
        "judgements that give a query by its id need --queries"
    )


def _by_name(file: CorpusFile, table: Table, notes: list[str]) -> Iterator[Row]:
    query, document, rating = table.columns["query"], table.columns["id"], table.columns.get("rating")
    rated = list(range(2, len(table.names))) if rating is None else [rating]
    if rating is None:
        if not rated or (query, document) != (0, 1):
            raise TesaError(f"{file.path}: no column is called {', '.join(_RATINGS[:3])} or the like")
        notes.append(f"Read as one column for each rater: {', '.join(table.names[2:])}.")
    elif len(matching(table.names, _RATINGS)) > 1:
        notes.append(f"Of the columns of ratings, number {rating + 1}, {table.names[rating]!r}, is used.")
    for number, cells in table:
        # Quepid puts a bar between one rater's several ratings.
        yield number, cells[query], cells[document], filled("|".join(cells[n] for n in rated).split("|"))


def _by_position(file: CorpusFile, table: Table, queries: Queries) -> Iterator[Row]:
    for row, (number, padded) in enumerate(table):
        cells = filled(padded)
        if len(cells) not in (3, 4) or cells != padded[: len(cells)] or len(cells) < len(padded) <= 4:
            cause = "expected a query id, a document id and a score, or TREC's four columns, on every line"
            raise file.error(number, cause)
        query, *_, document, score = cells
        if row or _NUMBER.fullmatch(score) or query in queries.ids:
            yield number, query, document, [score]
        else:
            file.remark("Rows taken for a header, with names that are not known", number)


def _from_json(file: CorpusFile) -> Iterator[Row]:
    """Quepid's export of a case, or its export for RRE."""
    try:
        for query in json.loads(decoded(file))["queries"]:
            text = query.get("query_text") or query.get("query") or query["placeholders"]["$query"]
            given = query.get("ratings", {})
            if isinstance(given, list):
                given = {rating["doc_id"]: rating["rating"] for rating in given}
            rated = list(given.items())
            rated += [(id, grade) for grade, ids in query.get("relevant_documents", {}).items() for id in ids]
            for id, grade in rated:
                yield 1, str(text), str(id), [] if grade in (None, "") else [str(grade)]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise TesaError(f"{file.path}: not a table, and not Quepid's JSON of a case or for RRE") from error
