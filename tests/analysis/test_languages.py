"""The keys of the languages other than English, and how a collection's language is told."""

import sys

import pytest
import stopwordsiso
from hypothesis import given, settings
from hypothesis import strategies as st
from language_samples import records

import tesa
from tesa.analysis.decompounding import halves
from tesa.analysis.detection import detect
from tesa.analysis.languages import LANGUAGES, language_of
from tesa.index.elastic.connection import Connection

OTHERS = [code for code in LANGUAGES if code != "en"]


def pairs(**texts):
    cases = [(code, *pair.split("/")) for code, text in texts.items() for pair in text.split()]
    return pytest.mark.parametrize(("code", "a", "b"), cases)


@pairs(
    fr="hôpital/hopitaux l'eau/eaux L’URSSAF/URSSAF salariées/salarié cœur/coeur fe\u0301rie\u0301/ferie",
    de="Bäume/Baum Baeume/Bäumen Straße/strassen Größe/groesse Lehrerinnen/Lehrerin Ergebnisse/Ergebnis",
    es="licitación/licitaciones luces/luz países/pais ciudades/ciudad an\u0303o/años",
    pt="licitação/licitacoes hospitais/hospital viagens/viagem d'água/agua",
    it="dell'aria/aria scuole/scuola parchi/parco servizi/servizio città/citta",
    nl="bomen/boom huizen/huis auto's/auto scholen/school",
)
def test_forms_of_one_word_share_a_key(code, a, b):
    assert language_of(code).term_key(a) == language_of(code).term_key(b)


@pairs(
    fr="maïs/mais retraite/retrait port/porte",
    de="Schüler/Schule Bürger/Burg Käse/Kasse Feuer/für",
    es="año/ano puerto/puerta",
    pt="porto/porta",
)
def test_different_words_stay_apart(code, a, b):
    assert language_of(code).term_key(a) != language_of(code).term_key(b)


@pytest.mark.parametrize(("code", "word"), [("fr", "été"), ("fr", "droit"), ("es", "empleo"), ("de", "Wege")])
def test_a_topic_that_a_library_lists_as_a_stop_word_is_a_term(code, word):
    language = language_of(code)
    [key] = language.words(word)
    assert key not in language.filler_keys


@pytest.mark.parametrize("code", OTHERS)
@settings(max_examples=200, derandomize=True, deadline=None)
@given(text=st.text(st.sampled_from("ld'’ -.sSéİßñ\u0301ﬁ½1") | st.characters(), max_size=12))
def test_any_text_has_keys_without_spaces(code, text):
    language = language_of(code)
    assert all(token.key.split() == [token.key] for token in language.tokens(text))
    assert language.stems(text) == " ".join(language.stems(text).split())


@pytest.mark.parametrize("code", OTHERS)
def test_no_word_is_required_that_the_servers_analyzer_drops(code, engine):
    language, words = language_of(code), sorted(filter(str.isalpha, stopwordsiso.stopwords(code)))
    body = {"analyzer": language.name.lower(), "text": " ".join(words)}
    answer = Connection(f"{engine}/none", {}).request("POST", "/_analyze", body)
    kept = {token["position"] for token in answer["tokens"]}
    dropped = [word for at, word in enumerate(words) if at not in kept]
    assert dropped
    assert [word for word in dropped if language.stems(word)] == []


@pytest.mark.parametrize("word", ["gesellschaft", "transport", "amtlichen", "verwalter"])
def test_an_ending_or_a_chance_likeness_makes_no_compound(word):
    assert halves(word, language_of("de"), lambda key: 9 * (key in ("sport", "alter", "amt"))) is None


@pytest.mark.parametrize("code", OTHERS)
def test_a_language_is_detected_beside_a_few_other_records(code):
    texts = [f"{record['title']}. {record['abstract']}" for record in records(code)]
    assert detect([*texts, "Air quality is measured at all of the stations."]) == code


@pytest.mark.parametrize(
    "texts",
    [
        "Jean Dupont, Michael Schumacher, Los Angeles, São Paulo, Giuseppe Verdi, François Truffaut",
        "Salmonella enterica, Escherichia coli, Quercus robur, Canis lupus familiaris",
        "USB-C cable 2m, Nike Air Zoom Pegasus, Nespresso Vertuo capsules, Café au lait mug",
        "Quercus robur, Fagus sylvatica, Pinus sylvestris, Acer campestre, Ulmus minor, Alnus glutinosa, "
        "Populus tremula, Sorbus aucuparia, Taxus baccata, Carpinus betulus, Fraxinus excelsior",
        "Budget 2020, Bus stops, Crime",
        "A-113, 4711",
    ],
)
def test_names_and_terse_titles_count_as_english(texts):
    assert detect(texts.split(", ")) == "en"


@pytest.mark.parametrize(
    ("code", "titles"),
    {
        "es": "Calidad del agua, Presupuestos municipales, Zonas verdes, Líneas de autobús, Mercados, "
        "Centros educativos, Contratos menores, Aparcamientos, Accidentes de tráfico, Población por barrios",
        "de": "Badestellen, Baumbestand, Schulstandorte, Radwege, Spielplätze, Haushaltsplan, Wahlergebnisse",
        "nl": "Luchtkwaliteit, Bomen, Parkeerplaatsen, Fietspaden, Bevolking per wijk, Openbare verlichting, "
        "Speelplaatsen, Verkeersongevallen",
        "it": "Parcheggi, Biblioteche comunali, Piste ciclabili, Popolazione residente, Scuole, Aree verdi, "
        "Incidenti stradali, Strutture ricettive",
    }.items(),
)
def test_short_titles_tell_their_language_together(code, titles):
    assert detect([f"{title}. " for title in titles.split(", ")]) == code


def test_without_the_extra_a_french_corpus_is_refused_by_name(monkeypatch):
    monkeypatch.setitem(sys.modules, "stopwordsiso", None)
    monkeypatch.setattr("tesa.index.analyzed.language_of", language_of.__wrapped__)
    with pytest.raises(tesa.TesaError, match=r"French needs the extra tesa\[languages\]"):
        tesa.build(records("fr"))
