import gc
import tracemalloc

import pytest

import tesa
from tesa.catalog import memory
from tesa.query.tree import Match

LIMIT = 50_000


@pytest.mark.parametrize(("words", "quotations"), [(300, 100), (1, 1000)])
def test_many_quotations_keep_no_more_than_the_limit(monkeypatch, words, quotations):
    monkeypatch.setattr(memory, "CACHED_BYTES", LIMIT)
    catalog = memory.MemoryCatalog([tesa.Document("a", "Blood pressure")])
    queries = [Match("blood " * words + str(n), kind="phrase") for n in range(quotations)]
    memory.MemoryCatalog(catalog.documents).count(queries, ["title"])  # fills the stemmer's own cache
    tracemalloc.start()
    try:
        assert not any(catalog.count(queries, ["title"]))
        gc.collect()
        kept = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert kept < 1.2 * LIMIT
    assert catalog.count([Match("blood pressure", kind="phrase")] * 2, ["title"]) == [1, 1]


def test_scores_too_large_to_keep_are_still_given(monkeypatch):
    monkeypatch.setattr(memory, "CACHED_BYTES", 10)
    assert memory.MemoryCatalog([tesa.Document("a", "Salt")]).count([Match("salt")], ["title"]) == [1]
