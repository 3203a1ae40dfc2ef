"""Fitting a graph to another catalogue. The records are model-written."""

import json

import networkx as nx
import pytest
from click.testing import CliRunner
from portal_samples import CATALOG, CORPUS, PROGRAM, records, related

import tesa
from tesa.cli import main

PORTAL = records(CATALOG)
CLINIC = records(
    [
        (
            "Marrow samples with CHIP",
            "Clonal hematopoiesis of indeterminate potential (CHIP) in the biobank.",
        ),
        ("Insulin pumps", "Orders of insulin pumps, and tumours, in the biobank."),
    ]
)


def saved(graph, folder):
    graph.save(folder / "saved.tesa")
    return (folder / "saved.tesa").read_bytes()


def weights(graph):
    return {(a, b): weight for a, b, weight in graph.to_networkx().edges(data="weight")}


@pytest.fixture(scope="module")
def portal(tmp_path_factory):
    thesaurus = tmp_path_factory.mktemp("adapting") / "synonyms.txt"
    thesaurus.write_text("biobank, tissue repository\nC++, cpp\n")
    graph = tesa.build(CORPUS, catalog=PORTAL, thesauri=thesaurus, wordnet=False)
    thesaurus.unlink()
    return graph


def test_the_same_catalogue_gives_the_graph_that_was_built():
    built = tesa.build(CORPUS, catalog=PORTAL)
    adapted = built.adapt(PORTAL)
    assert weights(adapted) == pytest.approx(weights(built), abs=0.03)  # the stored vectors are rounded
    assert adapted.info() == built.info()
    for name in ("catalog_frequency", "variants", "addable", "fragile", "kind"):
        assert dict(adapted.to_networkx().nodes(name)) == dict(built.to_networkx().nodes(name))


def test_a_graph_that_had_no_catalogue_learns_this_ones_terms_and_acronyms():
    graph = tesa.build(CORPUS, wordnet=False).adapt(PORTAL)
    assert related(graph, "CHIP", "synonym") == [PROGRAM]
    assert "preschool" in related(graph, "Head Start")
    assert graph.to_networkx().nodes["Medicaid"]["catalog_frequency"] == 6
    assert graph.info()["catalog"]["documents"] == len(PORTAL)


def test_the_earlier_catalogue_is_forgotten_and_what_it_displaced_comes_back(portal):
    graph = portal.adapt(CLINIC)
    assert "Head Start" not in graph
    assert related(graph, "CHIP", "synonym") == ["Clonal hematopoiesis of indeterminate potential"]
    assert "marrow" in related(graph, "CHIP")
    assert "marrow" not in related(portal, "CHIP")


def test_adapting_again_and_again_leaves_no_trace(portal, tmp_path):
    by_turns = portal.adapt(CLINIC).adapt(PORTAL).adapt(CLINIC)
    assert saved(by_turns, tmp_path) == saved(portal.adapt(CLINIC), tmp_path)


def test_the_thesauri_are_in_the_graph(portal):
    expand = tesa.Expander(portal.adapt(CLINIC)).expand
    assert "biobank" in [term.term for term in expand("tissue repository").terms]
    assert expand("C++").concepts[0].term == "C++"


def test_rules_stay_in_force(portal, tmp_path):
    rules = tmp_path / "rules.txt"
    rules.write_text("synonym: sugar shots -> insulin\nblock: insulin -> glucose\nprotect: asthma\n")
    portal.save(tmp_path / "g.tesa")
    portal.adapt(CLINIC).save(tmp_path / "adapted.tesa")
    before = tesa.load(tmp_path / "g.tesa", rules=rules).adapt(CLINIC)
    after = tesa.load(tmp_path / "adapted.tesa", rules=rules)
    assert saved(before, tmp_path) == saved(after, tmp_path)
    assert related(before, "sugar shots") == ["insulin"]


def test_a_rule_keeps_nothing_else_of_the_earlier_catalogue(portal, tmp_path):
    rules = tmp_path / "rules.txt"
    rules.write_text("synonym: Head Start -> preschool\nprotect: Medicaid\n")
    portal.save(tmp_path / "g.tesa")
    ruled = tesa.load(tmp_path / "g.tesa", rules=rules)
    assert "catalog" in ruled.related("Head Start")[0].sources
    graph = ruled.adapt(CLINIC)
    assert [edge.sources for edge in graph.related("Head Start")] == [{"rules": 0.8}]
    in_catalog = graph.to_networkx().nodes("catalog_frequency")
    assert [in_catalog[term] for term in ("Head Start", "Medicaid")] == [0, 0]


def test_a_learned_edge_that_was_made_a_synonym_stays_one(portal):
    network = portal.to_networkx()
    network["insulin"]["glucose"]["relation"] = "synonym"
    assert related(tesa.from_networkx(network).adapt(CLINIC), "insulin", "synonym") == ["glucose"]


def test_edits_in_networkx_stay(portal):
    network = portal.to_networkx()
    network["insulin"]["glucose"]["weight"] = 0.01
    network.add_edge("insulin", "pen needles", weight=0.4, relation="narrower")
    network.add_node("lancets")
    network.remove_nodes_from(["metformin", "MS"])
    graph = tesa.from_networkx(network).adapt(CLINIC)
    edges = {edge.term: (edge.weight, edge.relation) for edge in graph.related("insulin", 1000)}
    assert (edges["glucose"], edges["pen needles"]) == ((0.01, "related"), (0.4, "narrower"))
    assert [term in graph for term in ("lancets", "metformin")] == [True, False]


def test_the_edges_that_stay_keep_their_measured_scores():
    built = tesa.build(CORPUS, catalog=PORTAL, wordnet=False, weigh_by="ngd")
    [then], [now] = (graph.related("troponin", 1) for graph in (built, built.adapt(CLINIC)))
    assert now.sources == then.sources
    assert "ngd" in now.sources
    assert "Head Start" not in built.adapt(CLINIC)


def test_the_new_catalogue_is_encoded(encoded_graph, encodings_cache, monkeypatch):
    monkeypatch.setattr("tesa.encoder.bulk.cache_folder", lambda: encodings_cache)
    graph = encoded_graph.adapt(PORTAL)
    assert graph.info()["encoder"]["records"] == len(PORTAL)
    added = tesa.Expander(graph).expand("kindergarten").terms
    assert "preschool" in [term.term for term in added if "encoder_records" in term.sources]


def test_a_graph_made_by_hand_is_refused():
    with pytest.raises(tesa.TesaError, match="no record of its corpus"):
        tesa.from_networkx(nx.Graph([("flu", "influenza")])).adapt(CLINIC)


def test_the_command_may_write_over_its_graph_and_a_failure_leaves_it(portal, tmp_path):
    graph, catalog = tmp_path / "g.tesa", tmp_path / "clinic.jsonl"
    portal.save(graph)
    command = list(map(str, ["adapt", "-g", graph, "--catalog", catalog, "-o", graph]))
    catalog.write_text("")
    assert CliRunner().invoke(main, command).exit_code == 1
    assert "Head Start" in tesa.load(graph)
    catalog.write_text("".join(json.dumps({"name": record["abstract"]}) + "\n" for record in CLINIC))
    done = CliRunner().invoke(main, [*command, "--title-field", "name"])
    assert "Catalogue: Read 2 records" in done.stdout
    assert done.stdout.count("Read ") == 1  # neither the corpus nor the thesaurus was
    assert "Head Start" not in tesa.load(graph)
