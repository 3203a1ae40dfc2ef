"""Compounds, Greek letters, identifiers, commas, capitals and slips, on a small model-written corpus."""

import json
import random
import time

import pytest

import tesa
from tesa.expander.reading.concepts import ConceptFinder
from tesa.expander.reading.spelling_variants import spelling_variants
from tesa.expander.reading.term_matching import TermMatcher
from tesa.graph.graph import frozen_of
from tesa.query.parser import Text

# Each topic's first term is in every title, and the others in half of the abstracts.
TOPICS = [
    "X-ray|xray|radiograph|chest",
    "COVID-19|COVID19|pandemic|lockdown",
    "well-being|wellbeing|happiness|mood",
    "health care|healthcare|clinic|workers",
    "TNF-alpha|TNF-α|cytokine|IL-6",
    "beta-blockers|propranolol|blood pressure|blood",
    "pressure sores|pressure ulcers|bed|sore|mattress",
    "conjunctivitis|eye|pink|redness",
    "therapist|rapist|counselling|manage",
    "carpet|rug|floor|dust",
    "car|pet|man|age|road",
    "ABC|transporter|NET|E11|XYZ",
    "HIV|AIDS|smoking|STD|ALL|WHO",
    "type 2 diabetes|insulin|obesity|diabetes",
    "acute myeloid leukemia|marrow|lung cancer|lung disease|cancer",
    "Medicaid|Medicare|enrollment|salt water|salt|water",
    "Alzheimer's|dementia|pneumonia|thinker",
    "CAT scan|C-section|cat|scan|section",
]
THESAURUS = """\
hand\\, foot and mouth disease, HFMD
type 2 diabetes, adult-onset diabetes
TNF-alpha, cachectin
COVID-19, coronavirus disease
IL-6, interleukin-6
pressure ulcers, pressure sores
lung disease, pulmonary disease
Node.js, nodejs
ALL, acute lymphoblastic leukemia
"""


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder, chance = tmp_path_factory.mktemp("forms"), random.Random(0)
    with (folder / "corpus.jsonl").open("w") as file:
        for topic in TOPICS:
            first, *others = topic.split("|")
            for n in range(24):
                abstract = ", ".join(term for term in others if chance.random() < 0.5)
                print(json.dumps({"title": f"On {first}, {n}", "abstract": f"Of {abstract}."}), file=file)
    (folder / "synonyms.txt").write_text(THESAURUS)
    return tesa.build([folder / "corpus.jsonl"], thesauri=[folder / "synonyms.txt"])


@pytest.fixture(scope="module")
def expand(graph):
    return tesa.Expander(graph).expand


@pytest.fixture(scope="module")
def read(graph):
    reader = ConceptFinder(frozen_of(graph), TermMatcher(frozen_of(graph)))
    return lambda query: reader.mentions(query, Text(0, len(query)))


def terms(expansion):
    return [concept.term.lower() for concept in expansion.concepts]


def spellings(expansion):
    return {term.term: term.weight for term in expansion.terms if "spelling" in term.sources}


FORMS = [
    ("X-ray", "xray", "x ray"),
    ("COVID-19", "covid19", "covid 19"),
    ("well-being", "wellbeing"),
    ("health care", "healthcare"),
    ("bedsores", "bed sores"),
    ("pinkeye", "pink eye"),
    ("TNF-alpha", "TNF-α", "tnf alpha"),
]


@pytest.mark.parametrize("forms", FORMS, ids=lambda forms: forms[0])
def test_written_forms_are_one_concept(read, forms):
    [node] = {mention.node for form in forms for mention in read(form)}
    assert node >= 0


@pytest.mark.parametrize("forms", FORMS, ids=lambda forms: forms[0])
def test_written_forms_find_each_other_on_a_server(expand, catalog_of, forms):
    titles = {f"{form} report" for form in forms}
    catalog = catalog_of(*titles, "another report")
    for form in forms:
        assert set(catalog.scores(expand(form, strength="synonyms", operator="and"))) == titles, form


@pytest.mark.parametrize(
    ("query", "term"), [("xray", "x-ray"), ("TNFα", "tnf-alpha"), ("β-blockers", "beta-blockers")]
)
def test_the_concept_is_the_best_known_form(expand, query, term):
    assert terms(expand(query)) == [term]


def test_a_split_form_gets_the_synonyms_of_the_thesaurus_word(expand):
    assert "conjunctivitis" in [term.term for term in expand("pink eye").terms]


