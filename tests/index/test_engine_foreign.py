"""Building from an index that tesa did not write."""

import json

import pytest
from engine_http import call

import tesa
from tesa.errors import TesaError
from tesa.evaluation.search.sources import Sources
from tesa.index.bounded import CorpusLoader
from tesa.index.elastic import foreign
from tesa.progress import silent

MAPPINGS = {
    "properties": {
        "name": {"type": "text", "fields": {"raw": {"type": "keyword"}}},
        "heading": {"type": "alias", "path": "name"},
        "parts": {"type": "nested", "properties": {"notes": {"type": "text"}}},
    }
}
RECORDS = {
    "old": [
        {"name": "Gout <b>flares</b>", "parts": [{"notes": "Urate"}, {"notes": ["crystals", None]}]},
        {"name": "Asthma", "parts": {"notes": "Wheezing"}},
        {"year": 1999},
    ],
    "new": [{"name": "Scurvy", "keywords": ["vitamin C"]}],
}
FIELDS = {"title_field": "name", "abstract_field": "parts.notes"}


@pytest.fixture
def catalog(url, prefix, monkeypatch):
    """An alias over two indexes that use the same ids."""
    monkeypatch.setattr(foreign, "_PAGE", 2)
    for name, records in RECORDS.items():
        settings = {"number_of_shards": 2}
        call("PUT", url(name), {"settings": settings, "mappings": MAPPINGS, "aliases": {f"{prefix}all": {}}})
        for id, record in enumerate(records):
            call("PUT", url(f"{name}/_doc/{id}?refresh=true"), record)
    return url("all")


def texts(index):
    corpus = index.analyzed()
    spelled = corpus.vocabulary.spellings

    def text(stream, n):
        return " ".join(spelled[token] for token in stream.tokens[stream.offsets[n] : stream.offsets[n + 1]])

    return sorted((text(corpus.titles, n), text(corpus.abstracts, n)) for n in range(len(corpus)))


@pytest.mark.parametrize("title", ["name", "name.raw", "heading"])
def test_it_reads_any_field_and_changes_nothing(catalog, proxy, title):
    index = tesa.open_index(proxy.before(catalog), title_field=title, abstract_field="parts.notes")
    assert texts(index) == [
        ("Asthma .", "Wheezing ."),
        ("Gout flares .", "Urate ; crystals ."),
        ("Scurvy . vitamin C .", "Scurvy . vitamin C ."),
    ]
    assert len(index) == 4
    assert all(request.method == "GET" or "/_search" in request.path for request in proxy.requests)
    assert [request.path for request in proxy.requests if request.method == "DELETE"] == ["/_search/scroll"]


def test_the_right_to_read_documents_is_enough(catalog, proxy):
    proxy.on("_mapping", lambda request: (403, {"error": {"type": "security_exception", "reason": "no"}}))
    index = tesa.open_index(proxy.before(catalog), **FIELDS)
    assert len(index.analyzed()) == 3
    with pytest.raises(TesaError, match=r"403.*security_exception"):
        index.hit_counts([["gout"]])


def test_it_is_the_wrong_kind_for_anything_else(catalog):
    index = tesa.open_index(catalog)
    for ask in (index.doc_vectors, index.title_vectors, index.abstract_vectors, index.hit_counts):
        with pytest.raises(TesaError, match="wrong kind of index"):
            ask([])


def test_fields_that_hold_nothing(catalog, url):
    with pytest.raises(TesaError, match="text at 'notes'"):
        tesa.open_index(catalog, **FIELDS | {"abstract_field": "notes"}).analyzed()
    call("PUT", url("odd/_doc/1?refresh=true"), {"heading": "Gout"})
    with pytest.raises(TesaError, match="name the fields with --title-field"):
        tesa.open_index(url("odd")).analyzed()


@pytest.mark.parametrize("sample", [None, 30])
def test_it_is_read_as_a_file_of_its_records_is(url, sample):
    about = {"description": "Urate crystals. Ask zelda@example.org", "tags": [{"name": "joints"}]}
    records = [{"Title": f"Gout {n}", "metadata": about, "private": False} for n in range(40)]
    records += [{"Title": "Zorblat plan", **mark} for mark in ({"private": True}, {"state": "Draft"}) * 20]
    lines = "".join(f'{{"index": {{}}}}\n{json.dumps(record)}\n' for record in records)
    call("POST", url("portal/_bulk?refresh=true"), lines.encode())
    loader = CorpusLoader(url("portal"), None, silent)
    (corpus, _), report = loader.load(sample), loader.report
    words = set(corpus.vocabulary.spellings)
    assert {"Gout", "Urate", "joints"} <= words
    assert not {"Zorblat", "zelda", "example"} & words
    assert report.columns == {"title": ["Title"], "abstract": ["metadata.description"]}
    assert "Private, draft and deleted records skipped: 40" in report.summary()


def test_a_lost_page_is_an_error(catalog, proxy):
    index = tesa.open_index(proxy.before(catalog), **FIELDS)
    proxy.on("POST /_search/scroll", proxy.lose_answer, times=1)
    with pytest.raises(TesaError, match="connection dropped"):
        index.analyzed()
    proxy.edit("POST /_search/scroll", lambda page: page["hits"]["hits"].pop(), times=1)
    with pytest.raises(TesaError, match="sent 3 of the index's 4"):
        index.analyzed()
    proxy.edit("POST /_search/scroll", lambda page: page["_shards"].update(failed=1), times=1)
    with pytest.raises(TesaError, match="shards failed"):
        index.analyzed()


def test_a_search_is_judged_on_its_public_records(catalog, url, tmp_path):
    call("PUT", url("new/_doc/draft?refresh=true"), {"name": "Gout", "state": "draft"})
    (tmp_path / "ratings.csv").write_text("query,docid,rating\nasthma,1,1\n")
    collection = Sources(catalog=[catalog], judgements=str(tmp_path / "ratings.csv")).collection({}, silent)
    assert sorted(document.title for document in collection.documents) == ["Asthma", "Gout flares", "Scurvy"]
