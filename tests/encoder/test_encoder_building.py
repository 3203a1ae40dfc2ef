"""Building with the real default encoder, and what becomes of its arrays afterwards."""

import io
import json

import health_corpus
import numpy as np
import pytest
from click.testing import CliRunner

import tesa
from tesa.builder import constants
from tesa.cli import main
from tesa.encoder.model import Encoder
from tesa.encoder.nearest import VectorTable, table_arrays
from tesa.frozen.encodings import Encodings
from tesa.graph.graph import frozen_of
from tesa.storage import section

RECORDS = [
    {"id": str(n), "title": record["title"]}
    for n, record in enumerate({each["title"]: each for each in health_corpus.records()}.values())
][:30]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def encoded_texts(monkeypatch):
    """The texts that reach the model from here on."""
    texts, vector = [], Encoder.vector
    monkeypatch.setattr(Encoder, "vector", lambda self, text: texts.append(text) or vector(self, text))
    return texts


@pytest.fixture(scope="module")
def small_graph(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        return build(RECORDS)


def build(records):
    return tesa.build(records, wordnet=False, encoder=True)


def saved(graph, folder):
    graph.save(folder / "saved.tesa")
    return (folder / "saved.tesa").read_bytes()


def arrays_of(graph):
    return section(frozen_of(graph).arrays, "encoder")


def terms_of(graph):
    """The label of each of the encoder's terms, or None where the graph has lost it."""
    frozen = frozen_of(graph)
    return [frozen.labels[n] if n >= 0 else None for n in Encodings(arrays_of(graph), frozen.keys).nodes]


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_the_rest_of_the_graph_is_as_without_an_encoder(small_graph):
    plain, encoded = frozen_of(tesa.build(RECORDS, wordnet=False)), frozen_of(small_graph)
    assert "encoder" not in plain.meta
    assert set(plain.arrays) == {name for name in encoded.arrays if not name.startswith("encoder.")}
    assert all(np.array_equal(array, encoded.arrays[name]) for name, array in plain.arrays.items())


def test_a_rebuild_encodes_only_what_changed(encoded_texts):
    build(RECORDS)
    assert {record["title"] for record in RECORDS} <= set(encoded_texts)
    encoded_texts.clear()
    build(RECORDS)
    trials = set(encoded_texts)  # by which the model is seen to run
    assert len(trials) <= 3
    build([*RECORDS, {"id": "new", "title": "Harbour dredging"}])
    new = set(encoded_texts) - trials
    assert "Harbour dredging" in new
    assert all(text.lower() in "harbour dredging" for text in new)


def test_the_same_input_gives_the_same_file_whatever_the_cache_held(small_graph, tmp_path):
    build(RECORDS[::3])
    assert saved(build(RECORDS), tmp_path) == saved(small_graph, tmp_path)


def test_a_large_catalogue_is_sampled_and_a_rebuild_keeps_the_sample(monkeypatch, encoded_texts):
    monkeypatch.setattr(constants, "MOST_ENCODED_RECORDS", 10)
    assert build(RECORDS).info()["encoder"]["records"] == 10
    encoded_texts.clear()
    assert build(RECORDS[:0:-1]).info()["encoder"]["records"] == 10
    assert len({record["title"] for record in RECORDS} & set(encoded_texts)) <= 1


def test_the_catalogue_is_encoded_and_not_the_corpus():
    graph = tesa.build(RECORDS, catalog=RECORDS[:4], wordnet=False, encoder=True)
    assert graph.info()["encoder"]["records"] == 4


def test_networkx_gives_back_the_same_file(small_graph, tmp_path):
    assert saved(tesa.from_networkx(small_graph.to_networkx()), tmp_path) == saved(small_graph, tmp_path)


def test_the_vectors_keep_their_terms_through_edits_in_networkx(small_graph):
    network, (gone, *others) = small_graph.to_networkx(), terms_of(small_graph)
    network.remove_node(gone)
    network.add_node("aardvark")
    assert terms_of(tesa.from_networkx(network)) == [None, *others]


def test_the_encoder_can_be_dropped_in_networkx_but_not_spoilt(small_graph):
    network = small_graph.to_networkx()
    del network.graph["encoder"]["terms.values"]
    with pytest.raises(tesa.TesaError, match="attribute `encoder`"):
        tesa.from_networkx(network)
    assert "terms.values" in arrays_of(small_graph)
    del network.graph["encoder"]
    graph = tesa.from_networkx(network)
    assert "encoder" not in graph.info()
    assert not arrays_of(graph)


def test_the_vectors_keep_their_terms_through_rules_and_new_terms(small_graph, tmp_path):
    small_graph.save(tmp_path / "graph.tesa")
    (tmp_path / "rules.txt").write_text("synonym: aardvark <-> ant bear\n")
    tesa.write_index(RECORDS, tmp_path / "index")
    measure = tesa.measure("tesa", tesa.open_index(tmp_path / "index"))
    ruled = tesa.load(tmp_path / "graph.tesa", rules=tmp_path / "rules.txt")
    for graph in (ruled, small_graph.with_terms("aardvark", measure)):
        assert "aardvark" in graph
        assert terms_of(graph) == terms_of(small_graph)
        assert graph.info()["encoder"] == small_graph.info()["encoder"]


@pytest.mark.parametrize("format", ["solr", "querqy", "graphml", "gexf", "json", "skos", "csv"])
def test_an_export_is_as_without_an_encoder(small_graph, format):
    small_graph.export(encoded := io.BytesIO(), format)
    tesa.build(RECORDS, wordnet=False).export(plain := io.BytesIO(), format)
    assert encoded.getvalue() == plain.getvalue()


def test_the_commands_say_what_was_encoded(tmp_path):
    corpus, graph = tmp_path / "corpus.jsonl", tmp_path / "graph.tesa"
    corpus.write_text("\n".join(map(json.dumps, RECORDS[:5])))
    built = run("build", corpus, "-o", graph, "--no-wordnet", "--encoder")
    assert (built.exit_code, built.stderr) == (0, "")
    assert "Encoder: Xenova/all-MiniLM-L6-v2, mean pooling; 5 records" in built.stdout
    assert "751bff37" in run("info", graph).stdout


def test_search_is_evaluated_with_an_encoder(tmp_path, encoded_texts):
    (tmp_path / "qrels").mkdir()
    (tmp_path / "qrels/test.tsv").write_text("query-id\tcorpus-id\tscore\nq\t0\t1\n")
    (tmp_path / "queries.jsonl").write_text(json.dumps({"_id": "q", "text": RECORDS[0]["title"]}))
    lines = (json.dumps({"_id": each["id"], "title": each["title"], "text": ""}) for each in RECORDS[:5])
    (tmp_path / "corpus.jsonl").write_text("\n".join(lines))
    assert run("eval", "search", tmp_path, "--no-wordnet", "--encoder").exit_code == 0
    assert RECORDS[4]["title"] in encoded_texts
    assert "no such folder" in run("eval", "search", tmp_path, "--encoder-model", tmp_path / "absent").stderr
    both = run("eval", "search", tmp_path, "--encoder", "-g", "graph.tesa")
    assert both.exit_code == 2
    assert both.stderr.startswith("tesa: --encoder: cannot be combined with a graph")


def test_the_nearest_vectors_are_those_of_brute_force(small_graph):
    encoder = Encoder(Encodings(arrays_of(small_graph), frozen_of(small_graph).keys).model)
    words = sorted({word for record in health_corpus.records() for word in record["abstract"].split()})
    real = np.array([encoder.query(word) for word in words[:300]])
    mixed = real[np.random.default_rng(0).integers(len(real), size=(10_000, 2))].sum(axis=1)
    vectors = mixed / np.linalg.norm(mixed, axis=1, keepdims=True)
    table, found = VectorTable(table_arrays(vectors)), []
    for query in map(encoder.query, (record["title"] for record in RECORDS)):
        exact, near = vectors @ query, table.near(query)
        assert len(near) < len(vectors) / 10
        assert table.cosines(near, query) == pytest.approx(exact[near], abs=0.005)
        found += np.isin(exact.argsort()[-10:], near).tolist()
    assert np.mean(found) > 0.95
