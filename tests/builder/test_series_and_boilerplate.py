"""Repeated records and text count about once, and junk is never added. The records are model-written."""

import tracemalloc

import health_corpus
import numpy as np
import pytest

import tesa
from tesa.analysis.stream import Stream
from tesa.builder.lexicon import boilerplate
from tesa.builder.lexicon.verbs import is_clause_piece

COUNTIES = ["Alder", "Birch", "Cedar", "Dogwood", "Elm", "Fir", "Ginkgo", "Hazel", "Ironwood", "Juniper"]
SERIES = [
    (f"{county} County youth joblessness {year}", f"Youth joblessness among school leavers, {year}.")
    for county in COUNTIES
    for year in (2011, 2012)
]
NOTICE = "The publisher accepts no liability whatsoever."
OTHERS = [
    ("Joblessness and wages", "claim", "Wages fall as factories close"),
    ("Wages in years of joblessness", "worker", "Hourly earnings lag behind prices"),
    ("Regional joblessness against wages", "region", "Coastal towns differ from inland cities"),
    ("Wages, strikes and joblessness", "dispute", "Unions bargain less during recessions"),
    ("Veterans: joblessness, wages, pensions", "veteran", "Former soldiers retrain slowly"),
    ("Joblessness of beekeepers", "hive", "Honey sells poorly"),
]


def portal():
    frame = (
        '{0}. Each row represents a {1}. {2} See https://stats.exampleville.gov/{1}.aspx or <a href="broken'
    )
    texts = [(title, frame.format(text, row, NOTICE)) for title, row, text in OTHERS]
    return [{"id": title, "title": title, "abstract": abstract} for title, abstract in SERIES + texts]


@pytest.fixture(scope="module", params=["document_frequency", "catalog_frequency"])
def frequency(request):
    return request.param


@pytest.fixture(scope="module")
def network(frequency):
    """The same records, in the corpus and then as the catalogue."""
    if frequency == "catalog_frequency":
        graph = tesa.build(
            health_corpus.records(), catalog=[*health_corpus.records(3), *portal()], wordnet=False
        )
    else:
        graph = tesa.build([*health_corpus.records(), *portal()], wordnet=False)
    return graph.to_networkx()


def node(network, term):
    [found] = [attributes for label, attributes in network.nodes(data=True) if label.lower() == term]
    return found


def weights(network, term):
    [origin] = [label for label in network if label.lower() == term]
    return {label.lower(): edge["weight"] for label, edge in network[origin].items()}


def test_a_series_counts_about_once(network):
    found = weights(network, "joblessness")
    assert max(found, key=found.get) == "wages"
    assert found.keys().isdisjoint(["youth", *map(str.lower, COUNTIES)])


def test_frequencies_stay_the_true_counts(network, frequency):
    counts = {
        term: node(network, term)[frequency] for term in ("youth", "alder", "liability", "exampleville")
    }
    assert counts == {"youth": len(SERIES), "alder": 2, "liability": len(OTHERS), "exampleville": len(OTHERS)}


@pytest.mark.parametrize("junk", ["liability", "https", "exampleville", "aspx", "href", "row represents"])
def test_boilerplate_addresses_markup_and_clause_pieces_are_never_added(network, junk):
    assert not node(network, junk)["addable"]
    assert junk not in weights(network, "joblessness")


def test_the_description_of_one_series_is_no_boilerplate(network):
    assert node(network, "leavers")["addable"]


def test_the_size_of_a_block_changes_no_count(monkeypatch):
    records = [*health_corpus.records(), *portal()]
    whole = tesa.build(records, wordnet=False).to_networkx()
    monkeypatch.setattr("tesa.analysis.stream._BLOCK_TOKENS", 100)
    in_blocks = tesa.build(records, wordnet=False).to_networkx()
    assert (in_blocks.nodes, in_blocks.adj) == (whole.nodes, whole.adj)


def test_much_boilerplate_is_not_held_at_once(monkeypatch):
    monkeypatch.setattr("tesa.analysis.stream._BLOCK_TOKENS", 10_000)
    texts = Stream(np.ones(1_000_000, np.int32), np.arange(0, 1_000_001, 100))
    marks = np.ones(len(texts.tokens), bool)
    tracemalloc.start()
    found = sum(len(block.tokens) for block in boilerplate.only(texts, marks))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == len(texts.tokens)
    assert peak < texts.tokens.nbytes / 4


def test_a_target_that_one_of_a_rare_terms_documents_has_gets_a_weak_edge():
    titles = ["Scrapie: honey", "Prions in scrapie", "Scrapie of sheep: prions", "Scrapie, prions, goats"]
    titles += ["Honey for burns", "Honey and bees"]
    extra = [{"id": title, "title": title} for title in titles]
    graph = tesa.build([*health_corpus.records(), *extra], wordnet=False)
    shares = {edge.term.lower(): edge.sources["tesa_association"] for edge in graph.related("scrapie")}
    assert shares["honey"] < shares["prions"] / 4


@pytest.mark.parametrize(
    "text",
    ["contains information", "data collected", "updated daily", "extremely rare", "June 30", "contains"],
)
def test_pieces_of_clauses_are_told(text):
    assert is_clause_piece(text, {"contains"})


@pytest.mark.parametrize(
    "text", ["estimated cost", "hospital bed", "flax seed", "sexually transmitted disease", "water supply"]
)
def test_noun_phrases_are_no_pieces_of_clauses(text):
    assert not is_clause_piece(text, {"estimated"})
