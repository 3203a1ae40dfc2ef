"""Slips, states, possessives, numerals, units and fillers, on a small model-written corpus and a server."""

import random

import networkx as nx
import pytest

import tesa

# Each topic's first term is in every title, and the others in half of the abstracts.
TOPICS = [
    "whooping cough|pertussis|cough|infants",
    "heart attack|heart|attack|troponin",
    "high blood pressure|blood|pressure|salt",
    "kidney stones|stones|kidney|lithotripsy",
    "pneumonia|schizophrenia|hypothyroidism|abscess",
    "Parkinson's disease|Parkinson's|tremor|levodopa",
    "Crohn's disease|colitis|bowel|ileum",
    "type 2 diabetes|insulin|obesity|diabetes",
    "COPD|emphysema|HIV|inhalers",
    "myocardial infarction (MI)|stents|angina|MI",
    "multiple sclerosis (MS)|relapse|myelin|MS",
    "Detroit|Boston|Portland|Sweden|Michigan|CT scan",
    "New Mexico|Mexico|México|border",
    "cells|CELL trial|culture|membranes",
    "ambient|noise|dragon|storm",
    "lesion|biopsy|tumor|margin",
    "legion|soldier|army|veterans",
]


@pytest.fixture(scope="module")
def graph():
    chance, records = random.Random(0), []
    for topic in TOPICS:
        first, *others = topic.split("|")
        for n in range(24):
            terms = [term for term in others if chance.random() < 0.5 and (term != "CELL trial" or n < 3)]
            records.append({"title": f"On {first}, {n}", "abstract": f"Of {', '.join(terms)}."})
    return tesa.build(records)


@pytest.fixture(scope="module")
def expand(graph):
    return tesa.Expander(graph).expand


def read_as(expansion):
    return [concept.term for concept in expansion.concepts]


def added(expansion):
    return {term.term for term in expansion.terms}


FORMS = [
    ("Parkinsons", "Parkinson's", "Parkinson’s", "Parkinson"),
    ("crohns disease", "Crohn's disease"),
    ("type II diabetes", "type 2 diabetes"),
    ("stage IV", "stage 4"),
    ("C.O.P.D.", "COPD"),
    ("H.I.V.", "hiv"),
    ("500mg", "500 mg", "500 milligrams"),
    ("2.5ml", "2.5 ml"),
    ("10 ft", "10 feet", "10ft", "10-foot"),
    ("cells", "cell"),
    ("stones", "stone"),
    ("Detroit MI", "Detroit, Michigan"),
]
OTHERS = ["type 1 diabetes", "stage III", "50 mg", "20 feet", "Detroit myocardial infarction"]


@pytest.fixture(scope="module", params=["standard", "english"])
def catalog(request, catalog_of):
    titles = [*(form for forms in FORMS for form in forms), *OTHERS]
    titles += ["whooping cough", "New México", "México", "tremor"]
    return catalog_of(*titles, analyzer=request.param)


@pytest.mark.parametrize("forms", FORMS, ids=lambda forms: forms[0])
def test_each_way_to_write_a_thing_finds_the_others(expand, catalog, forms):
    for form in forms:
        assert set(catalog.scores(expand(form, strength="synonyms", operator="and"))) == set(forms), form


def test_the_spelling_of_a_part_finds_nothing_by_itself(expand, catalog):
    assert set(catalog.scores(expand("New Mexico", strength="synonyms"))) == {"New México"}


def test_a_fixed_term_keeps_the_number_of_its_words():
    records = [{"title": title} for title in ["athlete's foot", "cold feet", "sore foot"] * 8]
    assert "athlete's feet" not in added(tesa.Expander(tesa.build(records)).expand("athlete's foot"))


def test_a_mended_slip_finds_its_records(expand, catalog):
    assert set(catalog.scores(expand("whoping cough", operator="and"))) == {"whooping cough"}


