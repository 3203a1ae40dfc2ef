import os
import subprocess
import sys

import health_corpus
import pytest

import tesa
from tesa.builder.thesauri import keyed_thesaurus
from tesa.thesauri import wordnet

RECORDS = list(health_corpus.records())[::4]


@pytest.fixture(scope="module")
def part_of_wordnet():
    """Preparing all of it takes many seconds."""
    whole = wordnet.read_wordnet()
    names = {"hypertension", "cardiovascular disease", "cold", "kidney", "renal", "stroke", "insulin"}
    return whole._replace(entries=[entry for entry in whole.entries if names.intersection(entry.names)])


@pytest.fixture
def work(part_of_wordnet, tmp_path, monkeypatch):
    """The slow steps that builds have taken, starting from an empty cache."""
    done, prepare = [], keyed_thesaurus.thesaurus_arrays
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(wordnet, "_parse", lambda _: done.append("read") or part_of_wordnet)
    monkeypatch.setattr(
        keyed_thesaurus, "thesaurus_arrays", lambda *given: done.append("prepare") or prepare(*given)
    )
    monkeypatch.setattr(keyed_thesaurus, "_WORTH_CACHING", 0)
    return done


@pytest.fixture
def built(tmp_path):
    def built(**options):
        tesa.build(RECORDS, vocabulary=False, **options).save(tmp_path / "graph.tesa")
        return (tmp_path / "graph.tesa").read_bytes()

    return built


def test_a_second_build_prepares_nothing_and_gives_the_same_graph(work, built):
    first = built()
    assert b" (wordnet:" in first
    assert built() == first
    assert work == ["read", "prepare"]


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:-9], lambda data: data[:-99] + bytes([data[-99] ^ 1]) + data[-98:]],
    ids=["empty", "cut short", "one bit"],
)
def test_a_damaged_cache_is_made_again(damage, work, built, tmp_path):
    first = built()
    for path in (tmp_path / "cache" / "tesa").iterdir():
        path.write_bytes(damage(path.read_bytes()))
    assert built() == built() == first
    assert work == ["read", "prepare"] * 2


def test_a_cache_that_cannot_be_written_costs_only_time(work, built, tmp_path, monkeypatch):
    first = built()
    (tmp_path / "file").touch()  # no folder can be made here, even by root
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    assert built() == first
    assert work == ["read", "prepare"] * 2


def test_a_changed_thesaurus_is_prepared_again(work, built, tmp_path):
    path = tmp_path / "synonyms.txt"
    for name in ("jinovir", "kinovir", "kinovir"):
        path.write_text(f"insulin, {name}\n")
        assert name.encode() in built(wordnet=False, thesauri=path)
    assert work == ["prepare"] * 2


def test_a_changed_wordnet_is_read_again(work, tmp_path, monkeypatch):
    (folder := tmp_path / "wordnet").mkdir()
    monkeypatch.setenv("WNSEARCHDIR", str(folder))
    (folder / "data.noun").touch()
    for text in ("old", "newer"):
        (folder / "data.adj").write_text(text)
        wordnet.read_wordnet()
        wordnet.read_wordnet()
    assert work == ["read"] * 2


def test_a_later_run_finds_the_same_wordnet_without_importing_nltk(tmp_path):
    script = "import sys, tesa.thesauri.wordnet as w; print(w.wordnet_signature(), 'nltk' in sys.modules)"
    variables = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    runs = [
        subprocess.check_output([sys.executable, "-c", script], env=variables, text=True) for _ in range(2)
    ]
    signature = wordnet.wordnet_signature()
    assert runs == [f"{signature} True\n", f"{signature} False\n"]


def test_a_thesaurus_whose_terms_are_all_passed_over_adds_nothing(tmp_path):
    (path := tmp_path / "synonyms.txt").write_text("to be, of the\n")
    with_it, without = (tesa.build(RECORDS, wordnet=False, thesauri=paths).info() for paths in ([path], []))
    assert (with_it["terms"], with_it["edges"]) == (without["terms"], without["edges"])
