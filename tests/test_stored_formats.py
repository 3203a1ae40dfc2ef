"""Every format version still opens, whole. The files in `stored` are never made again: add a folder instead.

Each was made from `stored/records.jsonl`, which is model-written. `edges.jsonl` is what `related` gave then.
"""

import json
import shutil
from pathlib import Path

import pytest

import tesa
from tesa import storage
from tesa.expander.tuning import Tuning, read_tuning
from tesa.frozen import frozen
from tesa.frozen.frozen import FORMAT_VERSION
from tesa.graph.graph import frozen_of
from tesa.index import embedded

STORED = Path(__file__).with_name("stored")
RECORDS = STORED / "records.jsonl"


@pytest.fixture(params=range(1, frozen.FORMAT_VERSION + 1))
def graph_folder(request):
    return STORED / f"graph-{request.param}"


@pytest.fixture(params=range(1, embedded.FORMAT_VERSION + 1))
def index_folder(request, tmp_path):
    return shutil.copytree(STORED / f"index-{request.param}", tmp_path / "stored")


def test_a_stored_graph_has_every_term_and_edge(graph_folder):
    graph = tesa.load(graph_folder / "graph.tesa")
    then = dict(map(json.loads, (graph_folder / "edges.jsonl").read_text("utf-8").splitlines()))
    assert len(graph) == len(then)
    assert {term: [list(edge[1:]) for edge in graph.related(term, 1000)] for term in then} == then


def test_a_stored_graph_expands_and_completes(graph_folder):
    graph = tesa.load(graph_folder / "graph.tesa")
    added = {addition.term: addition for addition in tesa.Expander(graph).expand("heart attack").terms}
    assert added["myocardial infarction"].relation == "synonym"
    assert added["troponin"].relation == "related"
    assert graph.suggest("insu", 1) == [("insulin", 6)]


def test_a_stored_index_has_every_record(index_folder):
    index = tesa.open_index(index_folder)
    assert len(index) == 28
    assert index.hit_counts([["insulin"], ["myocardial infarction", "troponin"]]).tolist() == [6, 3]
    kept, fresh = (tesa.build(source, wordnet=False).to_networkx() for source in (index, RECORDS))
    assert (kept.nodes, kept.adj) == (fresh.nodes, fresh.adj)


def test_a_stored_index_takes_an_update(index_folder):
    update = [tesa.Document("2-0", "Gout"), tesa.Document("new", "Gout and diet")]
    tesa.write_index(update, index_folder, mode="append")
    index = tesa.open_index(index_folder)
    assert len(index) == 29
    assert index.hit_counts([["gout"], ["myocardial infarction", "troponin"]]).tolist() == [2, 2]


def test_a_stored_graph_tells_its_version_and_is_saved_in_the_newest(graph_folder, tmp_path):
    graph = tesa.load(graph_folder / "graph.tesa")
    assert graph_folder.name == f"graph-{graph.info()['format_version']}"
    graph.save(tmp_path / "graph.tesa")
    again = tesa.load(tmp_path / "graph.tesa")
    assert again.info() == graph.info() | {"format_version": frozen.FORMAT_VERSION}
    assert again.to_networkx().adj == graph.to_networkx().adj


def test_the_analysis_still_gives_the_keys_and_stems_that_were_stored(graph_folder):
    """If this fails, raise `Language.version` and keep the old rules for what was stored."""
    stored = frozen_of(tesa.load(graph_folder / "graph.tesa"))
    assert [
        (stored.language.term_key(label), stored.language.stems(label)) for label in stored.labels
    ] == list(zip(stored.keys, stored.stems, strict=True))


def test_a_graph_of_another_analysis_is_refused(graph_folder, tmp_path):
    meta, arrays = storage.read(graph_folder / "graph.tesa", "graph", FORMAT_VERSION)
    storage.write(tmp_path / "graph.tesa", "graph", FORMAT_VERSION, meta | {"analysis_version": 9}, arrays)
    with pytest.raises(
        tesa.TesaError, match=r"graph\.tesa: .* analysis version 9, and this tesa has version 2"
    ):
        tesa.load(tmp_path / "graph.tesa")


