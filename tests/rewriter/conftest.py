import json
import uuid

import networkx as nx
import pytest
from engine_http import call, delete_indexes

import tesa


@pytest.fixture(scope="session")
def small_graph():
    """With two synonyms and one related term, so that a test can name every hit."""
    network = nx.Graph()
    network.add_edge("heart attack", "myocardial infarction", relation="synonym")
    network.add_edge("overdose", "poisoning", relation="synonym")
    network.add_edge("heart attack", "troponin", relation="related", weight=0.9)
    network.add_nodes_from(["death", "rural"])
    return tesa.from_networkx(network)


@pytest.fixture(scope="session")
def expander(small_graph):
    return tesa.Expander(small_graph)


class Portal:
    """Records in an index of a real server. Each one's id is its number."""

    def __init__(self, url, records, properties, settings):
        self.url = url
        settings = {"number_of_shards": 1, "number_of_replicas": 0} | settings
        call("PUT", url, {"settings": settings, "mappings": {"properties": properties}})
        lines = (line for n, record in enumerate(records) for line in ({"index": {"_id": n}}, record))
        data = "".join(json.dumps(line) + "\n" for line in lines).encode()
        assert not call("POST", f"{url}/_bulk?refresh=true", data)["errors"]

    def search(self, body):
        answer = call("POST", f"{self.url}/_search", {"size": 1000} | body)
        assert answer["_shards"]["failed"] == 0
        return answer

    def hits(self, body):
        return self.search(body)["hits"]["hits"]

    def scores(self, body):
        return {int(hit["_id"]): hit["_score"] for hit in self.hits(body)}

    def ids(self, body):
        return set(self.scores(body))


@pytest.fixture(scope="module")
def portal_of(engine):
    prefix = f"tesa-test-{uuid.uuid4().hex}"

    def portal_of(records, properties, **settings):
        return Portal(f"{engine}/{prefix}-{uuid.uuid4().hex}", records, properties, settings)

    yield portal_of
    delete_indexes(engine, prefix)
