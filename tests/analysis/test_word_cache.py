"""Long words cannot fill the memory through a cache."""

import gc
import tracemalloc

import tesa
from tesa.analysis.word_cache import word_cache


def kept_bytes(work):
    tracemalloc.start()
    try:
        work()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()


def test_ordinary_words_are_worked_out_once():
    asked = []
    cached = word_cache(lambda word, times: asked.append(word) or word * times)
    words = [f"{n:060}" for n in range(8000)]
    for _ in range(2):
        assert [cached(word, 2) for word in words] == [word * 2 for word in words]
    assert asked == words


def test_long_words_get_their_answers_and_are_not_hoarded():
    cached = word_cache(str.upper)

    def ask():
        for n in range(1000):
            assert cached(f"{n}{'a' * 10_000}") == f"{n}{'A' * 10_000}"

    assert kept_bytes(ask) < 1 << 20


def test_an_expander_keeps_little_of_long_queries(monkeypatch):
    monkeypatch.setattr("tesa.analysis.word_cache._LONG_TOTAL", 4000)
    expander = tesa.Expander(tesa.build([{"title": "Asthma in children"}], wordnet=False))
    words = [a + b + "lmnop" * 400 for a in "bcdfghjk" for b in "aeiou"]
    expander.expand(f"astma {words.pop()}")
    assert kept_bytes(lambda: [expander.expand(f"asthma {word}") for word in words]) < sum(map(len, words))
