from itertools import product
from math import log, sqrt
from unittest.mock import create_autospec

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from relatedness import oracle

from tesa.analysis.languages import ENGLISH
from tesa.corpus import Document, Report
from tesa.errors import OptionError
from tesa.index.analyzed import analyze
from tesa.index.embedded import EmbeddedIndex
from tesa.relatedness.measures import measure

RECORDS = [
    ("Diabetes care", "Insulin lowers glucose. Insulin is injected."),
    ("Diabetes and diet", "Metformin lowers glucose in adults."),
    ("Diabetes, diabetes and diet", "Fibre slows the uptake of glucose."),
    ("Asthma care", "An inhaler opens the airways of adults."),
    ("Asthma and diet", "Steroids calm the airways."),
    ("Asthma care at school", ""),
    ("HIV care", "HIV leads to AIDS, and acne is rare."),
    ("Rare titles", "Scurvy in sailors."),
]
TEXTS = [
    "insulin",
    "Metformin",
    "glucose in adults",
    "airways airways inhaler",
    "school",
    "scurvy",
    "zebra",
    "",
]

both = pytest.mark.parametrize("name", ["esa", "tesa"])


def documents_of(records):
    return [Document(str(number), *record) for number, record in enumerate(records)]


def index_of(records):
    return EmbeddedIndex.of(analyze(documents_of(records), Report()))


@pytest.fixture(scope="module")
def index():
    return index_of(RECORDS)


def spy_on(index):
    spy = create_autospec(EmbeddedIndex, instance=True)
    spy.__len__.return_value = len(index)
    for method in ("doc_vectors", "title_vectors", "hit_counts", "language"):
        getattr(spy, method).side_effect = getattr(index, method)
    return spy


def test_esa_on_a_worked_example(index):
    # `glucose` is once each in abstracts of 5, 4 and 4 words; `insulin` is only in the first.
    expected = sqrt(1 / 5) / sqrt(1 / 5 + 1 / 4 + 1 / 4)
    assert measure("esa", index).score("insulin", "glucose") == pytest.approx(expected)


def test_tesa_relates_words_that_share_no_document(index):
    # The titles are {diabetes, care} and {diabetes, diet}; `care` is in 4 of 8 titles, the others in 3.
    three, four = log(8 / 3), log(8 / 4)
    expected = three**2 / sqrt((three**2 + four**2) * 2 * three**2)
    assert measure("tesa", index).score("insulin", "metformin") == pytest.approx(expected)
    assert measure("esa", index).score("insulin", "metformin") == 0


@both
@pytest.mark.parametrize("size", [1, 2, 10_000])
def test_scores_agree_with_the_oracle(index, name, size):
    pairs = list(product(TEXTS, repeat=2))
    expected = [oracle.score(name, a, b, documents_of(RECORDS), size) for a, b in pairs]
    assert measure(name, index, size=size).scores(pairs) == pytest.approx(expected)


texts = st.lists(
    st.sampled_from(["lung", "lungs", "heart", "renal", "sugar", "of", "2", "."]), max_size=6
).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.lists(st.tuples(texts, texts, st.tuples(texts)), min_size=1, max_size=10), texts, texts)
def test_any_corpus_agrees_with_the_oracle(records, a, b):
    index, documents = index_of(records), documents_of(records)
    for name in oracle.VECTORS:
        assert measure(name, index).score(a, b) == pytest.approx(oracle.score(name, a, b, documents, 10_000))


@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=10), st.integers(1, 10))
def test_doc_vectors_agree_with_the_oracle(records, size):
    found = index_of(records).doc_vectors([dict.fromkeys(ENGLISH.words("lung heart"), 1)], size)
    expected = oracle.doc_vector("lung heart", documents_of(records), size)
    assert sorted(found.scores.data) == pytest.approx(sorted(expected.values()))


@both
@pytest.mark.parametrize("text", ["zebra", "", "of the", "42", "🙂", "糖尿病"])
def test_a_text_with_no_vector_scores_zero(index, name, text):
    related = measure(name, index)
    assert related.score(text, "insulin") == related.score(text, text) == 0
    assert related.knows([text, "insulin"]).tolist() == [False, True]


def test_tesa_does_not_know_a_word_found_only_under_rare_titles(index):
    assert measure("esa", index).knows(["scurvy"]).all()
    assert not measure("tesa", index).knows(["scurvy"]).any()


@both
def test_empty_batches(index, name):
    assert measure(name, index).scores([]).shape == (0,)
    assert measure(name, index).knows([]).dtype == bool


@both
@pytest.mark.parametrize(("typed", "meant"), [("hiv", "HIV"), ("Aids", "AIDS"), ("ACNE", "acne")])
def test_a_word_with_no_hits_is_tried_in_the_other_case(index, name, typed, meant):
    assert measure(name, index).score(typed, meant) == pytest.approx(1)


def test_a_word_and_an_acronym_that_are_both_in_use_stay_apart():
    index = index_of([("", "Hearing aids"), ("", "AIDS"), ("", "AIDS")])
    assert measure("esa", index).score("aids", "AIDS") == 0


def test_a_stray_spelling_does_not_hide_an_acronym():
    index = index_of([("", "mri and AGE"), *[("", "MRI and age")] * 30])
    assert measure("esa", index).scores([("mri", "MRI"), ("AGE", "age")]) == pytest.approx([1, 0])


@both
def test_each_distinct_text_is_sent_once_in_one_call(index, name):
    spy = spy_on(index)
    measure(name, spy).scores(product(["insulin", "glucose", "airways"], repeat=2))
    assert [len(call.args[0]) for call in spy.doc_vectors.call_args_list] == [3]


@both
def test_many_pairs_go_in_bounded_batches_and_keep_their_order(index, name):
    spy, related = spy_on(index), measure(name, index)
    pairs = ((f"{TEXTS[n % len(TEXTS)]} {n}", "glucose") for n in range(100 * len(TEXTS)))
    expected = [related.score(text, "glucose") for text in TEXTS] * 100
    assert measure(name, spy).scores(pairs) == pytest.approx(expected)
    sizes = [len(call.args[0]) for call in spy.doc_vectors.call_args_list]
    assert len(sizes) == 4
    assert max(sizes) <= 256


def test_an_unknown_measure_lists_the_choices(index):
    with pytest.raises(OptionError, match=r"measure: must be one of tesa, esa.*not 'lsa'"):
        measure("lsa", index)


def test_an_unknown_option_lists_the_choices(index):
    with pytest.raises(OptionError, match="depth: not an option of tesa, which takes size"):
        measure("tesa", index, depth=2)


@pytest.mark.parametrize("size", [0, -1, 2.5, "10", None, True])
def test_a_bad_size_is_refused(index, size):
    with pytest.raises(OptionError, match="size: must be a whole number"):
        measure("esa", index, size=size)


def test_a_path_is_not_an_index():
    with pytest.raises(OptionError, match="open_index"):
        measure("esa", "medline.index")


@both
def test_scores_are_the_same_where_the_cache_of_frequencies_overflows(index, name, monkeypatch):
    pairs = list(product(TEXTS[:4], repeat=2))
    expected = measure(name, index).scores(pairs).tolist()
    monkeypatch.setattr("tesa.relatedness.base.CACHED_BYTES", 0)
    forgetful = measure(name, index)
    assert [forgetful.scores([pair])[0] for pair in pairs] == pytest.approx(expected)
    assert not forgetful._frequency_cache
