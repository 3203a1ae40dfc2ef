"""Expansion must not lose ranking quality, or add more junk, on the judged collection in this folder.

Each limit is just short of what the defaults score. Tighten it when they improve.
"""

from pathlib import Path

import pytest
from junk_share import junk_share

import tesa
from tesa.catalog.memory import MemoryCatalog
from tesa.evaluation.search.collection import read_collection
from tesa.evaluation.search.judging import Judge
from tesa.evaluation.search.metrics import NDCG, Metric, recall

MAX_JUNK_SHARE = 0.47

# One hit in a hundred, the benchmark's threshold, would pass any term that a single relevant record has.
MIN_PRECISION = 0.25
RECALL = Metric("recall@20", recall, 20)  # 100 hits would be a third of the collection
TITLES, WHOLE_RECORDS = ("title",), ("title", "abstract")


@pytest.fixture(scope="module")
def collection():
    return read_collection(Path(__file__).with_name("collection"))


@pytest.fixture(scope="module")
def catalog(collection):
    return MemoryCatalog(collection.documents)


@pytest.fixture(scope="module")
def graph(collection):
    return tesa.build(collection.documents)


@pytest.fixture(scope="module")
def expander(graph):
    return tesa.Expander(graph)


def test_every_judgement_names_a_record(collection):
    assert (collection.missing, collection.skipped) == (0, 0)


@pytest.mark.parametrize(
    ("fields", "match", "floors"),
    [
        (WHOLE_RECORDS, "any", (0.82, 0.85)),
        (TITLES, "any", (0.725, 0.74)),
        (WHOLE_RECORDS, "bounded", (0.80, 0.785)),
        (TITLES, "bounded", (0.67, 0.615)),
    ],
)
def test_ndcg_and_recall_stay_above_floors_that_plain_search_misses(
    collection, catalog, graph, fields, match, floors
):
    judge = Judge(catalog, collection.topics, fields)
    assert all(judge.expanded(tesa.Expander(graph, match=match), [NDCG, RECALL]).mean(axis=0) >= floors)
    assert all(judge.plain([NDCG, RECALL]).mean(axis=0) < floors)


@pytest.mark.parametrize("fields", [TITLES, WHOLE_RECORDS], ids=["titles", "whole-records"])
@pytest.mark.parametrize("kind", ["lay", "clinical", "keyword", "place"])
def test_no_kind_of_query_ranks_worse_than_plain_search(collection, catalog, expander, kind, fields):
    judge = Judge(catalog, [topic for topic in collection.topics if topic.id.startswith(kind)], fields)
    assert judge.expanded(expander, [NDCG]).mean() >= judge.plain([NDCG]).mean()


def test_the_junk_share_does_not_rise(collection, catalog, expander):
    judge = Judge(catalog, collection.topics, WHOLE_RECORDS)
    added = [judge.expand(expander, topic).terms for topic in judge.topics]
    assert junk_share(added, judge.topics, catalog, WHOLE_RECORDS, MIN_PRECISION) <= MAX_JUNK_SHARE
