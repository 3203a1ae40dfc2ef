"""How a query is read, and what is added to it."""

import networkx as nx
import pytest

import tesa
from tesa.expander import MAX_QUERY_LENGTH
from tesa.expander.expansion import tree_of
from tesa.query.tree import Match, leaves


def added(expansion, relation=None):
    return [term.term for term in expansion.terms if relation in (None, term.relation)]


def read_as(expansion):
    return [concept.term for concept in expansion.concepts]


def test_the_answer_says_what_was_added_and_why(expand):
    answer = expand("Diabetes").to_dict()
    assert answer["concepts"] == [{"text": "Diabetes", "start": 0, "end": 8, "term": "diabetes"}]
    terms = {term["term"]: term for term in answer["terms"]}
    assert terms["diabetes mellitus"]["relation"] == "synonym"
    assert {"wordnet", "tesa_association"} <= set(terms["diabetes mellitus"]["sources"])
    assert (terms["insulin"]["relation"], terms["insulin"]["from"]) == ("related", ["diabetes"])
    weights = [term["weight"] for term in answer["terms"]]
    assert weights == sorted(weights, reverse=True)
    assert 0 < weights[-1] <= weights[0] < 1


def test_a_lay_term_reaches_the_clinical_one(expand):
    assert "myocardial infarction" in added(expand("heart attack"))[:3]


def test_the_longest_match_is_one_concept_and_its_sibling_is_never_added(expand):
    expansion = expand("type 1 diabetes")
    assert read_as(expansion) == ["type 1 diabetes"]
    assert "insulin" in added(expansion)
    assert "type 2 diabetes" not in added(expansion)


@pytest.mark.parametrize(
    ("term", "neighbour"),
    [
        ("vitamin A", "retinol"),
        ("vitamin D", "rickets"),
        ("hepatitis B", "cirrhosis"),
        ("IL-6", "pneumonia"),
        ("COVID-19", "pneumonia"),
    ],
)
def test_letters_and_digits_make_a_term_of_their_own(expand, term, neighbour):
    expansion = expand(term.lower())
    assert read_as(expansion) == [term]
    assert neighbour in added(expansion)


def test_capitals_are_acronyms_in_a_list_and_not_in_a_question():
    network = nx.Graph()
    network.add_nodes_from(["HIV", "AIDS", "TB", "COPD", "IS", "WHO", "aid", "guidelines"])
    expand = tesa.Expander(tesa.from_networkx(network)).expand
    assert read_as(expand("HIV AIDS TB COPD")) == ["HIV", "AIDS", "TB", "COPD"]
    assert read_as(expand("WHAT IS AIDS")) == ["AIDS"]
    assert read_as(expand("WHO GUIDELINES")) == ["WHO", "guidelines"]


def test_what_an_excluded_wildcard_matches_is_not_added(expand):
    assert "insulin" not in added(expand("diabetes -insul*"))
    assert "glucose" in added(expand("diabetes -insul*"))


def test_words_are_not_taken_for_acronyms(expand):
    assert not {"HIV", "zidovudine"} & set(added(expand("hearing aids")))
    assert added(expand("all patients")) == []
    assert "HIV" in added(expand("AIDS"))
    assert "acute lymphoblastic leukemia" in added(expand("ALL"), "synonym")


def test_an_acronym_in_lower_case_and_a_word_in_capitals_are_understood(expand):
    assert read_as(expand("hiv COUGH")) == ["HIV", "cough"]


def test_a_shared_acronym_does_not_join_its_long_forms(expand):
    assert "mass spectrometry" not in added(expand("multiple sclerosis", strength="broad"))
    assert {"mass spectrometry", "multiple sclerosis"} <= set(added(expand("MS"), "synonym"))


@pytest.mark.parametrize(
    ("query", "wanted", "unwanted"),
    [
        ("road sign", "signboard", "symptom"),
        ("vital sign", "symptom", "signboard"),
        ("cold weather", "low temperature", "common cold"),
        ("cold and cough", "common cold", "low temperature"),
        ("MS relapse", "multiple sclerosis", "mass spectrometry"),
        ("MS peptides", "mass spectrometry", "multiple sclerosis"),
    ],
)
def test_the_rest_of_the_query_chooses_the_sense(expand, query, wanted, unwanted):
    weights = {term.term: term.weight for term in expand(query).terms}
    assert weights[wanted] > 3 * weights.get(unwanted, 0)


def test_senses_that_the_corpus_does_not_support_are_dropped(graph):
    neighbours = " ".join(edge.term.lower() for edge in graph.related("cancer", 1000))
    assert "carcinoma" in neighbours
    assert not any(word in neighbours for word in ("crab", "zodiac", "constellation", "genus"))


