from math import log, sqrt

import pytest

import tesa
from tesa.relatedness import space


@pytest.fixture
def blend(health):
    return tesa.measure("blend", health, wordnet=False)


def index_of(folder, texts, mode="create"):
    tesa.write_index([{"title": text, "abstract": text} for text in texts], folder, mode=mode)
    return tesa.open_index(folder)


def test_the_word_profiles_on_a_worked_example(tmp_path):
    index = index_of(tmp_path / "index", ["lung cough"] * 3 + ["lung smoke"] * 3 + ["bone"] * 6)
    # By IDF, a `cough` document is 2/3 cough and 1/3 lung. Each of the two is 1/6 of the corpus.
    own, shared = sqrt(2 / 3) * log(4), sqrt(1 / 3) * log(2)
    blend = tesa.measure("blend", index, wordnet=False)
    parts = {name: scores[0] for name, scores in blend.parts([("cough", "smoke")]).items()}
    expected = shared**2 / (own**2 + shared**2)
    assert [parts["titles"], parts["texts"]] == pytest.approx([expected, expected], abs=1e-6)
    assert blend.score("cough", "smoke") == pytest.approx(max(sum(parts.values()) / 3, 0))


def test_terms_of_one_topic_score_above_terms_of_two(blend):
    assert blend.score("diabetes", "insulin") > blend.score("diabetes", "asthma") + 0.3


@pytest.mark.parametrize("text", ["insuiln", "hyperinsulin", "the dose of insulin in zzzq"])
def test_slips_unknown_compounds_and_long_terms_keep_their_topic(blend, text):
    assert blend.score(text, "diabetes") > blend.score(text, "asthma") + 0.3


def test_a_thesaurus_explains_a_term_that_the_corpus_lacks(health, blend, tmp_path):
    (tmp_path / "synonyms.txt").write_text("Zorblax, insulin\n")
    helped = tesa.measure("blend", health, thesauri=tmp_path / "synonyms.txt", wordnet=False)
    assert blend.score("Zorblax", "diabetes") == 0
    assert helped.score("Zorblax", "insulin") == pytest.approx(1, abs=0.01)


def test_wordnet_explains_a_brand_name(health, blend):
    helped = tesa.measure("blend", health)
    assert not blend.knows(["Orinase"]).any()
    assert helped.score("Orinase", "diabetes") > helped.score("Orinase", "asthma")


def test_the_space_is_learned_again_only_when_the_index_changes(tmp_path, monkeypatch):
    runs, learn = [], space._learn
    monkeypatch.setattr(space, "_learn", lambda index: runs.append(len(index)) or learn(index))
    for texts in (["gout toe"], ["gout toe"], ["gout hip"]):
        blend = tesa.measure("blend", index_of(tmp_path / "index", texts, "replace"), wordnet=False)
        assert 0 <= blend.score("gout", "toe") <= 1
    assert runs == [1, 1]
