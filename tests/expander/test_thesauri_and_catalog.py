import health_corpus
import pytest

import tesa


def build(**options):
    return tesa.build(health_corpus.records(), **{"wordnet": False} | options)


def test_a_thesaurus_gives_synonyms_that_the_corpus_never_uses(tmp_path):
    path = tmp_path / "synonyms.txt"
    path.write_text("asthma, reactive airway disease\nbad breath, halitosis\npuffer => inhaler\n")
    expand = tesa.Expander(build(thesauri=[path])).expand
    assert expand("bad breath").terms[0][:5:2] == ("halitosis", "synonym", {"solr": 1.0})
    assert "reactive airway disease" in [term.term for term in expand("asthma in children").terms]
    assert {"inhaler", "wheezing"} <= {term.term for term in expand("puffer").terms}
    assert "puffer" not in [term.term for term in expand("inhaler").terms]


def test_a_thesaurus_overrules_wordnet_on_the_relation(tmp_path):
    path = tmp_path / "synonyms.txt"
    path.write_text("diabetes, diabetes mellitus\n")
    edge = build(thesauri=path, wordnet=True).related("diabetes")[0]
    assert (edge.term, edge.relation) == ("diabetes mellitus", "synonym")
    assert {"wordnet", "solr"} <= set(edge.sources)


@pytest.mark.parametrize("used", ["troponin", "thrombolysis"])
def test_the_terms_that_a_catalogue_uses_are_preferred(used):
    graph = build(catalog=[{"title": f"{used} by county"}])
    first, second, *_ = tesa.Expander(graph).expand("heart attack").terms
    assert first.term == used
    assert first.weight > 2 * second.weight


def test_a_listed_phrase_is_not_added_word_by_word_even_in_a_tiny_corpus(tmp_path):
    path = tmp_path / "synonyms.txt"
    path.write_text("hypertension, high blood pressure\n")
    records = [
        {"title": "High blood pressure and salt", "abstract": "Hypertension follows salt."},
        {"title": "Asthma in winter"},
    ]
    expansion = tesa.Expander(tesa.build(records, thesauri=path, wordnet=False)).expand("hypertension")
    assert {term.term.lower() for term in expansion.terms} == {"high blood pressure", "salt", "follows"}


def test_a_listed_term_may_start_with_a_stop_word_but_not_with_an_article(tmp_path):
    path = tmp_path / "synonyms.txt"
    path.write_text("in vitro fertilization, test tube baby\na protein, staphylococcal antigen\n")
    expand = tesa.Expander(build(thesauri=path)).expand
    assert [term.term for term in expand("risks of in vitro fertilization").terms] == ["test tube baby"]
    assert [term.term for term in expand("test tube babies").terms] == ["in vitro fertilization"]
    assert [concept.text for concept in expand("what is a protein").concepts] == ["protein"]


@pytest.fixture(scope="module")
def expand_with_abbreviations(tmp_path_factory):
    path = tmp_path_factory.mktemp("thesaurus") / "synonyms.txt"
    path.write_text("E. coli, Escherichia coli\nSt. John's wort, hypericum\nbreast milk, colostrum\n")
    return tesa.Expander(build(thesauri=path)).expand


@pytest.mark.parametrize("typed", ["E. coli", "e. coli", "E. Coli", "e.coli", "E. COLI", "e coli"])
def test_a_term_reaches_across_the_full_stop_of_an_initial(expand_with_abbreviations, catalog_of, typed):
    expansion = expand_with_abbreviations(f"{typed} counts", operator="and")
    assert expansion.concepts[0].text == typed
    catalog = catalog_of("Escherichia coli counts", "Campylobacter coli counts", "Escherichia coli genes")
    assert set(catalog.scores(expansion)) == {"Escherichia coli counts"}


def test_a_term_reaches_across_an_abbreviation_and_not_across_a_sentence(expand_with_abbreviations):
    assert [term.term for term in expand_with_abbreviations("st. john's wort").terms] == ["hypericum"]
    assert [concept.text for concept in expand_with_abbreviations("breast. milk").concepts] == [
        "breast",
        "milk",
    ]


@pytest.fixture(scope="module")
def expand_with_idioms():
    records = [{"title": "Mosaic trisomy 21 in Down syndrome", "abstract": "At home, in the long run."}] * 3
    return tesa.Expander(tesa.build([*health_corpus.records(), *records])).expand


def test_wordnets_terms_that_start_with_a_stop_word_are_read_and_its_idioms_are_not(expand_with_idioms):
    expansion = expand_with_idioms("down syndrome at home in the long run")
    assert expansion.concepts[0].text == "down syndrome"
    assert not any(concept.text.startswith(("at", "in")) for concept in expansion.concepts)
    assert ("trisomy 21", "synonym") in [(term.term, term.relation) for term in expansion.terms]


def test_the_stop_word_that_starts_a_term_is_required_with_it(expand_with_idioms, catalog_of):
    catalog = catalog_of("Down syndrome births", "Trisomy 21 screening", "Noonan syndrome")
    found = catalog.scores(expand_with_idioms("Down syndrome", operator="and"))
    assert set(found) == {"Down syndrome births", "Trisomy 21 screening"}
