"""The synonym export on a real Solr, under the field type that the docs give."""

import re
from contextlib import ExitStack
from pathlib import Path

import pytest
import solr_cores

PAGE = (Path(__file__).parents[2] / "docs" / "exports.md").read_text("utf-8")
FIELD_TYPE = re.search(r"```xml\n(.*?)```", PAGE, re.DOTALL)[1]
PAIRS = [
    ("cancer of the lung", "pulmonary neoplasm"),
    ("Diabetes Mellitus, Type 2", "NIDDM"),
    ("COVID-19", "coronavirus disease"),
    ("Crohn's disease", "regional enteritis"),
]


@pytest.fixture
def search_with(solr_url, text_of):
    with ExitStack() as stack:

        def search_with(graph, titles, field_type=FIELD_TYPE):
            files = {"synonyms.txt": text_of(graph, "solr")}
            core = stack.enter_context(
                solr_cores.core(solr_url, solr_cores.schema_with(field_type), files=files)
            )
            core.add({"id": title, "title": title} for title in titles)
            return lambda text: set(core.scores({"q": text, "defType": "edismax", "qf": "title"}))

        yield search_with


@pytest.fixture(scope="module")
def paired(graph_of):
    return graph_of(*PAIRS, *(pair[::-1] for pair in PAIRS))


def test_synonyms_load_and_match(paired, search_with):
    titles = {term: f"{term} deaths by county" for pair in PAIRS for term in pair}
    search = search_with(paired, [*titles.values(), "Lung transplants"])
    for a, b in PAIRS:
        assert search(a) == search(b) == {titles[a], titles[b]}
    assert titles["cancer of the lung"] in search("the pulmonary neoplasms of smokers")
    assert titles["NIDDM"] in search("diabetes mellitus type 2")
    assert titles["coronavirus disease"] in search("covid 19")
    assert titles["regional enteritis"] in search("Crohn’s disease")


def test_a_hyphenated_rule_needs_the_tokenizer(paired, search_with):
    stock = FIELD_TYPE.replace('tokenizerFactory="solr.StandardTokenizerFactory"', "")
    search = search_with(paired, ["coronavirus disease", "regional enteritis"], stock)
    assert search("Crohn's disease") >= {"regional enteritis"} and not search("COVID-19")


def test_hostile_terms_load_and_match(hostile, hostile_terms, search_with):
    search = search_with(hostile, ["harmless"])
    as_text = {term: re.sub(r"[^\w\s]", r"\\\g<0>", term.lower()) for term in hostile_terms.values()}
    assert [term for term, text in as_text.items() if not search(text)] == []
    assert not search("left")


def test_a_built_graphs_synonyms_load_and_match(graph, search_with):
    assert search_with(graph, ["tumor"])("tumour") == {"tumor"}