def test_a_stored_graph_keeps_its_definitions():
    expansion = tesa.Expander(tesa.load(STORED / "graph-2/graph.tesa")).expand("dead heart muscle")
    assert expansion.terms[0][:3:2] == ("myocardial infarction", "synonym")


def test_a_stored_graph_can_be_adapted():
    """It was built with a thesaurus, and for a catalogue that calls motivational interviewing `MI`."""
    graph = tesa.load(STORED / "graph-2/fitted.tesa")
    adapted = graph.adapt([{"title": "Insulin for angina pectoris"}])
    assert "motivational interviewing" in graph
    assert "motivational interviewing" not in adapted
    assert adapted.related("stenocardia", 1)[0].term == "angina pectoris"
    assert {edge.term for edge in adapted.related("troponin")} == {
        edge.term for edge in graph.related("troponin")
    }


def test_a_graph_of_version_2_loses_the_words_of_withdrawn_records():
    graph = tesa.load(STORED / "graph-2/unfitted.tesa")
    records = [json.loads(line) for line in RECORDS.read_text("utf-8").splitlines()]
    assert "vincristine" in graph.adapt(records)
    assert "vincristine" not in graph.adapt(
        [record for record in records if "vincristine" not in str(record)]
    )


def test_a_graph_of_version_1_says_why_it_cannot_be_adapted():
    with pytest.raises(tesa.TesaError, match="an earlier release; build it once more"):
        tesa.load(STORED / "graph-1/graph.tesa").adapt(RECORDS)


def test_stored_settings_keep_their_meaning():
    file = STORED / "settings-1/settings.json"
    assert read_tuning(file) == Tuning(
        related_weight=0.4, related_terms=2, synonym_weight=0.5, phrase_weight=0.1
    )
    graph = tesa.load(STORED / "graph-1/graph.tesa")
    added = tesa.Expander(graph, settings=file).expand("troponin").terms
    assert [term.relation for term in added] == ["related"] * 2
    assert sum(term.weight for term in added) <= 0.4 + 1e-3


def test_what_was_stored_keeps_the_first_rules_of_spelling(tmp_path):
    """They fold `poetry` to `petry`, which today's do not."""
    folder = shutil.copytree(STORED / "index-1", tmp_path / "index")
    tesa.write_index([{"id": "p", "title": "Poetry and verse"}], folder, mode="append")
    adapted = tesa.load(STORED / "graph-2/fitted.tesa").adapt([{"title": "Poetry and verse"}])
    for graph in (tesa.build(folder), adapted):
        assert "petry" in list(frozen_of(graph).keys) and "poetry" not in list(frozen_of(graph).keys)
        assert "poetry" in tesa.from_networkx(graph.to_networkx())
        assert graph.info()["language"] == "en"


def test_a_stored_graph_keeps_its_edits_clicks_thesaurus_and_vocabulary_through_adapting():
    """It had a thesaurus and a click log, and `vincristine` and one edge were deleted in networkx."""
    stored = tesa.load(STORED / "graph-3/edited.tesa")
    for graph in (stored, stored.adapt(RECORDS)):
        linked = {edge.term: edge.sources for edge in graph.related("heart attack", 100)}
        assert "vocabulary" in linked["myocardial infarction"]
        assert "troponin" not in linked
        assert "vincristine" not in graph
        assert graph.related("tight chest", 1)[0].term == "angina pectoris"
        assert "clicks" in graph.related("ticker", 1)[0].sources
        assert len(frozen_of(graph).postings.records("insulin")) == 6


@pytest.mark.parametrize("name", ["graph", "edited"])
def test_a_stored_graph_knows_its_records_again(name):
    records = map(json.loads, RECORDS.read_text("utf-8").splitlines())
    graph = tesa.load(STORED / f"graph-3/{name}.tesa")
    assert "islet" in graph
    assert "islet" not in graph.adapt([record for record in records if "islet" not in str(record).lower()])


def test_a_stored_graph_keeps_its_language():
    graph = tesa.load(STORED / "graph-3/french.tesa")
    stored = frozen_of(graph)
    assert list(map(stored.language.term_key, stored.labels)) == list(stored.keys)
    assert graph.info()["language"] == "fr"
    assert graph.related("vacances", 1)[0].term.startswith("congé")
