import health_corpus
import pytest

import tesa
from tesa.analysis.languages import ENGLISH
from tesa.frozen.frozen import RELATIONS

TYPED_SOURCES = {"wordnet", "vocabulary", "acronym"}


def test_every_edge_says_what_it_is(network):
    for source, target, edge in network.edges(data=True):
        assert source != target
        assert 0 < edge["weight"] <= 1
        assert edge["relation"] in RELATIONS
        assert edge["sources"]
        assert all(0 < score <= 1 for score in edge["sources"].values())
        assert ("sense" in edge) == bool(TYPED_SOURCES & set(edge["sources"]))


def test_co_occurrence_alone_makes_no_typed_edge(network):
    learned = [edge for *_, edge in network.edges(data=True) if TYPED_SOURCES.isdisjoint(edge["sources"])]
    assert {edge["relation"] for edge in learned} == {"related"}


def test_terms_are_shown_as_people_write_them(network):
    assert {"diabetes mellitus", "HbA1c", "IL-6", "vitamin A", "AIDS"} <= set(network)
    assert len(set(map(ENGLISH.term_key, network))) == len(network)


def test_document_frequency_counts_records(network):
    texts = [f"{record['title']} {record['abstract']}".lower() for record in health_corpus.records()]
    assert network.nodes["troponin"]["document_frequency"] == sum("troponin" in text for text in texts)


@pytest.mark.parametrize(
    ("term", "synonym", "source"),
    [("hypertension", "high blood pressure", "wordnet"), ("MS", "multiple sclerosis", "acronym")],
)
def test_synonyms_name_their_source(network, term, synonym, source):
    assert network[term][synonym]["relation"] == "synonym"
    assert source in network[term][synonym]["sources"]


def test_senses_that_the_corpus_lacks_are_dropped(graph):
    assert not [edge for edge in graph.related("cancer", 1000) if "crab" in edge.term.lower()]


def test_a_word_that_the_corpus_lacks_gets_a_synonym_that_it_uses_in_that_sense():
    record = {"title": "Tetanus after a wound", "abstract": "An acute infection of the nervous system."}
    graph = tesa.build([*health_corpus.records(), *({"id": f"t{n}", **record} for n in range(8))])
    assert [(edge.term, edge.relation) for edge in graph.related("lockjaw")] == [("tetanus", "synonym")]


def test_a_catalogue_of_titles_alone_builds():
    graph = tesa.build([{"title": record["title"]} for record in health_corpus.records()], wordnet=False)
    assert "glucose" in [edge.term for edge in graph.related("metformin")]


@pytest.mark.parametrize(
    "records",
    [
        [{"title": "Insulin"}],
        [{"title": "Insulin and glucose", "abstract": "Insulin lowers glucose."}],
        [{"abstract": "Insulin lowers glucose."}],
        [{"title": "Insulin and glucose"}] * 3,
    ],
)
def test_a_tiny_corpus_builds_and_survives_a_round_trip(records, saved):
    graph = tesa.build(records, wordnet=False)
    assert "insulin" in graph
    assert tesa.Expander(graph).expand("insulin").to_elasticsearch()
    assert saved(tesa.from_networkx(graph.to_networkx())) == saved(graph)


def test_a_corpus_without_words_is_refused():
    with pytest.raises(tesa.TesaError, match="no words"):
        tesa.build([{"title": "of the 12"}], wordnet=False)


def test_a_thesaurus_file_gives_directed_edges_with_their_source(tmp_path):
    (tmp_path / "synonyms.txt").write_text("sugar pill => placebo\n")
    graph = tesa.build(
        [{"title": "Placebo and pain"}], thesauri=[tmp_path / "synonyms.txt"], wordnet=False, vocabulary=False
    )
    [edge] = graph.related("sugar pill")
    assert (edge.term.lower(), edge.relation, list(edge.sources)) == ("placebo", "synonym", ["solr"])
    assert graph.related("placebo", relations=["synonym"]) == []
