"""`to_solr` on a real Solr, beside plain search there and the DSL on a real OpenSearch."""

import json
import random

import networkx as nx
import pytest
from click.testing import CliRunner
from solr_cores import CKAN_FIELDS, DELIMITED, ENGLISH, as_ckan_sends
from solr_samples import HOSTILE, RECORDS, typed_queries

import tesa
from tesa.catalog.temporary import temporary_catalog
from tesa.cli import main
from tesa.expander.expansion import tree_of

HANDLERS = {
    "strict": {"defType": "edismax", "q.op": "AND", "mm": "100%", "lowercaseOperators": "true"},
    "dismax": {"defType": "dismax", "mm": "2<-1 5<80%", "qf": "id", "pf": "title"},
    "split": {"defType": "lucene", "q.op": "AND", "sow": "true", "df": "id"},
}
FIELDS = ("title", "abstract")


@pytest.fixture(scope="module")
def english(core_of):
    return core_of(ENGLISH, RECORDS, handlers=HANDLERS)


@pytest.fixture(scope="module")
def delimited(core_of):
    return core_of(DELIMITED, RECORDS)


@pytest.fixture(scope="module")
def dsl_hits(engine):
    documents = [tesa.Document(record["id"], record["title"], record["abstract"]) for record in RECORDS]
    with temporary_catalog(engine, documents) as catalog:
        yield lambda expansion: {hit.id for hit in catalog.search([tree_of(expansion)], FIELDS, 1000)[0]}


def with_operators(count):
    chance, words = random.Random(1), [*typed_queries(count, seed=2, most=2)]
    frames = ["{} -{}", "{} AND {}", "({} OR {}) AND {}", '"{}" {}', "+{} {}", "{} NOT ({} {})", "-{}"]
    frames += ["title:{} {}", "{} diab*", "the -{}", "{} OR {} -{}", "{} AND ({} -{})"]
    return [chance.choice(frames).format(*chance.sample(words, 3)) for _ in range(count)]


@pytest.mark.parametrize(
    "options",
    [{}, {"match": "any"}, {"operator": "and"}, {"minimum_should_match": "75%"}],
    ids=["default", "any", "and", "minimum"],
)
def test_the_hits_are_those_of_the_dsl_whatever_the_handler_sets(expander, english, dsl_hits, options):
    named = ["diabetes", "diabetes diet", "-asthma", "diabetes -asthma", "COVID-19 pneumonia", "the"]
    for query in [*named, *typed_queries(25, most=3), *with_operators(25)]:
        expansion = expander.expand(query, **options)
        expected = dsl_hits(expansion)
        for handler in ["select", *HANDLERS]:
            assert set(english.scores(expansion.to_solr(), handler)) == expected, (query, handler)


def test_no_query_loses_a_typed_hit(expander, english):
    for query in typed_queries(80):
        widened = set(english.scores(expander.expand(query, syntax="plain").to_solr(), "strict"))
        for parser in ("dismax", "edismax"):
            assert set(english.scores({"q": query, "defType": parser, "qf": "title abstract"})) <= widened


@pytest.mark.parametrize("core", ["english", "delimited"])
def test_no_query_loses_a_hit_of_ckans_default_search(expander, core, request):
    core, found = request.getfixturevalue(core), 0
    for query in typed_queries(120):
        plain = set(core.scores(as_ckan_sends({"q": query})))
        assert plain <= set(core.scores(as_ckan_sends(expander.expand(query).to_solr(CKAN_FIELDS)))), query
        found += bool(plain)
    assert found > 40


@pytest.mark.parametrize("query", ["diabetes", "asthma"])
def test_ckans_search_finds_the_typed_hits_and_those_of_the_terms_that_find(expander, delimited, query):
    def plain(text):
        return set(delimited.scores(as_ckan_sends({"q": text})))

    expansion = expander.expand(query)
    widened = set(delimited.scores(as_ckan_sends(expansion.to_solr(CKAN_FIELDS))))
    added = [plain(f'"{term.term}"') for term in expansion.terms if term.finds]
    assert set() < plain(query) < widened == plain(query).union(*added)


