"""What a mapping tells about the fields that added terms may go to."""

import json

import pytest
from engine_http import call

import tesa

TEXT = {"type": "text"}
SETTINGS = {
    "analysis": {
        "filter": {"grams": {"type": "edge_ngram", "min_gram": 1, "max_gram": 9}},
        "analyzer": {
            "a": {"tokenizer": "standard", "filter": ["lowercase", "grams"]},
            "b": {"tokenizer": "keyword", "filter": ["lowercase"]},
            "c": {"tokenizer": "standard", "filter": ["lowercase", "porter_stem"]},
        },
    }
}
PROPERTIES = {
    "title": TEXT | {"analyzer": "english", "fields": {name: TEXT | {"analyzer": name} for name in "abc"}},
    "abstract": TEXT | {"analyzer": "english", "copy_to": "all", "fields": {"words": TEXT}},
    "all": TEXT,
    "heading": {"type": "alias", "path": "title"},
    "year": {"type": "integer"},
}
DESCRIPTION = {"settings": SETTINGS, "mappings": {"properties": PROPERTIES}}


def added_to(expander, *fields):
    query = expander.rewrite({"multi_match": {"query": "overdose", "fields": fields}}, match="synonyms")
    text = json.dumps(query).partition('{"query": "poisoning", "fields": ')[2]
    return json.JSONDecoder().raw_decode(text)[0] if text else []


@pytest.mark.parametrize(
    ("named", "added"),
    [
        ("title.*", ["title.c"]),
        ("title.a", []),
        ("title.b", []),
        ("all", ["all"]),
        ("heading", ["heading"]),
        ("year", []),
        ("ab*", ["abstract", "abstract.words"]),
    ],
)
def test_added_terms_go_to_the_fields_that_hold_the_text_as_words(small_graph, named, added):
    assert added_to(tesa.Expander(small_graph, mapping=DESCRIPTION), named) == added


@pytest.mark.parametrize("kind", ["keyword", "semantic_text", "search_as_you_type", "sparse_vector"])
def test_a_search_field_of_another_type_is_left_alone(small_graph, kind):
    expander = tesa.Expander(small_graph, mapping={"properties": {"title": {"type": kind}, "abstract": TEXT}})
    assert added_to(expander, "title", "abstract") == ["abstract"]


def test_every_form_of_the_description_is_read(small_graph, portal_of, tmp_path):
    url = portal_of([{"title": "flu"}], PROPERTIES, **SETTINGS).url
    (file := tmp_path / "index.json").write_text(json.dumps(whole := call("GET", url)), "utf-8-sig")
    for mapping in (url, file, str(file), whole, *whole.values(), call("GET", f"{url}?flat_settings=true")):
        assert added_to(tesa.Expander(small_graph, mapping=mapping), "title.*", "all") == ["title.c", "all"]
    no_settings = tesa.Expander(small_graph, mapping=call("GET", f"{url}/_mapping"))
    assert added_to(no_settings, "title.*", "all") == ["all"]


@pytest.mark.parametrize("mapping", [{}, {"title": "text"}, {"properties": {"title": "text"}}, "absent.json"])
def test_what_describes_no_index_is_refused(small_graph, mapping):
    with pytest.raises(tesa.OptionError, match=r"^mapping: "):
        tesa.Expander(small_graph, mapping=mapping)


def test_a_term_that_a_stemmer_would_spoil_goes_to_a_field_that_does_not_stem(graph):
    text = "acquired immunodeficiency syndrome"
    unmapped, mapped = (tesa.Expander(graph, mapping=each) for each in (None, DESCRIPTION))
    sent = '"query": "AIDS", "fields": ["abstract.words"]'
    assert '"AIDS"' not in json.dumps(unmapped.rewrite({"match": {"abstract": text}}))
    assert sent in json.dumps(mapped.rewrite({"match": {"abstract": text}}))
    assert sent in json.dumps(mapped.expand(text).to_elasticsearch())


def test_a_graph_keeps_the_fields_that_its_catalogue_was_read_from(tmp_path):
    (file := tmp_path / "datasets.csv").write_text("name,notes,owner\nFlu,Weekly visits for flu,Smith\n")
    expander = tesa.Expander(tesa.build([file]))
    clauses = [{"match": {field: "influenza"}} for field in ("name", "notes", "title", "owner")]
    report = expander.explain({"bool": {"must": clauses}})
    assert [clause.reason for clause in report.clauses] == [None, None, None, "it is on no search field"]


def test_a_graph_built_from_an_index_keeps_its_mapping(portal_of, tmp_path):
    properties = {"name": TEXT | {"copy_to": "all"}, "all": TEXT, "secret": {"type": "keyword"}}
    portal = portal_of([{"name": "Flu visits"}, {"name": "Influenza tests"}], properties)
    tesa.build(portal.url).save(tmp_path / "portal.tesa")
    graph = tesa.load(tmp_path / "portal.tesa")
    assert portal.ids(tesa.Expander(graph).rewrite({"query": {"match": {"all": "flu"}}})) == {0, 1}
    assert portal.ids({"query": tesa.Expander(graph).expand("flu").to_elasticsearch()}) == {0, 1}
    assert "secret" not in str(graph.info())
