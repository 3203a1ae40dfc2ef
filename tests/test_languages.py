"""Graphs in other languages, from the build to the hits of a real server."""

import json
import secrets
from contextlib import ExitStack
from functools import cache

import networkx as nx
import pytest
from click.testing import CliRunner
from language_samples import records

import tesa
from tesa.analysis.languages import LANGUAGES
from tesa.catalog.temporary import temporary_catalog
from tesa.cli import main
from tesa.index.elastic.connection import Connection
from tesa.service import create_app

OTHERS = [code for code in LANGUAGES if code != "en"]
SWEDISH = [
    {"title": "Vattenkvalitet i sjöar", "abstract": "Mätningarna görs varje månad av länsstyrelsen."},
    {"title": "Skolor i kommunen", "abstract": "Här finns adresser till alla skolor och förskolor."},
]


@cache
def graph(code):
    return tesa.build(records(code))


def write(path, rows):
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


@pytest.fixture(scope="module")
def found(engine):
    with ExitStack() as stack:

        @cache
        def catalog(code, analyzer):
            documents = [tesa.Document(**record) for record in records(code)]
            return stack.enter_context(temporary_catalog(engine, documents, analyzer=analyzer))

        def ids(code, analyzer, query):
            return [hit.id for hit in catalog(code, analyzer).search_dsl([query], 10)[0]]

        yield ids


@pytest.mark.parametrize("own_analyzer", [False, True])
@pytest.mark.parametrize(
    ("typed", "record"),
    [
        ("hopital", "fr1"),
        ("eau", "fr0"),
        ("qualite des eaux", "fr0"),
        ("jour ferie", "fr3"),
        ("employeurs", "fr7"),
        ("Bäume", "de0"),
        ("strassenbaeume", "de0"),
        ("Wasser Qualität", "de1"),
        ("Krankenhaus", "de2"),
        ("Luftqualität", "de3"),
        ("Schule Weg", "de4"),
        ("groesse", "de5"),
        ("licitacion", "es0"),
        ("luz", "es2"),
        ("ninos", "es4"),
        ("nino", "es4"),
        ("qualite de leau", "fr0"),
        ("dellaria", "it0"),
        ("licitacao", "pt0"),
        ("hospital", "pt1"),
        ("aria", "it0"),
        ("parco", "it2"),
        ("boom", "nl0"),
        ("water kwaliteit", "nl1"),
        ("huis", "nl2"),
    ],
)
def test_what_people_type_finds_the_record(found, typed, record, own_analyzer):
    code = record[:2]
    analyzer = LANGUAGES[code].name.lower() if own_analyzer else "standard"
    expander = tesa.Expander(graph(code))
    for operator in ("or", "and"):
        clause = {"query": typed, "fields": ["title", "abstract"], "operator": operator}
        rewritten = expander.rewrite({"query": {"multi_match": clause}})["query"]
        for query in (expander.expand(typed, operator=operator).to_elasticsearch(), rewritten):
            assert found(code, analyzer, query)[:1] == [record]


def test_function_words_do_not_outweigh_the_topic(found):
    query = tesa.Expander(graph("fr")).expand("qui sont dans un hopital").to_elasticsearch()
    assert found("fr", "standard", query)[0] == "fr1"


def test_a_letter_that_changes_the_word_stays(found):
    assert found(
        "es", "standard", tesa.Expander(graph("es"), match="synonyms").expand("año").to_elasticsearch()
    ) == ["es0"]


@pytest.mark.parametrize("code", OTHERS)
def test_a_graph_names_its_language_and_has_no_english_source(code, tmp_path):
    graph(code).save(tmp_path / "graph.tesa")
    for again in (tesa.load(tmp_path / "graph.tesa"), tesa.from_networkx(graph(code).to_networkx())):
        assert again.info()["language"] == code
        assert not again.info()["sources"].keys() & {"wordnet", "vocabulary"}
    assert graph(code).adapt(records(code)[:2]).info()["language"] == code


def test_a_word_of_the_language_is_given_no_mark():
    years = tesa.build([record for record in records("es") if " ano" not in record["title"]])
    expansion = tesa.Expander(years).expand("ano")
    assert "año" in years
    assert (expansion.corrected, list(expansion.terms)) == (None, [])


@pytest.mark.parametrize(("code", "typed"), [("fr", "leau"), ("es", "ninos")])
def test_a_word_is_not_cut_into_stop_words(code, typed):
    assert not tesa.Expander(tesa.build(records(code)[1:3], language=code)).expand(typed).terms


def test_a_neighbourhood_keeps_its_language(tmp_path):
    near = graph("fr").to_networkx(terms=["hôpitaux"])
    nx.write_graphml(near, tmp_path / "near.graphml")
    for again in map(tesa.from_networkx, (near, nx.read_graphml(tmp_path / "near.graphml"))):
        assert again.info()["language"] == "fr"
        assert "hôpital" in again


def test_a_term_is_shown_without_its_elision():
    assert [concept.term for concept in tesa.Expander(graph("it")).expand("l'aria").concepts] == ["aria"]


def test_a_word_of_the_language_is_not_corrected():
    assert tesa.Expander(graph("fr")).expand("bain").corrected is None


def test_the_summary_names_the_language_and_the_flag_overrides_it(tmp_path):
    arguments = ["build", str(write(tmp_path / "a.jsonl", records("fr"))), "-o", str(tmp_path / "g.tesa")]
    assert "Language: French" in CliRunner().invoke(main, arguments).output
    assert "Language: Italian" in CliRunner().invoke(main, [*arguments, "--language", "it"]).output


