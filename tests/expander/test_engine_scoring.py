"""What expansions find, and in what order, on a real server."""

import health_corpus
import networkx as nx
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import tesa

ODD_QUERIES = [
    '"heart attack',
    "a AND",
    "((",
    "C++",
    "1:1 ratio",
    "5/10",
    "the of",
    "😀",
    "-x",
    "\\",
    "<",
    "NOT",
]
PIECES = [
    *ODD_QUERIES,
    "AND",
    "OR",
    "(",
    ")",
    '"',
    "-",
    "+",
    "*",
    "title:",
    "diab*",
    "AIDS",
    "heart attack",
    "cold",
]
queries = st.lists(st.sampled_from(PIECES) | st.text(max_size=6) | st.just(" "), min_size=1, max_size=12)


@pytest.fixture(scope="module")
def catalog(catalog_of):
    return catalog_of(
        *(record["title"] for record in health_corpus.records(each=4)),
        "Tumour registry", "Tumor registry", "Sjogren clinic", "Sjögren clinic",
        "Crohn’s diary", "Crohn's diary",
        "PM2.5 in the U.S.", "What we know", "Don't e-mail", "糖尿病", "1:1 ratio", "C++ at 5/10",
        "Myocardial infarction admissions", "High pressure on blood banks", "High blood pressure at work",
        "Diabetic diet", "Diabetes and diabetes mellitus", "Foreign aid", "Vitamin K", "Vitamin A",
        "Acquired immunodeficiency syndrome cases", "Diabetes and insulin",
    )  # fmt: skip


@pytest.fixture(scope="module")
def synonyms():
    network = nx.Graph()
    network.add_edges_from(
        (("cancer", other) for other in ("malignancy", "neoplasm", "tumor")), relation="synonym"
    )
    return tesa.Expander(tesa.from_networkx(network)).expand


def test_a_lay_query_finds_the_clinical_title(catalog, expand):
    assert "Myocardial infarction admissions" in catalog.scores(expand("heart attack"))
    assert "Myocardial infarction admissions" in catalog.lucene(expand("heart attack"))


@pytest.mark.parametrize(
    "pair",
    [("Beta-Blockers", "beta blocker"), ("Crohn’s", "Crohn's"), ("Sjögren", "Sjogren"), ("tumour", "tumor")],
)
def test_spellings_of_one_term_find_the_same_documents(catalog, expand, pair):
    first, second = (set(catalog.scores(expand(query))) for query in pair)
    assert first == second
    assert len(first) >= 2


@pytest.mark.parametrize(
    "query",
    ["what is PM2.5", "U.S. cold", "don't cough", "e-mail 糖尿病", "type 2 diabetes diet", *ODD_QUERIES],
)
def test_all_that_the_plain_query_finds_is_still_found(catalog, expand, query):
    plain = catalog.scores({"multi_match": {"query": query, "fields": ["title", "abstract"]}})
    assert set(plain) <= set(catalog.scores(expand(query, syntax="plain" if query == "-x" else "default")))


def test_a_rare_synonym_does_not_outrank_the_typed_word(catalog_of, synonyms):
    ranked = list(catalog_of(*(f"cancer {n}" for n in range(500)), "malignancy").scores(synonyms("cancer")))
    assert ranked.index("malignancy") == 500


def test_synonyms_of_one_concept_do_not_add_up(catalog_of, synonyms):
    titles = [
        "cancer cancer cancer",
        "malignancy neoplasm tumor",
        "malignancy ward two",
        "neoplasm tumor cancer",
    ]
    scores = catalog_of(*titles).scores(synonyms("cancer"))
    assert next(iter(scores)) == "cancer cancer cancer"
    assert scores["malignancy neoplasm tumor"] == pytest.approx(scores["malignancy ward two"])


@pytest.mark.parametrize("other", ['"heart attack"', "title:heart", "hear*", "heart"])
def test_a_word_that_is_expanded_has_no_head_start_on_one_that_is_not(catalog_of, other):
    network = nx.Graph([("cancer", "tumor", {"relation": "synonym"})])
    network.add_node("heart", expandable=False)
    titles = ["heart attack", *(f"cancer {n}" for n in range(5))]
    expansion = tesa.Expander(tesa.from_networkx(network)).expand(f"{other} cancer")
    assert next(iter(catalog_of(*titles).scores(expansion))) == "heart attack"