def test_terms_that_several_concepts_agree_on_win(expand):
    best = expand("insulin pancreas", relations=["related"]).terms[0]
    assert set(best.from_) == {"insulin", "pancreas"}


@pytest.mark.parametrize(
    "query", ["diabetes -insulin", "diabetes NOT insulin", "diabetes -(insulin OR islet)"]
)
def test_what_is_excluded_is_neither_expanded_nor_added(expand, query):
    expansion = expand(query)
    assert read_as(expansion) == ["diabetes"]
    assert "glucose" in added(expansion)
    assert "insulin" not in added(expansion)
    assert "insulin" in str(expansion.to_elasticsearch()["bool"]["must_not"])


@pytest.mark.parametrize(
    ("query", "match"),
    [
        ('"heart attack"', Match("heart attack", "phrase")),
        ("title:asthma", Match("asthma", "phrase", fields=("title",))),
    ],
)
def test_quotes_and_fields_are_kept_as_typed(expand, query, match):
    expansion = expand(query)
    assert expansion.terms == []
    assert tree_of(expansion) == match
    assert expansion.to_lucene() == query


def test_a_wildcard_is_not_expanded_and_also_stands_for_its_own_word(expand):
    expansion = expand("diab*")
    assert (expansion.terms, expansion.to_lucene()) == ([], '(diab* OR "diab*")')


def test_plain_syntax_reads_no_operators(expand):
    expansion = expand('"asthma" -insulin', syntax="plain")
    assert read_as(expansion) == ["asthma", "insulin"]
    assert "must_not" not in expansion.to_elasticsearch()["bool"]


def test_a_question_with_brackets_and_hyphens_is_read_as_plain_text(expand):
    question = "Do beta-blockers (or diuretics) - taken daily - lower LDL:HDL in high blood pressure?"
    assert expand(question).to_dict() == expand(question, syntax="plain").to_dict()


def test_a_slip_is_kept_and_its_likely_spelling_is_added(expand):
    expansion = expand("diabetis")
    assert expansion.terms[0].term == "diabetes"
    assert expansion.terms[0].sources == {"spelling": pytest.approx(0.95, abs=0.05)}
    assert "insulin" in added(expansion)
    assert "diabetis" in expansion.to_lucene()


@pytest.mark.parametrize("word", ["xqzvw", "couch", "糖尿病"])
def test_an_unknown_word_is_kept_and_gets_nothing(expand, word):
    expansion = expand(word)  # `couch` is one letter from `cough`, but is a word
    assert expansion.terms == []
    assert next(leaves(tree_of(expansion))).text == word


def test_framing_words_get_nothing(expand):
    expansion = expand("what are the effects of statins on memory")
    assert {source for term in expansion.terms for source in term.from_} == {"statins", "memory"}


def test_limit_weight_and_relations_filter_the_terms(expand):
    assert len(expand("hypertension", limit=3).terms) == 3
    assert expand("hypertension", limit=0).terms == []
    assert added(expand("hypertension", min_weight=0.4)) == ["high blood pressure"]
    assert {term.relation for term in expand("hypertension", relations=["related"]).terms} == {"related"}


def test_strengths_run_from_synonyms_to_broad(expand):
    expansions = [expand("hypertension", strength=name) for name in ("synonyms", "light", "normal", "broad")]
    assert added(expansions[0]) == ["high blood pressure"]
    totals = [sum(term.weight for term in expansion.terms) for expansion in expansions]
    assert totals == sorted(set(totals))


@pytest.mark.parametrize(
    "options",
    [
        {"limit": -1},
        {"min_weight": 2},
        {"relations": ["x"]},
        {"operator": "xor"},
        {"fields": []},
        {"fields": ["a^b"]},
    ],
)
def test_a_bad_option_is_refused_by_name(expand, options):
    with pytest.raises(tesa.OptionError, match=next(iter(options))):
        expand("asthma", **options)


@pytest.mark.parametrize("query", ["", "  ", "a" * (MAX_QUERY_LENGTH + 1), "\ud800"], ids=range(4))
def test_a_query_that_cannot_be_sent_is_refused(expand, query):
    with pytest.raises(tesa.OptionError, match=r"^query: "):
        expand(query)


def test_saved_settings_are_used_and_checked(graph, tmp_path):
    path = tmp_path / "settings.json"
    path.write_text('{"related_terms": 2}', "utf-8-sig")
    assert len(added(tesa.Expander(graph, settings=path).expand("asthma"), "related")) == 2
    path.write_text('{"related_terms": 2.5}')
    with pytest.raises(tesa.TesaError, match=r"settings\.json: related_terms must be a whole number"):
        tesa.Expander(graph, settings=path)
