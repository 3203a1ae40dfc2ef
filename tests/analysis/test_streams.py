"""Phrases, acronym definitions and matching, which all work on token streams."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tesa.analysis import stream as stream_module
from tesa.analysis.acronyms import learn_acronyms
from tesa.analysis.languages import ENGLISH
from tesa.analysis.matcher import Matcher
from tesa.analysis.stream import Encoder, StreamWriter
from tesa.analysis.words import split
from tesa.builder.lexicon.phrases import learn_phrases


def encode(texts):
    encoder, writer = Encoder(), StreamWriter()
    for text in texts:
        writer.add(encoder.encode(text))
    return writer.stream(), encoder.vocabulary(ENGLISH)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from([*"Ea1. -–\t(é'", "E. ", " - "]), max_size=12).map("".join), max_size=4)
)
def test_remembered_chunks_give_the_tokens_of_the_whole_text(texts):
    stream, vocabulary = encode(texts * 2)
    expected = [token for text in texts * 2 for token in (*split(text), ".")]
    assert [vocabulary.spellings[n] for n in stream.tokens] == expected


def phrases_of(*texts, times=10):
    """The phrases learned from repeated texts, among others in which no word occurs twice."""
    background = [f"In w{n} and x{n}, the y{n} of z{n}." for n in range(100)]
    return set(learn_phrases(*encode([*texts * times, *background]), min_count=5))


@pytest.mark.parametrize(
    "phrase", ["myocardial infarction", "type 2 diabetes", "vitamin A", "quality of life", "E. coli", "IL-6"]
)
def test_a_phrase_is_learned_and_its_fragments_are_not(phrase):
    assert phrases_of(f"We asked about {phrase} in adults.", f"{phrase} was rare.") == {
        ENGLISH.term_key(phrase)
    }


@pytest.mark.parametrize("mark", [".", "?", ";", ",", " -"])
def test_no_phrase_crosses_punctuation(mark):
    assert phrases_of(f"It was the heart{mark} Attack was next.") == set()


def test_no_phrase_crosses_two_texts():
    assert phrases_of("heart", "attack") == set()


def test_a_rare_run_is_no_phrase():
    assert phrases_of("heart attack", times=4) == set()


def test_words_that_frame_a_topic_make_no_phrase():
    assert phrases_of("Results showed that.", "The effect of aspirin.") == set()


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("After acute myocardial infarction (MI), rest.", "MI", "myocardial infarction"),
        ("Quality of life (QoL) rose.", "QoL", "quality of life"),
        ("Serum interleukin-6 (IL-6) fell.", "IL-6", "interleukin 6"),
        ("The body mass index [BMI]", "BMI", "body mass index"),
        ("In randomised controlled trials (RCTs; n = 4)", "RCT", "randomized controlled trial"),
    ],
)
def test_definitions_of_acronyms_are_counted(text, short, long):
    assert learn_acronyms(*encode([text, text])) == {(ENGLISH.term_key(short), ENGLISH.term_key(long)): 2}


@pytest.mark.parametrize(
    "texts",
    [
        ["A trial in Boston (USA)."],
        ["It was myocardial. Infarction (MI) followed."],
        ["myocardial infarction", "(MI)"],
        ["myocardial infarction (MI"],
        ["myocardial infarction (mild)"],
        ["("],
    ],
)
def test_other_brackets_define_nothing(texts):
    assert not learn_acronyms(*encode(texts))


def naive_count(term, text):
    keys, wanted = [ENGLISH.fold(token) for token in split(text)], term.split(" ")
    return sum(keys[at : at + len(wanted)] == wanted for at in range(len(keys)))


def runs(pieces, **sizes):
    return st.lists(st.sampled_from(pieces), **sizes).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    st.lists(runs(["cell", "Cells", "t", "of", "."], max_size=12), min_size=1, max_size=5),
    st.lists(runs(["cell", "t", "of", "absent"], min_size=1, max_size=4), max_size=8, unique=True),
)
def test_the_matcher_agrees_with_a_naive_search(texts, terms):
    stream, vocabulary = encode(texts)
    expected = [[naive_count(term, text) for term in terms] for text in texts]
    assert Matcher(terms, vocabulary).count(stream).toarray().tolist() == expected


def test_small_blocks_change_no_result(monkeypatch):
    texts = ["heart attack (HA)", "", "a heart attack and a heart attack", "attack"] * 3
    stream, vocabulary = encode(texts)
    monkeypatch.setattr(stream_module, "_BLOCK_TOKENS", 4)
    backwards = stream.take(np.arange(len(texts))[::-1])
    assert Matcher(["heart attack"], vocabulary).count(backwards).toarray()[:, 0].tolist() == [0, 2, 0, 1] * 3
    assert learn_acronyms(stream, vocabulary) == {("HA", "heart attack"): 3}


@pytest.mark.parametrize(
    "text", ["2型糖尿病の治療。", "Сахарный диабет (СД)", "मधुमेह का इलाज", "🙂 ½ \u0301", ""]
)
def test_other_languages_do_no_harm(text):
    stream, vocabulary = encode([text] * 6)
    learn_acronyms(stream, vocabulary)
    phrases = learn_phrases(stream, vocabulary, min_count=5)
    assert Matcher(phrases, vocabulary).count(stream).toarray().all()
