import pytest

import tesa
from tesa.frozen.edge_weights import TRUST
from tesa.graph import term_insertion


@pytest.fixture(scope="module")
def plain(health):
    return tesa.build(health, wordnet=False)


def edges(graph, term):
    return {edge.term: edge for edge in graph.related(term, 10_000)}


@pytest.mark.parametrize("name", ["ngd", "wlm", "combined"])
def test_a_measure_weighs_the_edges_and_shows_in_their_sources(health, plain, dump, name):
    dump.write_text(dump.read_text().replace("[[:diabetes]]", ""))
    links = {} if name == "ngd" else {"wikipedia": dump}
    graph = tesa.build(health, wordnet=False, weigh_by=[] if name == "wlm" else name, **links)
    parts = {"parts": ["ngd", "wlm"]} if name == "combined" else {}
    score = tesa.measure(name, health, **links, **parts).score("diabetes", "insulin")
    before, after = edges(plain, "diabetes"), edges(graph, "diabetes")
    assert before.keys() == after.keys()
    assert after["insulin"].sources == pytest.approx(before["insulin"].sources | {name: score}, abs=1e-4)
    doubt = (1 - before["insulin"].weight) * (1 - TRUST[name] * score)
    assert after["insulin"].weight == pytest.approx(1 - doubt, abs=1e-3)
    weights = [edge.weight for edge in after.values()]
    assert weights == sorted(weights, reverse=True)


@pytest.mark.parametrize(("name", "message"), [("esa", "weigh_by: must be among"), ("wlm", "wlm needs")])
def test_a_bad_request_fails_before_the_corpus_is_read(name, message):
    with pytest.raises(tesa.OptionError, match=message):
        tesa.build("no such file", weigh_by=[name])


def test_a_new_term_gets_weighted_links_both_ways(health, plain, tmp_path):
    blend = tesa.measure("blend", health, wordnet=False)
    plain.with_terms("insuiln", blend, limit=3).save(tmp_path / "grown.tesa")
    graph = tesa.load(tmp_path / "grown.tesa")
    links = edges(graph, "insuiln")
    assert "insuiln" not in plain
    assert len(links) == 3
    assert links["insulin"].sources == pytest.approx({"blend": 1}, abs=1e-3)
    assert edges(graph, "insulin")["insuiln"].weight == links["insulin"].weight
    assert edges(graph, "asthma") == edges(plain, "asthma")


def test_the_search_climbs_to_terms_that_it_did_not_start_from(health, plain, monkeypatch):
    monkeypatch.setattr(term_insertion, "_STARTS", 15)
    graph = plain.with_terms("metformn", tesa.measure("blend", health, wordnet=False), limit=1)
    assert list(edges(graph, "metformn")) == ["metformin"]


def test_edges_that_exist_are_kept(health, plain):
    graph = plain.with_terms("diabetes", tesa.measure("ngd", health))
    assert all(edges(graph, "diabetes")[term] == edge for term, edge in edges(plain, "diabetes").items())


def test_a_graph_over_a_list_of_terms(tmp_path):
    terms = ["poodle", "dog", "Dogs", "canine", "zzzq"]
    tesa.Graph.from_terms(terms, tesa.measure("wordnet")).save(tmp_path / "small.tesa")
    graph = tesa.load(tmp_path / "small.tesa")
    assert len(graph) == 4
    assert [(edge.term, edge.sources) for edge in graph.related("poodle")] == [
        ("dog", {"wordnet": 1}),
        ("canine", {"wordnet": 0.5}),
    ]
    assert graph.related("zzzq") == []
    assert tesa.Expander(graph).expand("poodle").query == "poodle"


def test_what_is_no_term_or_no_measure_is_refused(plain, health):
    with pytest.raises(tesa.OptionError, match="terms: each must be"):
        plain.with_terms(["?"], tesa.measure("ngd", health))
    with pytest.raises(tesa.OptionError, match="measure: must be"):
        plain.with_terms(["gout"], "ngd")
