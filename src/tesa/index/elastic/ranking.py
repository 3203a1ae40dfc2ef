"""Doc vectors: the cluster scores and ranks, and sends back a number and a score for each document."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy import sparse

from tesa.errors import OptionError
from tesa.es_mappings import corpus
from tesa.es_mappings.corpus import MAX_CLAUSES, Json
from tesa.index.elastic.connection import Connection
from tesa.index.elastic.counting import HitCounter
from tesa.index.elastic.documents import TEXT_FIELDS
from tesa.index.elastic.generation import Generation
from tesa.index.elastic.searching import MAX_HITS, hits, search_all
from tesa.index.protocol import DocVectors, Field, Scoring
from tesa.index.scoring import K1, B, bm25_idf, classic_idf, keep_largest
from tesa.storage import Array

_FIELDS: dict[Scoring, tuple[Field, ...]] = {"classic": ("abstract",), "bm25": ("title", "abstract")}
_FEW_HITS = 200  # their text comes with them, which saves live expansion two requests


class _Clause(NamedTuple):
    field: Field
    term: str
    weight: float
    frequency: int


@dataclass
class _Ranking:
    """One search, and the pages of it that have come."""

    row: int
    query: Json
    wanted: int
    after: list[float] | None = None
    numbers: list[Array] = field(default_factory=list)
    scores: list[Array] = field(default_factory=list)


def doc_vectors(
    connection: Connection,
    generation: Generation,
    counter: HitCounter,
    queries: Sequence[Mapping[str, float]],
    size: int,
    scoring: Scoring,
) -> tuple[DocVectors, dict[int, Json]]:
    """The vectors, and the documents' text where they are few."""
    if not all(0 <= weight < math.inf for query in queries for weight in query.values()):
        raise OptionError("queries", "a term's weight must be finite, and 0 or more")
    asked = [(field, (term,)) for query in queries for term in query for field in _FIELDS[scoring]]
    frequencies = dict(zip(asked, counter.count(asked), strict=True))
    rankings = []
    for row, query in enumerate(queries):
        clauses = [
            _Clause(field, term, float(weight), frequencies[field, (term,)])
            for term, weight in query.items()
            for field in _FIELDS[scoring]
        ]
        parts = list(_parts([clause for clause in clauses if clause.weight and clause.frequency]))
        for part in parts:
            most = sum(clause.frequency for clause in part)
            # The best documents of a query that had to be split are known only from all of its hits.
            wanted = most if len(parts) > 1 else min(size, most)
            rankings.append(_Ranking(row, _query(part, scoring, generation), wanted))
    texts = _fetch(connection, generation.index, rankings)
    return _assemble(rankings, len(queries), size), texts


def _parts(clauses: Sequence[_Clause]) -> Iterator[list[_Clause]]:
    part: list[_Clause] = []
    words = 0
    for clause in clauses:
        length = clause.term.count(" ") + 1
        if part and words + length > MAX_CLAUSES:
            yield part
            part, words = [], 0
        part.append(clause)
        words += length
    if part:
        yield part


def _query(clauses: Sequence[_Clause], scoring: Scoring, generation: Generation) -> Json:
    documents = generation.documents
    if scoring == "classic":
        return corpus.classic({c.term: c.weight * classic_idf(c.frequency, documents) ** 2 for c in clauses})
    return corpus.any_of(
        [
            corpus.bm25(
                term,
                field,
                weight * float(bm25_idf(frequency, documents)),
                base=K1 * (1 - B),
                slope=K1 * B / generation.mean_lengths[field],
            )
            for field, term, weight, frequency in clauses
        ]
    )


def _fetch(connection: Connection, index: str, rankings: Sequence[_Ranking]) -> dict[int, Json]:
    """Page through all the searches side by side. No score depends on a shard, so pages need no snapshot."""
    few = sum(ranking.wanted for ranking in rankings) <= _FEW_HITS
    common: Json = {"sort": [{"_score": "desc"}, {"number": "asc"}], "track_total_hits": False}
    common |= {"_source": TEXT_FIELDS} if few else {"_source": False, "stored_fields": "_none_"}
    texts = {}
    while rankings := [ranking for ranking in rankings if ranking.wanted > 0]:
        bodies = [
            common
            | {"query": ranking.query, "size": min(ranking.wanted, MAX_HITS)}
            | ({"search_after": ranking.after} if ranking.after else {})
            for ranking in rankings
        ]
        for ranking, answer in zip(rankings, search_all(connection, index, bodies), strict=True):
            page = hits(answer)
            ranking.wanted = ranking.wanted - MAX_HITS if len(page) == MAX_HITS else 0
            ranking.after = page[-1]["sort"] if page else None
            ranking.scores.append(np.array([hit["sort"][0] for hit in page], np.float64))
            ranking.numbers.append(np.array([hit["sort"][1] for hit in page], np.int64))
            if few:
                texts.update({hit["sort"][1]: hit["_source"] for hit in page})
    return texts


def _assemble(rankings: Sequence[_Ranking], queries: int, size: int) -> DocVectors:
    numbers = np.concatenate([np.zeros(0, np.int64), *(page for r in rankings for page in r.numbers)])
    scores = np.concatenate([np.zeros(0), *(page for r in rankings for page in r.scores)])
    lengths = np.array([sum(map(len, r.numbers)) for r in rankings], np.int64)
    rows = np.repeat(np.array([r.row for r in rankings], np.int64), lengths)
    met, columns = np.unique(numbers, return_inverse=True)
    best = keep_largest(sparse.csr_array((scores, (rows, columns)), (queries, len(met))), size)
    kept, columns = np.unique(best.indices, return_inverse=True)
    return DocVectors(sparse.csr_array((best.data, columns, best.indptr), (queries, len(kept))), met[kept])
