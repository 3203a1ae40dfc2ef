import random
from urllib.error import HTTPError

import health_corpus
import pytest
from engine_http import call
from engine_proxy import Proxy

import tesa
from tesa.catalog.memory import MemoryCatalog
from tesa.catalog.temporary import temporary_catalog
from tesa.expander.expansion import tree_of
from tesa.index.elastic import connection
from tesa.query.tree import Best, Bonus, Bool, Match

FIELDS = ["title^2", "abstract", "keywords"]
FEW = [tesa.Document("a", "Insulin"), tesa.Document("b", "Insulin"), tesa.Document("c", "Salt")]


@pytest.fixture(scope="module")
def documents():
    """Abstracts are long enough for the engine to round their lengths."""
    chance = random.Random(0)
    return [
        tesa.Document(
            record["id"],
            record["title"],
            record["abstract"] + " Follow-up." * chance.randrange(90),
            chance.choice([(), ("blood", "pressure"), ("blood pressure", "diet")]),
        )
        for record in health_corpus.records()
    ]


@pytest.fixture(scope="module")
def memory(documents):
    return MemoryCatalog(documents)


@pytest.fixture(scope="module")
def server(engine, documents):
    with temporary_catalog(engine, documents) as catalog:
        yield catalog


@pytest.fixture
def proxy(engine, monkeypatch):
    monkeypatch.setattr(connection, "PAUSES", (0, 0))
    with Proxy(engine) as proxy:
        yield proxy


@pytest.fixture(scope="module")
def scale(memory, server):
    """Some engines multiply BM25 by 2.2."""
    [[ours]], [[theirs]] = (catalog.search([Match("insulin")], ["title"], 1) for catalog in (memory, server))
    return theirs.score / ours.score


def scores(catalog, query, scale=1):
    return {id: score / scale for id, score in catalog.search([query], FIELDS, 1000)[0]}


def assert_gone(engine, proxy):
    with pytest.raises(HTTPError, match="404"):
        call("GET", engine + proxy.requests[0].path)


@pytest.mark.parametrize(
    "query",
    [
        Match("Crohn's disease of the bowel, COVID-19"),
        Match("insulin insulin diet", boost=0.3),
        Match("blood pressure", "phrase"),
        Match("patients with insulin", "phrase"),
        Match("diet", fields=("key*",)),
        Best((Match("tumor"), Match("tumour", boost=0.5))),
        Bool((Match("insulin"),), (Match("diet"),), (Match("metformin"),)),
    ],
    ids=str,
)
def test_memory_scores_as_the_server_does(memory, server, scale, query):
    assert scores(memory, query)
    assert scores(memory, query) == pytest.approx(scores(server, query, scale), rel=1e-4)


@pytest.mark.parametrize(
    "query",
    [
        Match("insulin diet", "all"),
        Match("metfor*", "wildcard"),
        Match("ins?lin", "wildcard"),
        Match("*", "wildcard", fields=("keywords",)),
        Match("{blood TO diet]", "range", fields=("keywords",)),
        Match('["S" TO *]', "range", fields=("title",)),
        Match("*:*", "everything"),
        Bool(must_not=(Match("diet"),)),
    ],
    ids=str,
)
def test_memory_matches_what_the_server_does(memory, server, query):
    assert scores(memory, query).keys() == scores(server, query).keys() != set()


@pytest.mark.parametrize(
    "query", [Bool(), Match("zebr*", "wildcard"), Match("blood pressure", "phrase", is_value=True)], ids=str
)
def test_memory_finds_nothing_where_the_server_does_not(memory, server, query):
    assert scores(memory, query) == scores(server, query) == {}


@pytest.mark.parametrize(
    "query", [Bonus(Match("insulin diet", "all"), 1.5), Match("In*n", "wildcard", boost=0.5)], ids=str
)
def test_a_fixed_score_is_the_same_on_the_server(memory, server, query):
    assert scores(memory, query) == scores(server, query) != {}


@pytest.mark.parametrize("text", ["heart attack", "type 2 diabetes diet", "tumour growth in children"])
def test_an_expansion_scores_the_same_on_the_server(graph, memory, server, scale, text):
    tree = tree_of(tesa.Expander(graph).expand(text, fields=FIELDS))
    tree = tree._replace(should=tuple(part for part in tree.should if not isinstance(part, Bonus)))
    assert scores(memory, tree) == pytest.approx(scores(server, tree, scale), rel=1e-3)


def test_a_tie_goes_to_the_earlier_record_and_a_miss_is_no_hit():
    found = MemoryCatalog(FEW).search([Match("insulin"), Match("zebra"), Match("the")], FIELDS, 1)
    assert [[hit.id for hit in hits] for hits in found] == [["a"], [], []]


def test_many_searches_keep_their_order(server):
    found = server.search([Match("insulin"), Match("zebra"), Match("the")] * 25, FIELDS, 2)
    assert list(map(len, found)) == [2, 0, 0] * 25


def test_the_temporary_index_is_deleted(engine, proxy):
    with temporary_catalog(proxy.url, FEW):
        assert call("GET", f"{engine}{proxy.requests[0].path}/_count")["count"] == 3
    assert_gone(engine, proxy)


def test_it_is_deleted_after_an_interruption(engine, proxy):
    with pytest.raises(KeyboardInterrupt), temporary_catalog(proxy.url, FEW):
        raise KeyboardInterrupt
    assert_gone(engine, proxy)


def test_a_rejected_record_is_named(engine, proxy):
    proxy.edit("_bulk", lambda body: body["items"][1]["create"].update(status=400, error="no good"))
    with pytest.raises(tesa.TesaError, match=r"records: b \(no good\)"), temporary_catalog(proxy.url, FEW):
        pass
    assert_gone(engine, proxy)


def test_a_record_that_met_a_busy_server_is_sent_again(proxy):
    proxy.edit("_bulk", lambda body: body["items"][2]["create"].update(status=429, error="busy"), times=1)
    with temporary_catalog(proxy.url, FEW):
        assert [r.body.count(b"create") for r in proxy.requests if "_bulk" in r.path] == [3, 1]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda answers: answers[1].update(timed_out=True), "timed out"),
        (lambda answers: answers[1]["_shards"].update(failed=1), "shards failed"),
        (lambda answers: answers[1].update(status=400, error="too many clauses"), "too many clauses"),
        (lambda answers: answers.pop(), "left out"),
    ],
)
def test_a_partial_answer_is_an_error(proxy, spoil, message):
    proxy.edit("_msearch", lambda body: spoil(body["responses"]))
    with temporary_catalog(proxy.url, FEW) as catalog, pytest.raises(tesa.TesaError, match=message):
        catalog.search([Match("insulin"), Match("salt")], FIELDS, 10)
