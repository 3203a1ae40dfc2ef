import uuid

import pytest
from engine_http import call, delete_indexes

import tesa


@pytest.fixture(scope="session")
def expand(graph):
    return tesa.Expander(graph).expand


class Catalog:
    """Titles in an index of a real server, with an analyzer and an unstemmed subfield."""

    def __init__(self, url, titles, analyzer="english"):
        self.url = url
        text = {"type": "text", "analyzer": analyzer}
        fields = dict.fromkeys(("abstract", "notes", "tags"), text)
        fields["title"] = text | {"fields": {"exact": {"type": "text", "analyzer": "whitespace"}}}
        call("PUT", url, {"settings": {"number_of_shards": 1}, "mappings": {"properties": fields}})
        for title in titles:
            call("POST", f"{url}/_doc", {"title": title})
        call("POST", f"{url}/_refresh")

    def scores(self, query):
        """Each title that matches, best first, with its score."""
        if isinstance(query, tesa.Expansion):
            query = query.to_elasticsearch()
        answer = call("POST", f"{self.url}/_search", {"query": query, "size": 1000})
        assert answer["_shards"]["failed"] == 0
        return {hit["_source"]["title"]: hit["_score"] for hit in answer["hits"]["hits"]}

    def lucene(self, expansion, operator="OR"):
        body = {"query": expansion.to_lucene(), "fields": ["title", "abstract"], "default_operator": operator}
        return self.scores({"query_string": body})


@pytest.fixture(scope="module")
def catalog_of(engine):
    prefix = f"tesa-test-{uuid.uuid4().hex}"
    yield lambda *titles, **options: Catalog(f"{engine}/{prefix}-{uuid.uuid4().hex}", titles, **options)
    delete_indexes(engine, prefix)
