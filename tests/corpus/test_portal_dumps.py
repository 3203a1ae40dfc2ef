"""DCAT-AP and Elasticsearch dumps. The samples are model-written."""

import json

import pytest
import rdflib

from tesa.corpus import Report, read

CATALOG = """# A portal's export
@prefix dcat: <http://www.w3.org/ns/dcat#> .
@prefix dct: <http://purl.org/dc/terms/> .
<urn:portal> a dcat:Catalog ; dct:title "The portal" ; dcat:dataset <urn:a>, <urn:b>, <urn:elsewhere> .
<urn:a> a dcat:Dataset ; dct:identifier "7" ; dct:title "Gicht"@de, "Gout"@en-GB ;
    dct:description "<p>Urate</p>" ; dcat:keyword "joint"@en, "Gelenk"@de, "diet"@en ;
    dcat:distribution [ a dcat:Distribution ; dct:title "CSV" ] .
<urn:b> a dcat:Dataset ; dct:title "Grippe"@fr .
[] a dcat:Dataset ; dct:title "Asthma" .
"""
HITS = [
    {"_index": "a", "_id": f"h{n}", "_source": {"id": 0, "title": "Gout", "about": "Urate"}} for n in (1, 2)
]
REPLY = {"took": 1, "timed_out": False, "_shards": {"total": 1}}


def rows(source, report=None, **options):
    return [(d.id, d.title, d.abstract, d.keywords) for d in read(source, report or Report(), **options)]


@pytest.mark.parametrize(
    ("name", "syntax"),
    [("a.ttl", None), ("a.nt", "nt"), ("a.rdf", "pretty-xml"), ("a.xml", "xml"), ("a", "xml")],
)
def test_dcat_ap_gives_its_datasets_in_english_where_it_can(tmp_path, name, syntax):
    text = rdflib.Graph().parse(data=CATALOG).serialize(format=syntax) if syntax else CATALOG
    (tmp_path / name).write_text(text)
    assert rows(tmp_path / name, report := Report()) == [
        ("1", "Asthma", "", ()),
        ("7", "Gout", "Urate", ("diet", "joint")),
        ("urn:b", "Grippe", "", ()),
    ]
    assert f"in another language: 1 (the first: {name}, urn:b)" in report.summary()
    assert report.first_empty == f"{name}, record 'urn:elsewhere'"


def test_a_thesaurus_in_a_folder_is_no_catalogue(tmp_path):
    (tmp_path / "a.ttl").write_text(CATALOG)
    (tmp_path / "b.ttl").write_text("@prefix skos: <http://www.w3.org/2004/02/skos/core#> .")
    assert len(rows(tmp_path, report := Report())) == 3
    assert "1 file of another type skipped (the first: b.ttl)" in report.summary()


@pytest.mark.parametrize(
    "values",
    [HITS, [HITS], [{"hits": {"hits": HITS}}], [REPLY | {"hits": {"total": {}, "hits": [h]}} for h in HITS]],
    ids=["lines", "array", "filtered reply", "pages"],
)
def test_an_elasticsearch_dump_gives_the_fields_of_its_source(tmp_path, values):
    (path := tmp_path / "a.json").write_text("\n".join(map(json.dumps, values)))
    assert rows(path) == rows(HITS) == [("h1", "Gout", "", ()), ("h2", "Gout", "", ())]
    for name in ("about", "_source.about"):
        assert rows(path, abstract_field=name, id_field="id")[0] == ("0", "Gout", "Urate", ())
