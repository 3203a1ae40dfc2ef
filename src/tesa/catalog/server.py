"""A catalogue in an Elasticsearch or OpenSearch index, with whatever mapping it has."""

from collections.abc import Iterator, Sequence

from tesa.catalog.protocol import Hit
from tesa.es_mappings.corpus import Json
from tesa.es_mappings.dsl import to_dsl
from tesa.index.elastic.connection import Connection, json_lines
from tesa.index.elastic.searching import hits, whole
from tesa.query.tree import Query

_SEARCHES_AT_ONCE = 32  # an expanded query is dear, and a whole request must fit within the timeout
_PARTS = ("status", "error", "timed_out", "_shards", "aggregations", "hits.hits._id", "hits.hits._score")


class ServerCatalog:
    """See `tesa.catalog.protocol.Catalog`. The index is the one that the connection's URL names."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def search(self, queries: Sequence[Query], fields: Sequence[str], size: int) -> list[list[Hit]]:
        return self.search_dsl([to_dsl(query, fields) for query in queries], size)

    def search_dsl(self, queries: Sequence[Json], size: int) -> list[list[Hit]]:
        options = {"size": size, "_source": False, "track_total_hits": False}
        return [
            [Hit(hit["_id"], hit["_score"]) for hit in hits(answer)]
            for answer in self.answers([{"query": query} | options for query in queries])
        ]

    def answers(self, bodies: Sequence[Json], more: Sequence[str] = ()) -> Iterator[Json]:
        """The ids, scores, aggregations and any `more` parts that each search gives, in order."""
        connection = self.connection
        wanted = ",".join(f"responses.{part}" for part in (*_PARTS, *more))
        path = f"{connection.address.path}/_msearch?filter_path={wanted}"
        for start in range(0, len(bodies), _SEARCHES_AT_ONCE):
            batch = bodies[start : start + _SEARCHES_AT_ONCE]
            lines = b"".join(json_lines({}, body) for body in batch)
            answers = connection.request("POST", path, lines).get("responses", ())
            if len(answers) != len(batch):
                raise connection.error("the server left out the answers to some searches")
            for answer in answers:
                yield whole(connection, answer)
