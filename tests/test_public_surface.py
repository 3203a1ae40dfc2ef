"""What is promised to users. A removal or a renaming fails here, and an addition does not."""

import pickle
from dataclasses import fields
from inspect import Parameter, signature
from operator import attrgetter
from types import SimpleNamespace
from typing import Unpack, get_args

import pytest

import tesa
import tesa.service
from tesa.cli import main
from tesa.corpus.formats import by_name
from tesa.expander import Options
from tesa.graph.exports.formats import FORMATS as EXPORT_FORMATS
from tesa.index.targets import SourceOptions
from tesa.relatedness.measures import MEASURES

ACCESS = "api_key user password aws_region ca_file ca_fingerprint timeout"
READING = "format encoding title_field abstract_field id_field skip_bad full_text"
EXPANDING = (
    "fields exact_fields limit min_weight relations operator syntax strength reweight prefix encoder match "
    "minimum_should_match"
)
SERVING = "rules settings index catalog title_field abstract_field fields api_key cors_origins log_queries"
MEASURING = "index size cutoff within wikipedia parts thesaurus no_wordnet"

# Those before the star may be passed by position.
CALLS = {
    "tesa.build": f"sources * thesauri wordnet catalog wikipedia weigh_by encoder sample progress "
    f"{READING} {ACCESS}",
    "tesa.load": "path * rules",
    "tesa.from_networkx": "network",
    "tesa.write_index": f"sources target * mode shards progress {READING} {ACCESS}",
    "tesa.open_index": f"target * title_field abstract_field {ACCESS}",
    "tesa.measure": "name index",
    "tesa.Document": "id title abstract keywords origin",
    "tesa.Expander": f"graph index * settings timeout mapping {EXPANDING}",
    "tesa.Graph.from_networkx": "network",
    "tesa.Graph.from_terms": "terms measure limit",
    "tesa.service.create_app": f"graph * {SERVING} cache_mb",
    "tesa.service.create_blueprint": f"graph * {SERVING}",
    "graph.related": "term limit * relations min_weight",
    "graph.path": "source target",
    "graph.groups": "term limit",
    "graph.suggest": "start limit",
    "graph.with_terms": "terms measure limit",
    "graph.export": "path format * min_weight relations terms depth",
    "graph.adapt": f"catalog * progress {READING} {ACCESS}",
    "graph.save": "path",
    "expander.expand": f"query * {EXPANDING}",
    "expander.rewrite": "body * fields strength match",
    "expander.explain": "body * fields strength match",
    "expansion.to_elasticsearch": "fields",
    "expander.related_searches": "query limit",
    "expansion.to_solr": "fields",
    "expansion.to_dict": "dialect",
    "measure.score": "a b",
    "measure.scores": "pairs",
    "measure.parts": "pairs",
    "measure.knows": "texts",
}

ATTRIBUTES = {
    "tesa": "Expansion Index TesaError OptionError UnknownTermError",
    "graph": "info to_networkx __len__ __contains__",
    "edge": "source term weight relation sources sense",
    "group": "label terms",
    "suggestion": "term document_frequency",
    "exported": "terms links left_out",
    "expansion": "query corrected concepts terms truncated mode notice to_lucene to_solr to_dict",
    "concept": "text start end term",
    "addition": "term weight relation from_ sources reason finds",
    "index": "__len__",
    "report": "summary files records documents no_abstract no_title empty bad first_bad other_files "
    "repeated_ids shared_ids revised deleted first_empty first_other columns remarks",
    "measure": "name",
    "error": "option problem",
}

MEASURE_OPTIONS = {
    "tesa": "size",
    "esa": "size",
    "ds": "size cutoff",
    "ngd": "within counts total",
    "wlm": "wikipedia",
    "wordnet": "",
    "combined": "parts",
    "blend": "size thesauri wordnet",
}

FLAGS = {
    "": "version",
    "download pubmed": "files to url",
    "index": f"to append replace shards {READING} {ACCESS}",
    "build": f"o output thesaurus catalog no_wordnet wikipedia weigh_by encoder encoder_model sample "
    f"{READING} {ACCESS}",
    "adapt": f"g graph catalog o output {READING} {ACCESS}",
    "expand": f"g graph rules settings index format {EXPANDING}",
    "rewrite": "g graph rules settings index fields mapping explain strength match",
    "related": "g graph rules limit min_weight relations json",
    "path": "g graph rules json",
    "check-rules": "g graph strict json",
    "info": "json",
    "relate": f"measure json {MEASURING} {ACCESS}",
    "export": "g graph format o output rules min_weight relations term depth",
    "serve": "g graph rules settings index catalog fields title_field abstract_field host port workers "
    "api_key_file cors_origin access_log log_queries cache_mb config edit_key_file record_url",
    "eval pairs": f"measure unknown sizes scale encoding report json {MEASURING} {ACCESS}",
    "eval search": "split g graph no_wordnet rules settings live index engine fields strength losses tune "
    "catalog judgements queries min_rating tags corpus thesaurus title_field abstract_field id_field "
    f"plot json {ACCESS}",
    "audit": "g graph catalog rules settings against against_rules json html explorer rows top log_format "
    "query_column count_column encoding fields title_field abstract_field strength match operator "
    "minimum_should_match syntax",
}