@pytest.mark.parametrize("syntax", ["default", "plain"])
@pytest.mark.parametrize("text", HOSTILE)
def test_typed_text_stays_text(expander, english, dsl_hits, text, syntax):
    for query in (text, f'asthma "{text}"'):
        expansion = expander.expand(query, syntax=syntax)
        parameters = expansion.to_solr()
        assert not any(command in parameters["q"] for command in ("{!", "${", "_query_:", "_val_:"))
        assert set(english.scores(parameters, "strict")) == dsl_hits(expansion), query


@pytest.mark.parametrize("handler", ["select", "strict"])
def test_ranges_wildcards_colons_and_tags(core_of, expander, handler):
    records = [
        {"id": "old", "title": "Stroke in a woman", "year": 2005, "tags": ["health equity"]},
        {"id": "new", "title": "Stroke by male:female ratio", "year": 2015},
        {"id": "undated", "title": "Women with diabetes"},
    ]
    core = core_of(ENGLISH, records, handlers=HANDLERS)
    expected = {
        "stroke AND year:[2010 TO 2020]": {"new"},
        "stroke -year:>2010": {"old"},
        "year:*": {"old", "new"},
        "wom?n": {"old", "undated"},
        "diabetes*": {"undated"},
        "*:*": {"old", "new", "undated"},
        "*:* -stroke": {"undated"},
        "male:female": {"new"},
        "health equity": {"old"},
    }
    expansions = {query: expander.expand(query, fields="title,tags", operator="and") for query in expected}
    assert {
        query: set(core.scores(each.to_solr(), handler)) for query, each in expansions.items()
    } == expected


def test_a_long_query_stays_within_solrs_limit_on_clauses(expander, english, delimited):
    query = " ".join([*typed_queries(60), *(f"w{n}-x{n}" for n in range(200))])
    for core in (english, delimited):
        assert core.scores(as_ckan_sends(expander.expand(query, syntax="plain").to_solr(CKAN_FIELDS)))


@pytest.fixture(scope="module")
def ranked(core_of):
    titles = ["cancer report"] * 50 + ["malignancy report", "neoplasm report", "malignancy neoplasm"]
    titles += ["heart attack", "heart myocardial infarction", "heart valve repair", "who knows"]
    network = nx.DiGraph()
    pairs = [("cancer", "malignancy"), ("cancer", "neoplasm"), ("heart attack", "myocardial infarction")]
    network.add_edges_from([*pairs, ("oracle", "whom")], weight=0.9, relation="synonym")
    field_type = ENGLISH.replace('name="stop"', 'name="stop" words="stop.txt"')
    records = [{"id": str(n), "title": title} for n, title in enumerate(titles)]
    core = core_of(field_type, records, files={"stop.txt": "whom\n"})
    expand = tesa.Expander(tesa.from_networkx(network)).expand

    def ranked(query):
        assert expand(query).terms
        scores = core.scores(expand(query).to_solr(["title^5", "abstract"]) | {"q.op": "AND"})
        return {titles[int(id)]: score for id, score in scores.items()}

    return ranked


def test_a_rare_synonym_does_not_outrank_the_typed_word(ranked):
    assert next(iter(ranked("cancer"))) == "cancer report"


def test_synonyms_do_not_add_up(ranked):
    scores = ranked("cancer")
    assert scores["malignancy neoplasm"] <= max(scores["malignancy report"], scores["neoplasm report"])


def test_a_synonym_counts_beside_a_part_of_the_typed_term(ranked):
    scores = ranked("heart attack")
    assert scores["heart attack"] > scores["heart myocardial infarction"] > scores["heart valve repair"]


def test_a_synonym_that_is_a_stop_word_there_finds_nothing(ranked):
    assert ranked("oracle") == {}


def test_the_command_and_the_service_give_the_parameters(expander, graph_file):
    expected = expander.expand("diabetes").to_solr(["title^2", "notes"])
    assert expected["qf"] == "title^2 notes"
    arguments = ["expand", "diabetes", "-g", str(graph_file), "--fields", "title^2,notes", "--format", "solr"]
    assert json.loads(CliRunner().invoke(main, arguments).stdout) == expected
    assert expander.expand("diabetes", fields="title^2,notes").to_dict()["solr"] == expected


@pytest.mark.parametrize("field", ["title.*", "two words", "_query_"])
def test_a_field_that_solr_cannot_search_is_refused(expander, field):
    expansion = expander.expand("diabetes", fields=[field])
    with pytest.raises(tesa.OptionError, match="fields"):
        expansion.to_solr()
    assert expansion.to_dict()["solr"] is None
