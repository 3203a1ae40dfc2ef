import numpy as np
import pytest

import tesa
from tesa.encoder.locating import locate
from tesa.encoder.model import Encoder

PAIRS = [("heart attack", "myocardial infarction"), ("heart attack", "bus timetable"), ("flu", "influenza")]


@pytest.fixture(scope="module")
def encoder():
    return tesa.measure("encoder")


def test_the_score_is_the_cosine_of_the_models_vectors(encoder):
    model = Encoder(locate(True))
    cosines = [max(0, model.query(a) @ model.query(b)) for a, b in PAIRS]
    assert encoder.scores(PAIRS) == pytest.approx(cosines, abs=1e-6)
    assert encoder.score("flu", "flu") == pytest.approx(1, abs=1e-6)


def test_other_words_for_a_thing_score_high_with_no_index(encoder):
    same, unrelated, _ = encoder.scores(PAIRS)
    assert same > unrelated + 0.4


@pytest.mark.parametrize("text", ["", " ", "?!", "🙂"])
def test_a_text_with_no_letter_or_digit_is_unknown(encoder, text):
    assert encoder.knows([text, "flu"]).tolist() == [False, True]
    assert encoder.score(text, text) == encoder.score(text, "flu") == 0


def test_a_very_long_text_is_read_by_its_beginning(encoder):
    assert encoder.score("asthma " * 1_000 + "bus " * 1_000_000, "asthma " * 1_000) == pytest.approx(1)


def test_the_measure_cannot_do_without_its_model():
    with pytest.raises(tesa.OptionError, match="true, a name or a folder"):
        tesa.measure("encoder", encoder=False)


def test_blend_takes_the_encoder_as_a_fourth_part_only_when_asked(health, encoder):
    pairs = [*PAIRS, ("diabetes", "insulin")]
    usual = tesa.measure("blend", health, wordnet=False).parts(pairs)
    assert list(usual) == ["latent", "titles", "texts"]
    expected = np.mean([*usual.values(), encoder.scores(pairs)], axis=0).clip(0)
    blend = tesa.measure("blend", health, wordnet=False, encoder=True)
    assert list(blend.parts(pairs)) == [*usual, "encoder"]
    assert blend.scores(iter(pairs)) == pytest.approx(expected)


def test_blend_with_the_encoder_knows_words_that_the_corpus_lacks(health):
    usual, helped = (tesa.measure("blend", health, wordnet=False, encoder=on) for on in (False, True))
    assert not usual.knows(["violin", "cello"]).any()
    assert helped.knows(iter(["violin", "cello", ""])).tolist() == [True, True, False]
    assert helped.score("violin", "cello") > helped.score("violin", "tractor")
