import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tesa.analysis.languages import ENGLISH
from tesa.analysis.words import BREAK, split


def pairs(text):
    return pytest.mark.parametrize(("a", "b"), [pair.split("/") for pair in text.split()])


@pairs("""
    cell/cells therapy/therapies fly/flies calorie/calories tie/ties virus/viruses disease/diseases dose/doses
    diagnosis/diagnoses analysis/analyses abscess/abscesses reflex/reflexes headache/headaches rash/rashes
    tomato/tomatoes toe/toes vertebra/vertebrae child/children mouse/mice lens/lenses bias/biases MRI/MRIs
""")
def test_plurals_fold(a, b):
    assert ENGLISH.fold(a) == ENGLISH.fold(b)


@pairs("""
    anaemia/anemia oedema/edema diarrhoea/diarrhea foetuses/fetus tumours/tumor behavioural/behavioral
    randomised/randomized immunisation/immunization centres/center sulphate/sulfate leucocyte/leukocyte
    programme/program analogue/analog ageing/aging paediatric/pediatric caesarean/cesarean
    faeces/feces anaesthesia/anesthesia oesophagus/esophagus coeliac/celiac foetal/fetal litres/liter
""")
def test_british_spelling_folds(a, b):
    assert ENGLISH.fold(a) == ENGLISH.fold(b)


@pairs("Ménière/meniere Sjo\u0308gren/Sjögren Crohn's/crohn Crohn’s/Crohn ﬁbrosis/fibrosis DIABETES/diabetes")
def test_accents_possessives_and_case_fold(a, b):
    assert ENGLISH.term_key(a) == ENGLISH.term_key(b)


@pairs("""
    news/new lens/len caries/carry means/mean hives/hive basis/base dense/den diverse/divers corpse/corps
    four/for flour/floor mourning/morning poet/pet shoe/she aloe/ale canoe/cane diabetes/diabetic
    Michael/Michel Caesar/Cesar Rachael/Rachel Noelle/Nelle Petre/Peter
    AIDS/aids ALL/all WHO/who SARS/SAR B12/B6 α/β
""")
def test_different_words_stay_apart(a, b):
    assert ENGLISH.fold(a) != ENGLISH.fold(b)


def test_stop_words_numbers_and_lone_letters_are_no_words():
    assert ENGLISH.words("The 2 of a B12, in 1999; x") == ["b12"]


def test_an_acronym_spelt_like_a_stop_word_is_a_word():
    assert ENGLISH.words("all children with ALL") == ["child", "ALL"]


def test_capitals_mark_no_acronym_in_a_heading():
    assert ENGLISH.words("BACK PAIN IN OLD AGE") == ENGLISH.words("back pain in old age")
    assert ENGLISH.words("HIV AIDS") == ["HIV", "AIDS"]


def test_other_case_goes_both_ways():
    assert (ENGLISH.other_case("hiv"), ENGLISH.other_case("ACNE")) == ("HIV", ENGLISH.fold("acne"))


def test_a_term_keeps_its_letters_digits_and_stop_words():
    keys = [ENGLISH.term_key(text) for text in ("Vitamin A", "type-2", "Quality of Life")]
    assert keys == ["vitamin a", "type 2", "quality of life"]


def test_an_abbreviated_genus_ends_no_sentence():
    assert BREAK not in map(ENGLISH.fold, split("E. coli"))
    assert BREAK in map(ENGLISH.fold, split("vitamin E. Next"))


def test_tokens_point_into_the_query():
    query = " Crohn’s  beta-blockers?"
    assert [query[token.start : token.end] for token in ENGLISH.tokens(query)] == [
        "Crohn’s",
        "beta",
        "blockers",
        "?",
    ]


@pytest.mark.parametrize("text", ["糖尿病", "диабет", "διαβήτης", "سكري", "당뇨병"])
def test_other_scripts_pass_through(text):
    assert ENGLISH.words(text) == [text]


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.text() | st.text("aAsS'’-–. \u0301½ﷺİßͺﾞ"))
def test_any_text_gives_keys_that_can_be_joined_by_spaces(text):
    for token in ENGLISH.tokens(text):
        assert 0 <= token.start < token.end <= len(text)
        assert token.key.split() == [token.key]
        assert ENGLISH.other_case(token.key)