# The parameters, then the keys of the answer.
EXPANSION = "query corrected concepts terms truncated mode notice elasticsearch lucene solr"
ROUTES = {
    "GET /expand": (f"q dialect {EXPANDING}", EXPANSION),
    "POST /expand": (f"q dialect {EXPANDING}", EXPANSION),
    "POST /expand/batch": (f"queries {EXPANDING}", "expansions"),
    "GET /search": (f"q size offset {EXPANDING}", "expansion plain expanded"),
    "POST /search": (f"q size offset {EXPANDING}", "expansion plain expanded"),
    "GET /related": ("term limit relations min_weight", "term related"),
    "GET /path": ("from to", "path"),
    "GET /groups": ("term limit", "term groups"),
    "GET /suggest": ("q limit", "suggestions"),
    "GET /reading": ("q", "parts unknown"),
    "GET /related-searches": ("q limit", "searches"),
    "GET /rules": ("", "revision live_revision"),
    "GET /rules/lines": ("", "revision lines"),
    "POST /rules/check": ("add remove", "warnings"),
    "POST /rules/save": ("add remove revision", "revision"),
    "POST /preview/expand": (f"q add remove {EXPANDING}", EXPANSION),
    "POST /preview/search": (f"q add remove size {EXPANDING}", "expansion plain expanded"),
    "GET /info": ("", "format_version terms edges relations sources search live"),
    "GET /healthz": ("", "status"),
    "GET /readyz": ("", "status version stale"),
}


@pytest.fixture(scope="module")
def public(graph, corpus_file, tmp_path_factory):
    folder, expander = tmp_path_factory.mktemp("surface"), tesa.Expander(graph)
    return SimpleNamespace(
        tesa=tesa,
        graph=graph,
        edge=graph.related("diabetes")[0],
        group=graph.groups("diabetes")[0],
        suggestion=graph.suggest("diab")[0],
        exported=graph.export(folder / "edges.csv", "csv"),
        expander=expander,
        expansion=(expansion := expander.expand("diabetes")),
        concept=expansion.concepts[0],
        addition=expansion.terms[0],
        report=tesa.write_index(corpus_file, folder / "index"),
        index=(index := tesa.open_index(folder / "index")),
        measure=tesa.measure("tesa", index),
        error=tesa.OptionError("limit", "is too high"),
    )


@pytest.fixture(scope="module")
def client(graph):
    return tesa.service.create_app(graph).test_client()


def missing(promised, found):
    return set(promised.split()) - set(found)


def keywords(function):
    """With the names that `**options` stands for: those of its TypedDict, or else the expander's."""
    for name, parameter in signature(function).parameters.items():
        if parameter.kind is not Parameter.VAR_KEYWORD:
            yield name
        elif parameter.annotation == Unpack["SourceOptions"]:
            yield from SourceOptions.__annotations__
        elif typed := get_args(parameter.annotation):
            yield from typed[0].__annotations__
        else:
            yield from (field.name for field in fields(Options))


@pytest.mark.parametrize("name", CALLS)
def test_a_call_keeps_its_parameters(public, name):
    function = attrgetter(name)(public)
    first, _, named = CALLS[name].partition("*")
    assert list(keywords(function))[: len(first.split())] == first.split()
    assert not missing(named, keywords(function))
    signature(function).bind(*first.split())


@pytest.mark.parametrize("name", ATTRIBUTES)
def test_an_object_keeps_its_attributes(public, name):
    assert [each for each in ATTRIBUTES[name].split() if not hasattr(getattr(public, name), each)] == []


@pytest.mark.parametrize("name", MEASURE_OPTIONS)
def test_a_measure_keeps_its_options(name):
    assert not missing(MEASURE_OPTIONS[name], signature(MEASURES[name]).parameters)


def test_the_formats_keep_their_names():
    read = "pubmed mediawiki jats excel ckan dcat json jsonl medline ris wos scopus csv tsv"
    assert all(map(by_name, read.split()))
    assert not missing("solr elasticsearch querqy graphml gexf json skos csv", EXPORT_FORMATS)


@pytest.mark.parametrize("name", FLAGS)
def test_a_command_keeps_its_flags(name):
    command = main
    for word in name.split():
        command = command.commands[word]
    flags = " ".join("-" * min(len(flag), 2) + flag.replace("_", "-") for flag in FLAGS[name].split())
    assert not missing(flags, (flag for parameter in command.params for flag in parameter.opts))


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_keeps_its_parameters_and_its_keys(client, route):
    described = client.get("/openapi.json").json

    def keys(message):
        name = message["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        return described["components"]["schemas"][name]["properties"]

    (method, path), (asked, answered) = route.split(), ROUTES[route]
    operation = described["paths"][path][method.lower()]
    in_url = [parameter["name"] for parameter in operation.get("parameters", ())]
    assert not missing(asked, keys(operation["requestBody"]) if method == "POST" else in_url)
    assert not missing(answered, keys(operation["responses"]["200"]))


@pytest.mark.parametrize("path", ["/", "/metrics"])
def test_a_route_that_is_not_json_stays(client, path):
    assert client.get(path, buffered=True).status_code == 200


def test_errors_keep_their_kinds_and_cross_processes(public):
    error = pickle.loads(pickle.dumps(public.error))
    assert (type(error), str(error), error.option) == (tesa.OptionError, "limit: is too high", "limit")
    assert {tesa.TesaError, ValueError} <= set(tesa.OptionError.mro())
    assert {tesa.TesaError, LookupError} <= set(tesa.UnknownTermError.mro())
