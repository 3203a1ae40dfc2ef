"""Wrong senses, offensive names, groups of people, places and years."""

import health_corpus
import pytest

import tesa

TOPICS = [
    "influenza|flu|vaccine|immunization",
    "shot|shooting|firearm|gun",
    "Black|Negro|segregation|disparities",
    "gay men|violence|syphilis|stigma",
    "Down syndrome|mongolism|trisomy|karyotype",
    "New York|New York hospitals|cardiomyopathy|Chicago|Windy City",
    "hospitals|admission|discharge|beds",
    "July|July 2018|heatstroke|sunburn",
    "kids|children|toys|playground",
    "malaria|Kenya|mosquitoes|quinine|early|missed",
]


@pytest.fixture(scope="module")
def graph():
    records = health_corpus.records(topics=[(topic, "") for topic in TOPICS])
    return tesa.build([*health_corpus.records(), *records])


@pytest.fixture(scope="module")
def added(graph):
    expand = tesa.Expander(graph).expand
    return lambda query: {
        t.term for t in expand(query, strength="broad").terms if "spelling" not in t.sources
    }


def test_a_word_gets_no_synonym_in_a_sense_that_the_query_does_not_bear_out(graph):
    network = graph.to_networkx()
    network.add_edge("shot", "shooting", weight=0.7, relation="synonym", sources={"wordnet": 1})
    network.nodes["shot"]["vector"] = [
        a + b for a, b in zip(*(network.nodes[t]["vector"] for t in ("flu", "beds")), strict=True)
    ]
    expand = tesa.Expander(tesa.from_networkx(network)).expand
    assert "shooting" in [term.term for term in expand("firearm shots").terms]
    terms = [term.term for term in expand("flu shots").terms]
    assert terms[0] == "flu vaccine"
    assert "influenza" in terms
    assert "shooting" not in terms


def test_an_offensive_name_is_never_added_but_may_be_typed_or_ruled(graph, added, tmp_path):
    assert "Negro" not in added("segregation") | added("Black") | added("Negor")
    assert "mongolism" not in added("Down syndrome") | added("karyotype")
    assert "Down syndrome" in added("mongolism")
    graph.save(tmp_path / "graph.tesa")
    (tmp_path / "rules.txt").write_text("synonym: Down syndrome -> mongolism\n")
    ruled = tesa.Expander(tesa.load(tmp_path / "graph.tesa", rules=tmp_path / "rules.txt"))
    assert ruled.expand("Down syndrome").terms[0].term == "mongolism"


@pytest.mark.parametrize("format", ["solr", "querqy"])
def test_an_export_adds_no_offensive_name(graph, tmp_path, format):
    graph.export(tmp_path / "rules", format, terms=["Down syndrome", "karyotype"])
    lines = (tmp_path / "rules").read_text().splitlines()
    assert lines
    assert not [line for line in lines if "mongolism" in line and not line.startswith("mongolism")]


def test_a_group_of_people_draws_no_stereotype_and_is_drawn_by_none(added):
    assert added("gay men") == added("Black") == set()
    assert "stigma" in added("syphilis")
    assert added("syphilis").isdisjoint({"gay men", "gay", "men"})


def test_a_group_of_people_keeps_its_synonyms(added):
    assert "children" in added("kids with asthma")


@pytest.mark.parametrize("scope", ["New York", "new york", "Chicago", "July", "July 2018"])
def test_a_place_or_a_time_only_narrows(added, scope):
    assert added(scope) == set()
    assert "admission" in added(f"{scope} hospitals")
    assert added(f"{scope} hospitals").isdisjoint({"York", "Chicago", "Windy City", "heatstroke"})


def test_only_a_subject_is_added_as_a_related_term(added):
    assert {"mosquitoes", "quinine"} <= added("malaria")
    assert added("malaria").isdisjoint({"Kenya", "early", "missed"})
