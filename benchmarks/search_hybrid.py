"""Dense and hybrid search with tesa's default encoder, as peers.

The cosines are exact and are computed here, so the server needs no kNN. It gives the lexical scores.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from tesa.builder.learning.encoding import record_text
from tesa.catalog.protocol import Hit
from tesa.catalog.recovering import recover
from tesa.corpus import Document, Report
from tesa.encoder.bulk import BulkEncoder
from tesa.encoder.locating import locate
from tesa.evaluation.search.metrics import RECALL
from tesa.index.analyzed import analyze
from tesa.storage import Array

LEXICAL_WEIGHT = 0.35
LEXICAL_DEPTH = 1_000  # a record that ranks lower has a lexical score of 0
METHOD = (
    f"Dense search ranks every record by its exact cosine, computed outside the server. Hybrid search adds "
    f"{LEXICAL_WEIGHT} × the record's share of the best lexical score, for the server's first "
    f"{LEXICAL_DEPTH:,} hits."
)


@cache
def default_encoder() -> BulkEncoder:
    return BulkEncoder(locate(True))


class Vectors:
    """Of the same texts that a build encodes, so that neither side reads more of a record."""

    def __init__(self, documents: Sequence[Document]) -> None:
        records, bulk = list(recover(analyze(documents, Report()))), default_encoder()
        self._ids = [record.id for record in records]
        self._numbers = {id: n for n, id in enumerate(self._ids)}
        prefix = bulk.encoder.description.document_prefix
        self._vectors = bulk.encode([prefix + record_text(record) for record in records])

    def cosines(self, query: str) -> Array:
        return self._vectors @ default_encoder().encoder.query(query)

    def ranked(self, cosines: Array, lexical: Sequence[Hit] = ()) -> list[Hit]:
        """Hybrid search, or with no lexical hits, dense search."""
        scores = cosines.copy()
        for hit in lexical:
            scores[self._numbers[hit.id]] += LEXICAL_WEIGHT * hit.score / lexical[0].score
        return [Hit(self._ids[n], scores[n]) for n in np.argsort(-scores, kind="stable")[: RECALL.depth]]