def test_a_language_that_tesa_lacks_is_refused_until_one_is_named():
    with pytest.raises(tesa.TesaError, match=r"language 'sv', and tesa has only en, fr"):
        tesa.build(SWEDISH)
    assert "skolor" in tesa.build(SWEDISH, language="de")
    with pytest.raises(tesa.TesaError, match=r"language: must be one of en, fr, .* not 'french'"):
        tesa.build(SWEDISH, language="french")


def test_a_catalogue_in_another_language_is_remarked_on():
    summary = tesa.build(records("fr"), catalog=records("de")).info()["catalog"]["summary"]
    assert "in the language 'de', but are read in the graph's, French" in summary


def test_records_that_can_be_read_only_once_all_count():
    assert tesa.build(iter(records("fr"))).info()["corpus"]["documents"] == len(records("fr"))


def test_the_english_encoder_is_refused():
    with pytest.raises(tesa.TesaError, match="knows only English; for French"):
        tesa.build(records("fr"), encoder=True)


@pytest.mark.parametrize("on_server", [False, True])
def test_an_index_keeps_its_language(on_server, tmp_path, request):
    target = request.getfixturevalue("index_url") if on_server else tmp_path / "index"
    tesa.write_index(records("fr"), target)
    tesa.write_index([{"id": "x", "title": "The price of bread in all of the towns"}], target, mode="append")
    assert tesa.measure("ngd", tesa.open_index(target)).knows(["hopital", "des"]).tolist() == [True, False]
    assert tesa.build(target).info()["language"] == "fr"
    with pytest.raises(tesa.TesaError, match="the index is in French"):
        tesa.build(target, language="de")


@pytest.fixture
def index_url(engine):
    name = f"tesa-test-{secrets.token_hex(6)}"
    yield f"{engine}/{name}"
    connection = Connection(f"{engine}/{name}", {})
    for index in connection.request("GET", f"/{name}-*"):
        connection.request("DELETE", f"/{index}")


def test_a_thesaurus_gives_its_labels_in_the_graphs_language(tmp_path):
    (path := tmp_path / "food.ttl").write_text(
        "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .\n"
        '<urn:a> skos:prefLabel "bread"@en, "pain"@fr; skos:altLabel "loaf"@en, "baguette"@fr .\n'
    )
    built = tesa.build(records("fr"), thesauri=path)
    assert [edge.term for edge in built.related("baguette", relations=["synonym"])] == ["pain"]
    assert "loaf" not in built


def test_the_multilingual_wordnet_links_the_names_of_a_synset(tmp_path):
    rows = ["# Sample\tfra\t\t", "03540595-n\tfra:lemma\thôpital", "03540595-n\tlemma\thosto"]
    (path := tmp_path / "wn-data-fra.tab").write_text("\n".join([*rows, "03540595-n\tfra:def\t0\tun lieu"]))
    [edge] = tesa.build(records("fr"), thesauri=path).related("hosto")
    assert (edge.term, edge.relation, list(edge.sources)) == ("hôpitaux", "synonym", ["omw"])
    with pytest.raises(tesa.TesaError, match="no German terms"):
        tesa.build(records("de"), thesauri=path)


def test_rules_are_read_in_the_graphs_language(tmp_path):
    graph("fr").save(tmp_path / "graph.tesa")
    (rules := tmp_path / "rules.txt").write_text("synonym: thé -> l'eau\n")
    assert tesa.load(tmp_path / "graph.tesa", rules=rules).related("thé")[0].term == "eau"


def test_exports_are_in_the_graphs_language(tmp_path):
    graph("de").export(tmp_path / "terms.ttl", "skos")
    assert '"Straßenbäume"@de' in (tmp_path / "terms.ttl").read_text()
    graph("de").export(tmp_path / "synonyms.txt", "solr")
    assert "krankenhaus => Krankenhaus, Krankenhäuser" in (tmp_path / "synonyms.txt").read_text()


def test_the_audit_searches_in_the_graphs_language(tmp_path):
    graph("de").save(tmp_path / "graph.tesa")
    (log := tmp_path / "log.txt").write_text("Bäume\nstrassenbaeume\n")
    catalog = write(tmp_path / "records.jsonl", records("de"))
    arguments = ["audit", log, "-g", tmp_path / "graph.tesa", "--catalog", catalog, "--json"]
    report = json.loads(CliRunner().invoke(main, list(map(str, arguments))).stdout)
    [rescued] = report["rescued"]  # the plain search of a German index finds the other
    assert [(added["from"], added["term"]) for added in rescued["by"]] == [("Baum", "Straßenbäume")]


def test_the_explorers_catalogue_is_searched_in_the_graphs_language(tmp_path):
    app = create_app(graph("fr"), catalog=write(tmp_path / "records.jsonl", records("fr")))
    answer = app.test_client().get("/search?q=l'hopital").json
    assert [hit["id"] for hit in answer["plain"]["hits"]] == ["fr1"]


@pytest.mark.parametrize(
    "typed", ["dose d'insuline pour le diabète", "traitement du diabete chez les enfants"]
)
def test_french_is_not_corrected_on_an_english_graph(typed, graph_file):
    expander = tesa.Expander(tesa.load(graph_file))
    assert expander.expand(typed).corrected is None
    assert expander.expand("diabetis and insuline").corrected == "diabetes and insulin"
