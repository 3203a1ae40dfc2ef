import json
import re
import uuid
from pathlib import Path

import pytest
from engine_http import call, delete_indexes

import tesa

WORDNET = {"weight": 0.7, "sources": {"wordnet": 1.0}, "sense": "it (wordnet:01n)"}


@pytest.fixture
def solr(text_of):
    return lambda graph, **filters: text_of(graph, "solr", **filters).splitlines()


def seen(documents, vector=(1, 0)):
    return {"document_frequency": documents, "vector": vector}


def test_rules_go_one_way_and_keep_what_was_typed(small, solr):
    assert sorted(solr(small)) == [
        "heart attack, heart attacks => heart attack, myocardial infarction",
        "tumor, tumors, tumour, tumours => tumor, tumour",
    ]
    assert len(solr(small, terms="tumour")) == 1


@pytest.mark.parametrize(
    ("edges", "nodes"),
    [
        ([("wavelet", "ripple", {"weight": 0.6})], {}),
        ([("vaccine", "flu shot", {"relation": "narrower"})], {}),
        ([("acquired immunodeficiency", "AIDS"), ("AIDS", "HIV disease")], {"AIDS": {"fragile": True}}),
        ([("retinol", "vitamin A"), ("vitamin A", "retinol")], {}),
        ([("MS", "multiple sclerosis"), ("multiple sclerosis", "MS")], {}),
        ([("SMART", "goal setting")], {"SMART": seen(3), "smart": seen(90)}),
        ([("infrared light", "infrared"), ("infrared", "infrared light")], {}),
        ([("study", "survey")], {}),
        ([], {"Lewes": {"variants": ("Lewes", "Loewe")}}),
        ([("PTSD", "shell shock", {"sources": {"acronym": 0.6}})], {}),
        (
            [
                ("cold", "coryza", {"sense": "illness (mesh:1)"}),
                ("cold", "chill", {"sense": "temperature (mesh:2)", "weight": 0.5}),
                ("coryza", "cold"),
            ],
            {},
        ),
    ],
)
def test_what_is_unsafe_without_weights_is_left_out(graph_of, solr, edges, nodes):
    assert solr(graph_of(*edges, nodes=nodes)) == []


@pytest.mark.parametrize(
    ("link", "back", "other", "rules"),
    [
        (WORDNET, 0.7, seen(9), 2),
        (WORDNET, 0.3, seen(9), 0),
        (WORDNET, 0.7, seen(2), 0),
        (WORDNET, 0.7, seen(9, (1, 2)), 0),
        (WORDNET | {"sense": "it (wordnet:01s)"}, 0.7, seen(9), 0),
    ],
)
def test_the_corpus_must_bear_wordnet_out(graph_of, solr, link, back, other, rules):
    edges = ("midbrain", "mesencephalon", link), ("mesencephalon", "midbrain", link | {"weight": back})
    assert len(solr(graph_of(*edges, nodes={"midbrain": seen(9), "mesencephalon": other}))) == rules


def test_a_plural_that_is_an_acronym_is_no_trigger(graph_of, solr):
    assert solr(graph_of(("aid", "assistance"), nodes={"AIDS": {}})) == ["aid => aid, assistance"]


def test_the_operators_rules_hold(small, solr, tmp_path):
    small.save(tmp_path / "graph")
    (tmp_path / "rules").write_text(
        "synonym: MI -> heart attack\nblock: myocardial infarction\nprotect: tumor\nprotect: Blue Button\n"
    )
    assert solr(tesa.load(tmp_path / "graph", rules=tmp_path / "rules")) == [
        "blue button, blue buttons => Blue Button",
        "mi => MI, heart attack",
    ]


def test_a_synonyms_set_holds_the_solr_rules(hostile, solr, text_of):
    assert json.loads(text_of(hostile, "elasticsearch")) == {
        "synonyms_set": [{"synonyms": rule} for rule in solr(hostile)]
    }


@pytest.fixture
def search_with(engine):
    """Load rules under the settings that the docs give, and search some titles with them."""
    name = f"tesa-test-{uuid.uuid4().hex}"
    page = (Path(__file__).parents[2] / "docs" / "exports.md").read_text()
    body = json.loads(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1])

    def search_with(rules, titles):
        synonyms = body["settings"]["analysis"]["filter"]["tesa_synonyms"]
        assert synonyms.pop("synonyms_path") and synonyms["lenient"] is False
        synonyms["synonyms"] = rules
        call("PUT", f"{engine}/{name}", body)
        for title in titles:
            call("POST", f"{engine}/{name}/_doc", {"title": title})
        call("POST", f"{engine}/{name}/_refresh")

        def search(text):
            answer = call("POST", f"{engine}/{name}/_search", {"query": {"match": {"title": text}}})
            return {hit["_source"]["title"] for hit in answer["hits"]["hits"]}

        return search

    yield search_with
    delete_indexes(engine, name)


def test_synonyms_load_strictly_and_match(graph_of, solr, search_with):
    pairs = [
        ("cancer of the lung", "pulmonary neoplasm"),
        ("Diabetes Mellitus, Type 2", "NIDDM"),
        ("covid-19", "coronavirus disease"),
        ("Crohn's disease", "regional enteritis"),
    ]
    titles = {term: f"{term} deaths by county" for pair in pairs for term in pair}
    rules = solr(graph_of(*pairs, *(pair[::-1] for pair in pairs)))
    search = search_with(rules, [*titles.values(), "Lung transplants and skin cancer"])
    for a, b in pairs:
        assert search(a) == search(b) == {titles[a], titles[b]}
    assert titles["cancer of the lung"] in search("the pulmonary neoplasms of smokers")
    assert titles["NIDDM"] in search("diabetes mellitus type 2")
    assert titles["coronavirus disease"] in search("COVID 19")


def test_hostile_terms_load_strictly_and_match(hostile, hostile_terms, solr, search_with):
    search = search_with(solr(hostile), ["harmless"])
    assert [term for term in hostile_terms.values() if not search(term)] == []
    assert not search("left")


def test_a_built_graphs_synonyms_load_strictly(graph, solr, search_with):
    rules = solr(graph)
    assert rules
    search_with(rules, [])
