"""What adapting keeps of the operator's edits, and what it drops of withdrawn records."""

import pytest
from portal_samples import CATALOG, CORPUS, PROGRAM, records

import tesa
from tesa import storage

PORTAL = records(CATALOG)


@pytest.fixture(scope="module")
def portal():
    return tesa.build(CORPUS, catalog=PORTAL, wordnet=False)


def adapted_twice(network, folder):
    """Through a file, and through another catalogue."""
    tesa.from_networkx(network).save(folder / "edited.tesa")
    return tesa.load(folder / "edited.tesa").adapt([{"title": "Insulin pumps"}]).adapt(PORTAL).to_networkx()


def test_a_deleted_edge_of_any_source_stays_deleted(tmp_path):
    network = tesa.build(CORPUS, catalog=PORTAL).to_networkx()
    edges = list(network.edges(data="sources"))
    network.remove_edges_from(deleted := edges[::2])
    after = adapted_twice(network, tmp_path)
    assert {name for *_, sources in deleted for name in sources} >= {"wordnet", "vocabulary", "catalog"}
    assert not any(after.has_edge(a, b) for a, b, _ in deleted)
    assert sum(after.has_edge(a, b) for a, b, _ in edges[1::2]) > 0.9 * len(deleted)


@pytest.mark.parametrize("term", ["Head Start", "CHIP", "asthma", "heart attack"])
def test_a_deleted_term_stays_deleted(portal, term, tmp_path):
    network = portal.to_networkx()
    network.remove_node(term)
    assert term not in adapted_twice(network, tmp_path)


def test_a_changed_relation_and_a_nodes_attributes_stay(portal, tmp_path):
    network = portal.to_networkx()
    network.edges["CHIP", PROGRAM]["relation"] = "related"
    network.nodes["Medicaid"].update(addable=False, kind="place", variants=("Medicaid", "Medi-caid"))
    after = adapted_twice(network, tmp_path)
    assert after.edges["CHIP", PROGRAM]["relation"] == "related"
    assert [after.nodes["Medicaid"][name] for name in ("addable", "kind")] == [False, "place"]
    assert after.nodes["Medicaid"]["variants"] == ("Medicaid", "Medi-caid")


def test_edits_add_up_and_a_later_one_overrules(portal, tmp_path):
    network = portal.to_networkx()
    network.remove_edges_from([("CHIP", PROGRAM), (PROGRAM, "CHIP")])
    network = adapted_twice(network, tmp_path)
    network.add_edge("CHIP", PROGRAM, weight=0.5, relation="synonym")
    after = adapted_twice(network, tmp_path)
    assert after.edges["CHIP", PROGRAM]["weight"] == 0.5
    assert not after.has_edge(PROGRAM, "CHIP")


SECRET = {"title": "Zyxwell inquiry on asthma", "abstract": "The Zyxwell asthma panel (ZAP) met Zyxwells."}
LISTED = [record | {"id": f"r{n}"} for n, record in enumerate([*PORTAL, SECRET])]
LATER = {
    "withdrawn": LISTED[:-1],
    "private": [*LISTED[:-1], LISTED[-1] | {"private": True}],
    "shrunk": LISTED[: len(LISTED) // 3 + 1],
    "grown": [*LISTED[:-1], *({"title": f"{r['title']}, {n}"} for r in PORTAL for n in range(2020, 2025))],
    "new ids": [record | {"id": f"new{record['id']}"} for record in LISTED[:-1]],
    "new abstracts": [record | {"abstract": "Updated today."} for record in LISTED[:-1]],
}


@pytest.fixture(
    scope="module",
    params=[(LISTED, None), (LISTED, LISTED), ([*CORPUS, *LISTED], LISTED)],
    ids=["no catalogue", "the same", "a part"],
)
def with_secret(request):
    return tesa.build(request.param[0], catalog=request.param[1], wordnet=False)


@pytest.mark.parametrize("change", LATER)
def test_a_word_that_only_a_withdrawn_record_had_goes(with_secret, change, tmp_path):
    assert "Zyxwell" in with_secret
    with_secret.adapt(LATER[change]).save(tmp_path / "graph.tesa")
    arrays = storage.read(tmp_path / "graph.tesa", "graph", 99)[1]
    assert "zyxwell" not in str(storage.unpacked(arrays["corpus.record"])).lower()
    assert b"zyxwell" not in (tmp_path / "graph.tesa").read_bytes().lower()


@pytest.mark.parametrize("between", [[*LATER["grown"], SECRET], [{"title": "Insulin for asthma"}]])
def test_withdrawn_words_still_go_after_other_catalogues(with_secret, between):
    graph = tesa.from_networkx(with_secret.adapt(between).to_networkx())
    assert "Zyxwell" not in graph.adapt(PORTAL)


def test_a_catalogue_that_would_leave_nothing_of_the_corpus_is_refused():
    with pytest.raises(tesa.TesaError, match="shares no word"):
        tesa.build(PORTAL, catalog=PORTAL, wordnet=False).adapt([{"title": "Zyxwell"}])


def test_a_catalogue_that_is_a_small_part_of_the_corpus_takes_nothing_from_it():
    graph = tesa.build(CORPUS, wordnet=False, vocabulary=False)
    assert set(graph.to_networkx()) <= set(graph.adapt(CORPUS[:2]).to_networkx())


def test_another_collection_takes_nothing_from_the_corpus():
    graph = tesa.build(CORPUS, wordnet=False, vocabulary=False)
    assert set(graph.to_networkx()) <= set(graph.adapt(PORTAL).adapt([{"title": "Insulin"}]).to_networkx())


def test_a_corpus_that_is_more_than_its_catalogue_keeps_its_own_words():
    graph = tesa.build([*PORTAL, {"title": "Zyxwell syndrome"}], catalog=PORTAL, wordnet=False)
    assert "Zyxwell" in graph.adapt(PORTAL)


def test_the_lemmas_and_parts_of_withdrawn_words_go_too():
    state = [
        {"title": title} for title in ("Schulen der Stadt", "Bäume der Stadt", "Häuser mit Straßenbäumen")
    ]
    graph = tesa.build(state, language="de")
    assert "Haus" in graph
    assert set(graph.adapt(state[:2]).to_networkx()) == set(
        tesa.build(state[:2], language="de").to_networkx()
    )
