import shutil
import zipfile
from itertools import islice
from pathlib import Path

import nltk
import pytest

import tesa
from tesa.thesauri import wordnet

DEBIAN = wordnet.DEBIAN_FOLDER
needs_debian = pytest.mark.skipif(not (DEBIAN / "data.noun").exists(), reason="needs Debian's wordnet-base")


@pytest.fixture(scope="module")
def entries():
    return {entry.id: entry for entry in wordnet.read_wordnet().entries}


@pytest.fixture
def downloads(monkeypatch, tmp_path):
    """A machine with no WordNet and no network, whose NLTK folder is `tmp_path`."""
    asked = []
    monkeypatch.delenv("WNSEARCHDIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    monkeypatch.setattr(wordnet, "DEBIAN_FOLDER", tmp_path / "absent")
    monkeypatch.setattr(nltk, "download", lambda name, **_: asked.append(name) or False)
    return asked


def database():
    return [path for path in DEBIAN.iterdir() if path.is_file()]


def as_folder(root):
    (root / "corpora" / "wordnet").mkdir(parents=True)
    for path in database():
        shutil.copy(path, root / "corpora" / "wordnet")


def as_zip(root):
    (root / "corpora").mkdir()
    with zipfile.ZipFile(root / "corpora" / "wordnet.zip", "w") as archive:
        archive.mkdir("wordnet")
        for path in database():
            archive.write(path, f"wordnet/{path.name}")


def named(entries, name):
    return [entry for entry in entries.values() if name in entry.names]


def related_to(entries, name):
    return [entries[id].names[0] for entry in named(entries, name) for id in entry.related]


def test_synsets_have_names_parents_and_glosses(entries):
    [entry] = named(entries, "hypertension")
    assert "high blood pressure" in entry.names
    assert [entries[id].names for id in entry.broader] == [("cardiovascular disease",)]
    assert "blood pressure" in entry.gloss


def test_an_adjective_is_related_to_its_noun(entries):
    assert "kidney" in related_to(entries, "renal")


def test_a_condition_is_related_to_its_parts(entries):
    assert "myocardial infarction" in related_to(entries, "heart attack")
    assert "hyperbilirubinemia" in related_to(entries, "jaundice")


@pytest.mark.parametrize("whole", ["bicycle", "France", "kidney"])
def test_a_thing_or_place_is_not_related_to_its_parts(entries, whole):
    assert named(entries, whole)
    assert related_to(entries, whole) == []


def test_an_acronym_is_not_the_word_it_spells(entries):
    [entry] = named(entries, "AIDS")
    assert "aid" not in entry.names


def test_a_names_shares_add_up_to_one(entries):
    shares = [entry.shares[entry.names.index("cold")] for entry in named(entries, "cold")]
    assert sum(shares) == pytest.approx(1, abs=0.02)


def test_every_link_leads_to_an_entry(entries):
    assert {id for entry in entries.values() for id in entry.broader + entry.related} <= set(entries)


@needs_debian
@pytest.mark.parametrize("install", [as_folder, as_zip])
def test_nltks_layouts_are_read_and_then_cached(install, downloads, tmp_path, monkeypatch):
    from nltk.corpus.reader.wordnet import WordNetCorpusReader as Reader

    install(tmp_path)
    # Parsing all of WordNet takes many seconds, and the layout shows in its first synsets.
    every = Reader.all_synsets
    monkeypatch.setattr(Reader, "all_synsets", lambda reader: islice(every(reader, "n"), 50))
    thesaurus = wordnet.read_wordnet()
    assert (thesaurus.description, thesaurus.entries[0].names) == ("WordNet 3.0", ("entity",))
    assert not downloads
    monkeypatch.setattr(Reader, "all_synsets", None)
    assert wordnet.read_wordnet() == thesaurus


@needs_debian
def test_debians_folder_is_found_with_no_download(downloads, monkeypatch):
    monkeypatch.setattr(wordnet, "DEBIAN_FOLDER", DEBIAN)
    assert Path(wordnet.locate().path) == DEBIAN
    assert not downloads


@needs_debian
def test_wordnet_is_downloaded_once(downloads, tmp_path, monkeypatch):
    monkeypatch.setattr(nltk, "download", lambda name, **_: downloads.append(name) or as_zip(tmp_path))
    assert str(wordnet.locate()) == str(wordnet.locate())
    assert downloads == ["wordnet"]


def test_without_wordnet_the_build_says_how_to_get_it_or_go_on(downloads):
    records = [{"title": "Insulin and glucose"}]
    with pytest.raises(tesa.TesaError, match=r"nltk\.downloader wordnet.*wordnet-base.*--no-wordnet"):
        tesa.build(records)
    assert "insulin" in tesa.build(records, wordnet=False)
    assert downloads == ["wordnet"]


def test_a_wrong_wnsearchdir_is_named(downloads, tmp_path, monkeypatch):
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    with pytest.raises(tesa.TesaError, match=f"{tmp_path.name}: WNSEARCHDIR"):
        wordnet.locate()


def test_a_damaged_wordnet_is_named(downloads, tmp_path, monkeypatch):
    (tmp_path / "data.noun").write_text("")
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    with pytest.raises(tesa.TesaError, match=f"{tmp_path.name}: WordNet .*--no-wordnet"):
        wordnet.read_wordnet()


def test_a_half_downloaded_zip_counts_as_missing(downloads, tmp_path):
    (tmp_path / "corpora").mkdir()
    (tmp_path / "corpora" / "wordnet.zip").write_bytes(b"PK\x03\x04")
    with pytest.raises(tesa.TesaError, match=r"could not be downloaded.* or build or measure without it"):
        wordnet.locate()


def test_a_failed_download_gives_its_reason(downloads, monkeypatch):
    def refuse(*_, **__):
        raise OSError("Tunnel connection failed: 403 Forbidden")

    downloader = nltk.downloader.Downloader()
    monkeypatch.setattr(downloader, "_update_index", refuse)
    monkeypatch.setattr(nltk, "download", downloader.download)
    with pytest.raises(tesa.TesaError, match=r"\(.*Tunnel connection failed: 403 Forbidden\).*WNSEARCHDIR"):
        wordnet.locate()
