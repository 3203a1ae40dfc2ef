"""A catalogue in an Elasticsearch or OpenSearch index, with whatever mapping it has."""

from collections.abc import Iterator, Sequence

from tesa.catalog.protocol import Hit
from tesa.es_mappings.corpus import Json
from tesa.es_mappings.dsl import to_dsl
from tesa.index.elastic.connection import Connection
from tesa.index.elastic.searching import hits, multi_search, total
from tesa.query.tree import Query

_SEARCHES_AT_ONCE = 32  # an expanded query is dear, and a whole request must fit within the timeout
_PARTS = ("aggregations", "hits.hits._id", "hits.hits._score")


class ServerCatalog:
    """See `tesa.catalog.protocol.Catalog`. The index is the one that the connection's URL names."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def search(self, queries: Sequence[Query], fields: Sequence[str], size: int) -> list[list[Hit]]:
        return self.search_dsl([to_dsl(query, fields) for query in queries], size)

    def count(self, queries: Sequence[Query], fields: Sequence[str]) -> list[int]:
        bodies = [{"query": to_dsl(query, fields), "size": 0, "track_total_hits": True} for query in queries]
        return list(map(total, self.answers(bodies, ["hits.total.value"])))

    def search_dsl(self, queries: Sequence[Json], size: int) -> list[list[Hit]]:
        options = {"size": size, "_source": False, "track_total_hits": False}
        return [
            [Hit(hit["_id"], hit["_score"]) for hit in hits(answer)]
            for answer in self.answers([{"query": query} | options for query in queries])
        ]

    def answers(self, bodies: Sequence[Json], more: Sequence[str] = ()) -> Iterator[Json]:
        """The ids, scores, aggregations and any `more` parts that each search gives, in order."""
        for start in range(0, len(bodies), _SEARCHES_AT_ONCE):
            batch = bodies[start : start + _SEARCHES_AT_ONCE]
            yield from multi_search(self.connection, self.connection.address.path, batch, (*_PARTS, *more))
