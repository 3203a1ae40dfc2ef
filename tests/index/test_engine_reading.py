"""The index on a server answers as the embedded one does, and can be shared."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import health_corpus
import numpy as np
import pytest
from engine_http import call

import tesa
from tesa.analysis.languages import ENGLISH
from tesa.corpus import Deletion, Document
from tesa.errors import OptionError, TesaError

RECORDS = [Document(r["id"], r["title"], r["abstract"] * 5) for r in health_corpus.records()]
CHANGES = [
    *(Deletion(record.id) for record in RECORDS[::7]),
    *(Document(record.id, "Insulin and diet", record.abstract, ("HbA1c",)) for record in RECORDS[3::11]),
]
WORDS = sorted({word for record in RECORDS for word in ENGLISH.words(record.abstract)})
QUERY = {
    ENGLISH.term_key(term): n + 0.5
    for n, term in enumerate(["insulin", "type 2 diabetes", "vitamin A", "MS"])
}


@pytest.fixture
def both(url, tmp_path):
    """One corpus on three shards and in a folder, with some documents revised and some deleted."""
    for target, options in [(url("health"), {"shards": 3}), (tmp_path, {})]:
        tesa.write_index(RECORDS, target, **options)
        tesa.write_index(CHANGES, target, mode="append")
    return tesa.open_index(url("health")), tesa.open_index(tmp_path)


def assert_same_vectors(both, queries, **options):
    """Both number their documents in the order they came, so the columns line up."""
    found, expected = (index.doc_vectors(queries, **options).scores.toarray() for index in both)
    assert expected.any()
    np.testing.assert_allclose(found, expected, rtol=1e-5)


def test_scores_are_those_of_the_embedded_index(both):
    for scoring in ("classic", "bm25"):
        assert_same_vectors(both, [QUERY, {"cold": 1, "sign": 0}], scoring=scoring)
    pairs = [("diabetes", "insulin"), ("heart attack", "troponin"), ("cold", "road"), ("zebra", "liver")]
    for name in ("tesa", "esa"):
        found, expected = (tesa.measure(name, index).scores(pairs) for index in both)
        assert found == pytest.approx(expected, abs=1e-5)


def test_many_hit_counts_at_once(both):
    groups = [[word] for word in [*WORDS, "the", "", "a\tb", *(f"unknown{n}" for n in range(300))]]
    groups += [[word, "insulin"] for word in WORDS]
    for field in ("title", "any"):
        found, expected = (index.hit_counts(groups, field).tolist() for index in both)
        assert found == expected


def test_a_graph_is_the_same_as_from_the_records(both, url):
    from_url = tesa.build(url("health"), wordnet=False)
    from_records = tesa.build(RECORDS + CHANGES, wordnet=False)
    assert from_url.related("insulin")
    assert [from_url.related(word) for word in WORDS] == [from_records.related(word) for word in WORDS]


def test_more_documents_and_more_terms_than_one_search_takes(url, tmp_path):
    records = [
        Document(str(n), f"w{n % 1100}", "gout " * (1 + n % 3) + f"w{n % 1100}") for n in range(10_500)
    ]
    tesa.write_index(records, url("large"), shards=2)
    tesa.write_index(records, tmp_path)
    both = tesa.open_index(url("large")), tesa.open_index(tmp_path)
    assert both[0].hit_counts([["gout"]]).tolist() == [10_500]
    assert_same_vectors(both, [{"gout": 1}, {"w7": 1}], size=10_200)
    assert_same_vectors(both, [{f"w{n}": 1 + n % 97 for n in range(1100)}], size=30, scoring="bm25")
    assert both[0].title_vectors(both[0].doc_vectors([{"gout": 1}]).documents).counts.sum() == 10_000
    assert list(both[0].analyzed().ids) == [record.id for record in records]


@pytest.fixture
def small(url):
    tesa.write_index(RECORDS[:48], url("small"))
    return url("small")


def live(index, word="insulin"):
    found = index.doc_vectors([{word: 1}], 50, "bm25")
    vectors = index.title_vectors(found.documents), index.abstract_vectors(found.documents)
    return [(found.scores @ counts).toarray().tolist() for counts, _ in vectors]


def test_a_live_query_takes_two_requests_and_then_one(small, proxy):
    index = tesa.open_index(proxy.before(small))
    for expected in (2, 1):
        proxy.requests.clear()
        live(index)
        assert len(proxy.requests) == expected


def test_threads_share_an_index(small):
    index, asked = tesa.open_index(small), ["insulin", "islet", "diet", "metformin"] * 8
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda word: live(index, word), asked)) == [live(index, word) for word in asked]


@pytest.mark.filterwarnings("ignore:.*use of fork")
def test_a_forked_child_makes_its_own_connection(small, proxy):
    index = tesa.open_index(proxy.before(small))
    expected, parent = live(index), proxy.requests[-1].port
    if not (child := os.fork()):
        status = 1
        try:
            status = int(live(index) != expected)
        finally:
            os._exit(status)
    assert os.waitpid(child, 0)[1] == 0
    assert proxy.requests[-1].port != parent
    assert live(index) == expected
    assert proxy.requests[-1].port == parent


def test_an_open_index_follows_a_replacement_and_refuses_old_handles(small):
    index = tesa.open_index(small)
    old = index.doc_vectors([{"insulin": 1}]).documents
    tesa.write_index(RECORDS[48:148], small, mode="replace")
    assert live(index, "troponin") == live(tesa.open_index(small), "troponin")
    assert len(index) == 100
    with pytest.raises(TesaError, match="changed while it was being read"):
        index.title_vectors(old)


def test_a_negative_weight_is_refused(small):
    with pytest.raises(OptionError, match="0 or more"):
        tesa.open_index(small).doc_vectors([{"insulin": -1}])


def test_an_index_of_a_later_format_says_what_to_do(small):
    call("PUT", f"{small}/_mapping", {"_meta": {"tesa": {"format": 9, "alias": small.rpartition("/")[2]}}})
    with pytest.raises(TesaError, match=r"format 9.*--replace"):
        tesa.open_index(small)
    assert tesa.write_index(RECORDS[:2], small, mode="replace").documents == 2


def test_a_folder_needs_no_client(tmp_path):
    code = (
        "import sys, tesa; tesa.write_index([{'title': 'Gout'}], sys.argv[1]); "
        "tesa.open_index(sys.argv[1], timeout=1); import json; print(json.dumps(list(sys.modules)))"
    )
    modules = json.loads(subprocess.check_output([sys.executable, "-c", code, tmp_path]))
    assert not {"elasticsearch", "elastic_transport"} & set(modules)
