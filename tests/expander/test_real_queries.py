"""Kinds of fault that short, everyday queries showed: wrong finders, empty pages and unacceptable terms."""

import health_corpus
import networkx as nx
import pytest

import tesa

TOPICS = [
    ("rural hospitals|clinics|ambulance", "rural|urban|urban areas|distance"),
    ("teen pregnancy|natality|Hispanic origin|child care", "teen|Hispanic|child"),
    ("pothole repairs|asphalt|paving", "potholes|metrics"),
    *((f"metrics|budget{n}x|ledger{n}x", "") for n in range(4)),
    ("tobacco|cigarettes|nicotine", "smokers|non-smokers|smoking"),
    ("cornea|keratitis|keratoplasty", "corneal"),
    ("ailments|complaints|triage", "disorders"),
]
RECORDS = [*health_corpus.records(), *health_corpus.records(topics=TOPICS)]


@pytest.fixture(scope="module")
def graph():
    return tesa.build(RECORDS)


@pytest.fixture(scope="module")
def expand(graph):
    return tesa.Expander(graph).expand


def terms(expansion):
    return [term.term for term in expansion.terms]


def finders(expansion):
    return [term.term for term in expansion.terms if term.finds]


def test_a_common_and_loosely_related_word_finds_nothing(expand):
    assert "metrics" not in finders(expand("potholes"))


@pytest.mark.parametrize("match", ["bounded", "any"])
def test_an_opposite_is_never_added(expand, match):
    added = terms(expand("rural", match=match, strength="broad"))
    assert "clinics" in added
    assert not any("urban" in term for term in added)


@pytest.mark.parametrize("query", ["non-smokers", "nicotine free", "without nicotine"])
def test_what_was_negated_finds_nothing(expand, query):
    assert "cigarettes" in finders(expand("nicotine", match="any"))
    assert not {"smoking", "tobacco", "cigarettes"} & set(finders(expand(query, match="any")))


def test_a_group_of_people_is_added_only_to_a_query_that_names_it(expand):
    added = terms(expand("natality", strength="broad"))
    assert "child care" in added
    assert not any("Hispanic" in term for term in added)


def test_a_synonym_finds_records_in_their_own_spelling(catalog_of):
    titles = [*(f"Hematuria in ward {n}" for n in range(9)), "Haematuria clinics"]
    graph = tesa.build([{"id": title, "title": title} for title in titles], language="en")
    assert set(
        catalog_of(*titles).scores(tesa.Expander(graph).expand("blood in urine", operator="and"))
    ) == set(titles)


def test_nonsense_is_not_taken_for_a_short_word_that_sounds_like_it():
    graph = tesa.build([{"id": str(n), "title": f"SC disease in ward {n}"} for n in range(40)], wordnet=False)
    assert terms(tesa.Expander(graph).expand("zzqq")) == []


def test_bare_names_teach_no_related_terms():
    towns = [f"Town{n}x" for n in range(40)]
    names = [f"{town} {kind}" for town in towns for kind in ("Constabulary", "Infirmary")]
    graph = tesa.build([{"id": str(n), "title": name} for n, name in enumerate(names)], wordnet=False)
    assert terms(tesa.Expander(graph).expand("Town7x Constabulary")) == []


def test_a_rare_phrase_does_not_outrank_the_typed_word(catalog_of, graph):
    rare = "high blood pressure"
    titles = [*(f"hypertension in ward{n}x" for n in range(200)), rare]
    catalog = catalog_of(*titles)
    assert next(iter(catalog.scores(tesa.Expander(graph).expand("hypertension")))) != rare
    adapted = tesa.Expander(graph.adapt([{"id": str(n), "title": title} for n, title in enumerate(titles)]))
    assert next(iter(catalog.scores(adapted.rewrite({"match": {"title": "hypertension"}})))) != rare


def test_typed_words_side_by_side_come_first(catalog_of, expand):
    catalog = catalog_of("Repairs, weekly, of each pothole", "Weekly, of each: pothole repairs", "Other")
    assert next(iter(catalog.scores(expand("pothole repairs")))) == "Weekly, of each: pothole repairs"


def test_a_synonym_for_part_of_a_word_leaves_the_rest_required(catalog_of):
    graph = tesa.from_networkx(nx.Graph([("physician", "doctor", {"relation": "synonym"})]))
    catalog = catalog_of("Doctor-patient talk", "Doctor shortage")
    expansion = tesa.Expander(graph).expand("physician-patient", operator="and")
    assert list(catalog.scores(expansion)) == ["Doctor-patient talk"]


def test_a_listed_phrases_literal_words_keep_their_synonyms(tmp_path):
    thesaurus = tmp_path / "synonyms.txt"
    pairs = "flu jab, influenza jab", "flu, influenza", "jab, shot", "hot dog, frankfurter", "dog, hound"
    thesaurus.write_text("\n".join(pairs))
    expand = tesa.Expander(
        tesa.build(RECORDS[:50], thesauri=thesaurus, wordnet=False, vocabulary=False)
    ).expand
    assert set(terms(expand("flu jab"))) == {"influenza jab", "influenza", "shot"}
    assert terms(expand("hot dog")) == ["frankfurter"]


TITLES = ("Keratitis in Ohio", "Keratitis in Texas", "Inhaler prices", "Asthma and wheezing")


@pytest.fixture(scope="module")
def expander(graph):
    return tesa.Expander(graph.adapt([{"id": title, "title": title} for title in TITLES]), operator="and")


@pytest.fixture(scope="module")
def catalog(catalog_of):
    return catalog_of(*TITLES)


def test_the_best_related_term_fills_an_empty_page_and_is_named(expander, catalog):
    expansion = expander.expand("keratoplasty")
    assert expansion.stand_in == expansion.to_dict()["stand_in"] == "keratitis"
    assert set(catalog.scores(expansion)) == set(TITLES[:2])


def test_a_place_is_still_required(expander, catalog):
    assert list(catalog.scores(expander.expand("keratoplasty Ohio"))) == ["Keratitis in Ohio"]


@pytest.mark.parametrize(
    "query", ["qzxvw", "qzxvw keratoplasty", "keratoplasty inhaler", "keratoplasty Utah"]
)
def test_nonsense_and_a_word_that_the_term_does_not_speak_for_find_nothing(expander, catalog, query):
    assert expander.expand(query).stand_in is None
    assert catalog.scores(expander.expand(query)) == {}


def test_a_query_that_finds_its_record_gets_none(expander, catalog):
    assert expander.expand("asthma wheezing").stand_in is None


def test_counts_that_must_be_exact_get_none(expander):
    assert expander.expand("keratoplasty", match="synonyms").stand_in is None


@pytest.mark.parametrize(("records", "stand_in"), [(10, "pregnancy"), (60, None)])
def test_a_stand_in_does_not_bury_a_querys_own_hit(records, stand_in):
    network = nx.DiGraph(meta={"corpus": {"documents": 3000, "summary": ""}})
    network.add_edge("miscarriage", "pregnancy", weight=0.9)
    nx.set_node_attributes(network, {"miscarriage": 2, "pregnancy": records}, "document_frequency")
    assert tesa.Expander(tesa.from_networkx(network)).expand("miscarriage").stand_in == stand_in