@pytest.mark.parametrize("strength", ["synonyms", "normal"])
def test_a_phrase_stays_a_phrase(catalog, expand, strength):
    expansion = expand("hypertension", strength=strength)
    for found in (catalog.scores(expansion), catalog.lucene(expansion)):
        assert "High blood pressure at work" in found
        assert "High pressure on blood banks" not in found


def test_every_concept_can_be_required(catalog, expand):
    for expansion in (expand("diabetes diet", operator="and"), expand("diabetes AND diet")):
        assert list(catalog.scores(expansion)) == list(catalog.lucene(expansion)) == ["Diabetic diet"]
    assert "High blood pressure at work" in catalog.scores(expand("hypertension at work", operator="and"))


def test_a_quoted_stop_word_is_not_required(catalog, expand):
    assert list(catalog.scores(expand('"the" diabetes diet', operator="and"))) == ["Diabetic diet"]


def test_an_excluded_word_excludes_its_documents(catalog, expand):
    for found in (catalog.scores(expand("diabetes -insulin")), catalog.lucene(expand("diabetes -insulin"))):
        assert "Diabetic diet" in found
        assert "Diabetes and insulin" not in found


def test_a_term_that_the_analyzer_would_damage_goes_to_an_exact_field_or_nowhere(catalog, expand):
    assert "Foreign aid" not in catalog.scores(expand("HIV"))
    assert "Acquired immunodeficiency syndrome cases" in catalog.scores(expand("HIV"))
    assert "Vitamin K" not in catalog.scores(expand("retinol"))
    exact = expand("HIV", exact_fields=["title.exact"])
    assert "AIDS" in [term.term for term in exact.terms]
    assert "Foreign aid" not in catalog.scores(exact)


def test_a_long_query_loses_its_additions_first_and_then_its_least_informative_words(catalog, expand):
    fields = ["title", "abstract", "notes", "tags"]
    unknown = [f"zq{n}x" for n in range(297)]
    expansion = expand(" ".join(["what", "patients", "hypertension", *unknown]), fields=fields)
    assert (expansion.truncated, expansion.terms) == (True, [])
    assert "what" not in expansion.to_lucene() and "patients" not in expansion.to_lucene()
    assert catalog.scores(expansion) == {}

    expansion = expand(" ".join(["hypertension", *unknown[:244]]), fields=fields)
    assert expansion.truncated and all(word in expansion.to_lucene() for word in unknown[:244])
    assert expansion.terms[0].term == "high blood pressure"
    assert "High blood pressure at work" in catalog.scores(expansion)


def test_the_default_operator_does_not_change_what_lucene_syntax_finds(catalog, expand):
    for query in ("heart attack diet", "diabetes AND diet OR cough", "diabetes -insulin"):
        assert set(catalog.lucene(expand(query), "AND")) == set(catalog.lucene(expand(query), "OR")) != set()


@settings(max_examples=300, derandomize=True, deadline=None)
@given(queries, st.sampled_from(["or", "and"]), st.sampled_from(["default", "plain"]))
@example(["糖" * 3000], "or", "default")
@example(['"', "cold " * 1500, '"'], "or", "default")
@example(["(" * 500, "a OR b"], "and", "default")
def test_any_text_gives_queries_that_the_server_accepts(catalog, expand, pieces, operator, syntax):
    expansion = expand("".join(pieces).strip() or "x", operator=operator, syntax=syntax)
    assert isinstance(catalog.scores(expansion), dict)  # a refusal raises
    assert isinstance(catalog.lucene(expansion), dict)


def test_from_three_words_on_each_scores_again_by_its_best_field(expand):
    def clauses(query):
        if isinstance(query, dict):
            yield from [query["multi_match"]] if "multi_match" in query else clauses(list(query.values()))
        elif isinstance(query, list):
            for each in query:
                yield from clauses(each)

    words = ["asthma", "insulin", "osteoporosis"]
    own = [each for each in clauses(expand(" ".join(words)).to_elasticsearch()) if "type" not in each]
    assert [each["query"] for each in own] == words
    assert not [each for each in clauses(expand("asthma insulin").to_elasticsearch()) if "type" not in each]
