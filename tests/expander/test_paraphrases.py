"""Definitions as a reverse dictionary, and the weights of the typed words."""

import health_corpus
import pytest

import tesa
from tesa.expander.expansion import tree_of
from tesa.query.tree import leaves

TOPICS = [
    ("hypotension|syncope|fainting", "low|blood pressure|pressure"),
    ("tinnitus|masking|vertigo", "ringing|ears"),
    ("periodontal disease|plaque|teeth", "gum"),
    ("chewing gum|nicotine|mint", "gum"),
    ("botulism|toxin|cans", "food poisoning"),
]
OBO = """format-version: 1.2

[Term]
id: X:1
name: xerostomia
def: "A parched tongue (for want of saliva). It follows radiation of the neck." []
"""


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    path = tmp_path_factory.mktemp("thesaurus") / "signs.obo"
    path.write_text(OBO)
    records = health_corpus.records(topics=TOPICS)
    return tesa.build([*health_corpus.records(), *records], thesauri=path, vocabulary=False)


@pytest.fixture(scope="module")
def expand(graph):
    return tesa.Expander(graph).expand


def boosts(expansion):
    return {
        leaf.text: leaf.boost
        for leaf in leaves(tree_of(expansion))
        if leaf.kind != "all" and not leaf.is_value
    }


def synonyms(expansion):
    return [term.term for term in expansion.terms if term.relation == "synonym"]


@pytest.mark.parametrize(
    ("query", "term"),
    [
        ("low blood pressure", "hypotension"),
        ("ringing in the ears", "tinnitus"),
        ("gum disease", "periodontal disease"),
        ("parched tongue", "xerostomia"),
        ("low blood pressure with asthma", "hypotension"),
    ],
)
def test_a_description_leads_to_its_term(expand, query, term):
    first = expand(query).terms[0]
    assert (first.term, first.relation, list(first.sources)) == (term, "synonym", ["definition"])


def test_the_reason_quotes_the_definition(expand):
    assert (
        "wordnet defines it as “abnormally low blood pressure”"
        in expand("low blood pressure").terms[0].reason
    )


def test_only_what_a_definition_says_first_counts(expand):
    assert "xerostomia" not in synonyms(expand("neck radiation"))


def test_a_definition_that_mentions_a_listed_term_makes_no_synonym_of_it(expand):
    assert "botulism" not in synonyms(expand("food poisoning"))


def test_a_paraphrases_term_counts_for_all_its_words_which_get_no_synonyms(expand):
    assert "chewing gum" not in [term.term for term in expand("gum disease").terms]
    expansion = expand("low blood pressure")
    assert boosts(expansion)["hypotension"] > expansion.terms[0].weight


def test_the_term_outranks_one_word_and_not_all_of_them(expand, catalog_of):
    catalog = catalog_of("Ringing of bells", "Tinnitus in miners", "Ringing in the ears", "Ears of corn")
    assert list(catalog.scores(expand("ringing in the ears")))[:2] == [
        "Ringing in the ears",
        "Tinnitus in miners",
    ]


def test_a_paraphrase_meets_the_requirement_of_all_its_words(expand, catalog_of):
    catalog = catalog_of("Hypotension with asthma", "Hypotension", "Low asthma")
    assert list(catalog.scores(expand("low blood pressure with asthma", operator="and"))) == [
        "Hypotension with asthma"
    ]


def test_definitions_can_be_edited_and_blocked(graph, tmp_path):
    network = graph.to_networkx()
    network.graph["definitions"] = [
        {"source": "mine", "names": ["asthma"], "gloss": "tight chest", "terms": {"asthma": 1}}
    ]
    edited = tesa.from_networkx(network)
    assert synonyms(tesa.Expander(edited).expand("tight chest")) == ["asthma"]
    assert "hypotension" not in synonyms(tesa.Expander(edited).expand("low blood pressure"))

    graph.save(tmp_path / "graph.tesa")
    (tmp_path / "rules.txt").write_text("block: tinnitus\nsynonym: aardvark -> abacus\n")
    expand = tesa.Expander(tesa.load(tmp_path / "graph.tesa", rules=tmp_path / "rules.txt")).expand
    assert synonyms(expand("ringing in the ears")) == []
    assert synonyms(expand("low blood pressure"))[0] == "hypotension"

    network.graph["definitions"] = [{"gloss": "tight chest"}]
    with pytest.raises(tesa.TesaError, match="a definition needs"):
        tesa.from_networkx(network)


def test_reweighting_does_not_cost_an_exact_match_its_place(expand, catalog_of):
    others = ["Asthma July 2018", "Asthma, asthma in July 2018", *(f"Cases {n}" for n in range(9))]
    catalog = catalog_of(*others, "Asthma cases in July 2018, by ward and district")
    assert next(iter(catalog.scores(expand("asthma cases in July 2018")))).startswith("Asthma cases")


def test_only_the_words_of_a_long_query_are_reweighted_and_that_can_be_switched_off(expand):
    def emphasised(query, **options):
        return boosts(expand(query, **options)).keys() & query.split()

    query = "what effects has nicotine on patients with vertigo and syncope"
    assert "vertigo" in emphasised(query) and "patients" not in emphasised(query)
    assert emphasised(query, reweight=False) == emphasised("patients with vertigo") == set()
    with pytest.raises(tesa.OptionError, match="reweight"):
        expand(query, reweight="no")