@pytest.mark.parametrize("query", ["therapist", "carpet", "manage", "man age", "car pet", "the rapist"])
def test_a_chance_split_or_join_is_not_made(read, query):
    assert [mention.forms for mention in read(query)] == [()] * len(query.removeprefix("the ").split())


@pytest.mark.parametrize(
    "query",
    [
        "ABC-001-XYZ",
        "abc-001-insulin",
        "ABC-12",
        "E11.9",
        ".NET",
        "10.1234/insulin.77",
        "insulin_dose",
        "diabetis.csv",
        "https://example.org/insulin",
        "insulin@example.org",
        "insulin-1.2.3",
    ],
)
def test_an_identifier_is_neither_expanded_nor_corrected(expand, read, query):
    assert expand(query, syntax="plain").terms == []
    before, identifier, after = read(f"obesity ({query}), dementia")
    assert (identifier.expandable, identifier.is_filler, identifier.confidence) == (False, False, 1)
    assert (identifier.end - identifier.start, before.expandable, after.expandable) == (
        len(query),
        True,
        True,
    )


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("IL-6", ["il-6"]),
        ("COVID-19-related", ["covid-19", "related"]),
        ("HIV/AIDS", ["hiv", "aids"]),
        ("smoking-related", ["smoking", "related"]),
        ("12-insulin", ["insulin"]),
        ("obesity.Insulin", ["obesity", "insulin"]),
        ("Node.js", ["node.js"]),
    ],
)
def test_a_term_with_punctuation_is_no_identifier(expand, read, query, wanted):
    assert terms(expand(query)) == wanted
    assert read(query)[0].expandable


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("diabetes, type 2", ["type 2 diabetes"]),
        ("diabetes, type 2 insulin", ["type 2 diabetes", "insulin"]),
        ("leukemia, acute myeloid", ["acute myeloid leukemia"]),
        ("leukemia, myeloid, acute", ["acute myeloid leukemia"]),
        ("hand, foot and mouth disease", ["hand, foot and mouth disease"]),
        ("blood, pressure ulcers", ["blood", "pressure ulcers"]),
        ("cancer, lung disease", ["cancer", "lung disease"]),
        ("cancer, lung, marrow", ["cancer", "lung", "marrow"]),
        ("salt, water", ["salt", "water"]),
        ("diabetes; type 2", ["diabetes", "type"]),
    ],
)
def test_a_term_reaches_across_a_comma_and_a_list_stays_apart(expand, query, wanted):
    assert terms(expand(query)) == wanted


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("ALL WORKERS", ["workers"]),
        ("MARROW ALL", ["marrow", "all"]),
        ("std", ["std"]),
        ("cat scan", ["cat scan"]),
        ("csection", ["c-section"]),
    ],
)
def test_case_is_read_with_the_other_words(expand, query, wanted):
    assert terms(expand(query)) == wanted


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("medicade", "Medicaid"), ("covd", "COVID"), ("alzhiemers", "Alzheimer's"), ("newmonia", "pneumonia")],
)
def test_a_slip_is_mended_and_the_word_says_how(read, expand, typed, meant):
    [mention] = read(typed)
    assert mention.words[0].correction == meant
    assert 0.5 <= mention.confidence <= 1
    assert meant in spellings(expand(typed))


def test_a_doubtful_correction_weighs_less(graph, read):
    def confidence(query):
        return spelling_variants(frozen_of(graph), query, read(query)[0])[0].confidence

    assert confidence("medicard") < 0.95 < confidence("medicarre")


@pytest.mark.parametrize("word", ["thinners", "thinned", "kowalski", "ozempic", "qInsulin"])
def test_a_real_word_that_the_graph_lacks_is_left_alone(read, word):
    [mention] = read(word)
    assert (mention.words[0].correction, mention.confidence) == (None, 1)


def test_of_two_likely_words_the_catalogue_chooses():
    corpus = [{"title": f"{word} {n}"} for word in ("lisinopril", "lisinapril") for n in range(9)]
    for word in ("lisinopril", "lisinapril"):
        graph = tesa.build(corpus, catalog=[{"title": word}], wordnet=False)
        assert terms(tesa.Expander(graph).expand("lisinepril")) == [word]


@pytest.mark.parametrize("piece", ["a", "a-", "a1-", "a.", "ab, ", "α", "1.", "insulun ", "x ray ", "a_"])
def test_time_grows_with_the_length_and_no_faster(read, piece):
    def seconds(length):
        query = piece * (length // len(piece))
        times = []
        for _ in range(3):
            started = time.process_time()
            read(query)
            times.append(time.process_time() - started)
        return min(times)

    assert seconds(8000) < 30 * seconds(800) + 0.05