@pytest.mark.parametrize(
    ("query", "state"),
    [
        ("Detroit MI", "Michigan"),
        ("boston ma", "Massachusetts"),
        ("Portland, or", "Oregon"),
        ("Ypsilanti, MI", "Michigan"),
    ],
)
def test_a_code_after_a_town_is_its_state(expand, query, state):
    assert added(expand(query, strength="synonyms")) == {state}


@pytest.mark.parametrize(
    "query", ["Sweden MS", "Michigan MS", "relapse MS", "Portland or Boston", "Boston CT scan"]
)
def test_a_code_elsewhere_is_no_state(expand, query):
    assert not added(expand(query)) & {"Mississippi", "Oregon", "Connecticut"}


@pytest.mark.parametrize("query", ["insulin IV", "take 2 stents", "stage 2.5", "2 in 1"])
def test_a_number_that_labels_nothing_gets_no_other_form(expand, query):
    assert not [term for term in expand(query).terms if "spelling" in term.sources]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("whoping cough", "whooping cough"),
        ("hart attack", "heart attack"),
        ("hart atack", "heart attack"),
        ("hig blod presure", "high blood pressure"),
        ("kidny stons", "kidney stones"),
        ("highbloodpressure", "high blood pressure"),
        ("numonia", "pneumonia"),
        ("skitsofrenia", "schizophrenia"),
        ("hypothyroidi", "hypothyroidism"),
        ("biopsy lerion", "biopsy lesion"),
        ("army lerion", "army legion"),
    ],
)
def test_slips_are_mended_with_the_help_of_their_neighbours(expand, typed, meant):
    assert expand(typed).corrected == meant


@pytest.mark.parametrize("query", ["hart", "whopping", "hart troponin", "hig", "Ambien", "dragonstorm"])
def test_a_real_word_or_a_name_is_not_mended(expand, query):
    assert expand(query).corrected is None


def test_a_doubtful_correction_finds_nothing_by_itself(expand, catalog):
    expansion = expand("Tremo")
    assert [(term.term, term.finds) for term in expansion.terms] == [("tremor", False)]
    assert not catalog.scores(expansion)


@pytest.mark.parametrize(("typed", "apart"), [("dragonstorm", "dragon storm"), ("storm4", "storm 4")])
def test_unknown_words_that_were_run_together_are_also_sought_apart(expand, typed, apart):
    assert added(expand(typed)) == {apart}


def test_a_slip_that_the_records_make_too_is_mended():
    words = ["abscess"] * 1500 + ["abcess"] * 6
    records = [{"title": f"{word} drainage", "abstract": "Pus, fever."} for word in words]
    records += [{"title": f"{word} {n}"} for word in TOPICS[0].split("|") for n in range(1200)]
    assert tesa.Expander(tesa.build(records)).expand("abcess").corrected == "abscess"


@pytest.mark.parametrize(
    ("query", "is_topic"),
    [
        ("lead", True),
        ("lead in water", True),
        ("obesity can lead to diabetes", False),
        ("obesity leads to diabetes", False),
    ],
)
def test_a_filler_is_expanded_where_it_names_a_thing(query, is_topic):
    network = nx.Graph()
    network.add_edge("lead", "plumbum", relation="synonym")
    assert ("plumbum" in added(tesa.Expander(tesa.from_networkx(network)).expand(query))) == is_topic


@pytest.mark.parametrize(
    "name", ["throwing up", "garbage can", "a-fib", "GLP-1 drugs", "24-hour ECG", "PM2.5"]
)
def test_a_name_of_the_vocabulary_is_one_concept_whatever_its_shape(name, everyday_names):
    [concept] = everyday_names(name).concepts
    assert concept.text == name


@pytest.fixture(scope="module")
def everyday_names():
    titles = ["vomiting", "trash can", "atrial fibrillation", "glucagon-like peptide-1 receptor agonists"]
    titles += ["ambulatory electrocardiography", "fine particulate matter"]
    return tesa.Expander(tesa.build([{"title": title} for title in titles], wordnet=False)).expand
