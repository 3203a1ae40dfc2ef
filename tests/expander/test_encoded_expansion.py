"""Expansion with the real encoder."""

import sys

import pytest

import tesa
from tesa.service import create_app


@pytest.fixture(scope="module")
def encoded(encoded_graph):
    return tesa.Expander(encoded_graph)


def terms(expansion):
    return {term.term: term for term in expansion.terms}


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("forgetfulness", "memory"),
        ("freezing", "hypothermia"),
        ("car accidents", "traffic"),
        ("puffer for breathing", "inhaler"),
    ],
)
def test_words_that_the_corpus_lacks_lead_to_its_terms(encoded, query, wanted):
    assert wanted not in terms(encoded.expand(query, encoder=False))
    found = terms(encoded.expand(query))[wanted]
    assert {"encoder_records", "encoder_definition"} & found.sources.keys()
    assert "encoder" in found.reason
    assert found.from_


def test_a_description_leads_to_the_term_that_it_defines(encoded):
    assert "encoder_definition" in terms(encoded.expand("being unable to hear"))["deafness"].sources


@pytest.mark.parametrize(
    "query", ["zzyzx", "xkcd42q qwzrt", "Texas 2020", "E11.9", '"memory"', "-memory", "the"]
)
def test_nothing_is_added_for_what_names_no_known_topic(encoded, query):
    assert encoded.expand(query).terms == []


@pytest.mark.parametrize("query", ["heart attack", "diabetis -insulin", "forgetfulness"])
def test_switched_off_it_answers_as_a_graph_without_one(encoded, expand, query):
    assert encoded.expand(query, encoder=False).to_dict() == expand(query).to_dict()


def test_exclusions_and_rules_hold(encoded, encoded_graph_file, tmp_path):
    assert "memory" not in terms(encoded.expand("forgetfulness -memory"))
    (tmp_path / "rules.txt").write_text("block: memory\nprotect: freezing\nsynonym: aardvark -> anteater\n")
    ruled = tesa.Expander(tesa.load(encoded_graph_file, rules=tmp_path / "rules.txt"))
    assert "memory" not in terms(ruled.expand("forgetfulness"))
    assert ruled.expand("freezing").terms == []
    assert "hypothermia" not in terms(ruled.expand("freezing asthma"))
    assert "traffic" in terms(ruled.expand("car accidents"))


def test_each_dialect_and_a_rewritten_request_find_the_record(encoded, catalog_of):
    catalog = catalog_of("Memory in the old", "Forgetfulness survey", "Vitamin D")
    expansion, wanted = encoded.expand("forgetfulness"), ["Forgetfulness survey", "Memory in the old"]
    assert list(catalog.scores(expansion)) == wanted
    assert sorted(catalog.lucene(expansion)) == wanted
    assert (
        list(catalog.scores(encoded.rewrite({"query": {"match": {"title": "forgetfulness"}}})["query"]))
        == wanted
    )
    assert list(catalog.scores(encoded.expand("forgetfulness", match="synonyms"))) == wanted[:1]


def test_a_request_can_switch_it_off(encoded_graph):
    client = create_app(encoded_graph).test_client()
    assert "memory" in [term["term"] for term in client.get("/expand?q=forgetfulness").json["terms"]]
    assert client.get("/expand?q=forgetfulness&encoder=false").json["terms"] == []


def test_without_the_extra_the_graph_answers_alone_and_says_so(encoded_graph_file, expand, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    expander = tesa.Expander(tesa.load(encoded_graph_file))
    assert expander.expand("heart attack").terms == expand("heart attack").terms
    assert "extra `encoder`" in expander.expand("heart attack").notice
    assert expander.expand("heart attack", encoder=False).notice is None
