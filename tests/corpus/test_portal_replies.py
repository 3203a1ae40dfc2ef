"""What portals and repositories export, in the shapes of their APIs. The samples are model-written."""

import json

import pytest

import tesa
from tesa.corpus import Document, Report, read
from tesa.errors import TesaError

TITLE, TEXT, TAGS = "Bus stops", "Where buses stop.", ["transit", "bus, local"]
DATASET = {"identifier": {"notation": "7"}, "title": TITLE, "description": TEXT, "keyword": TAGS}
PLAIN = {"id": "7", "title": TITLE, "description": TEXT, "tags": TAGS}
OWNER = {"name": "Roads office", "description": "Runs the roads."}
DOI = {
    "titles": [{"title": TITLE}],
    "descriptions": [{"description": TEXT}, {"descriptionType": "Other"}],
    "subjects": [{"subject": tag} for tag in TAGS],
    "creators": [OWNER],
    "state": "findable",
}
SOCRATA = {
    "resource": {"id": "7", "name": TITLE, "description": TEXT, "columns_name": ["Stop"]},
    "classification": {"tags": [], "domain_tags": TAGS},
    "owner": {"id": "9", **OWNER},
}
DATAVERSE = {"name": TITLE, "global_id": "7", "description": TEXT, "subjects": ["Other"], "keywords": TAGS}
ZENODO = {"id": 7, "metadata": {"title": TITLE, "description": TEXT, "keywords": TAGS, "license": OWNER}}
REPLIES = {
    "dcat-us-3": {"title": "All", "creator": [{"name": "County"}], "catalog": [{"dataset": [DATASET]}]},
    "socrata": {"results": [SOCRATA], "resultSetSize": 1, "warnings": []},
    "arcgis": {"data": [{"id": "7", "attributes": {"name": TITLE, "description": TEXT, "tags": TAGS}}]},
    "ogc": {"links": [{"title": "This page"}], "features": [{"id": "7", "properties": PLAIN}]},
    "datacite": {"data": [{"id": "7", "attributes": DOI}], "meta": {"states": [{"title": "Findable"}]}},
    "one doi": {"data": {"id": "7", "attributes": DOI}},
    "dataverse": {"status": "OK", "data": {"q": "*", "items": [DATAVERSE]}},
    "zenodo": {"aggregations": {"type": {"buckets": []}}, "hits": {"hits": [ZENODO], "total": 1}},
    "ckan": {"result": {"search_facets": {"tags": {"items": [{"name": "x"}]}}, "results": [PLAIN]}},
    "one package": {"success": True, "result": PLAIN | {"resources": [OWNER, OWNER]}},
    "unknown": {"count": 1, "stops": [PLAIN]},
}


def found(tmp_path, content, name="a.json"):
    (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
    records = list(read(tmp_path / name, report := Report()))
    return [record for record in records if isinstance(record, Document)], report.summary()


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("name", REPLIES)
def test_one_rule_finds_the_records_and_their_fields(tmp_path, name, indent):
    for pages in (1, 2):
        documents, _ = found(tmp_path, (json.dumps(REPLIES[name], indent=indent) + "\n") * pages)
        assert [(d.id, d.title, d.abstract, list(d.keywords)) for d in documents] == [
            ("7", TITLE, TEXT, TAGS)
        ] * pages


@pytest.mark.parametrize("name", sorted(REPLIES.keys() - {"unknown"}))
def test_replies_may_be_the_items_of_an_array(tmp_path, name):
    documents, _ = found(tmp_path, [REPLIES[name], PLAIN, [PLAIN], REPLIES[name]])
    assert [(d.title, list(d.keywords)) for d in documents] == [(TITLE, TAGS)] * 4


def test_a_catalogue_is_opened_wherever_it_stands(tmp_path):
    catalogue = {"identifier": "all", "title": "All", "dataset": [DATASET, PLAIN]}
    for content, name in (
        ([catalogue], "a.json"),
        ({"results": [catalogue]}, "a.json"),
        (catalogue, "a.jsonl"),
    ):
        assert [document.title for document in found(tmp_path, content, name)[0]] == [TITLE] * 2
    with pytest.raises(TesaError, match="line 3"):
        found(tmp_path, f'[\n{{"dataset": [{json.dumps(PLAIN)},\n5]}}]')


@pytest.mark.parametrize("lists", [{"items": [OWNER]}, {"hasPart": [OWNER]}, {"dataset": ["census"]}])
def test_an_item_with_text_stays_a_record(tmp_path, lists):
    assert [document.title for document in found(tmp_path, [PLAIN | lists])[0]] == [TITLE]


@pytest.mark.parametrize(
    ("keywords", "field", "expected"),
    [
        ({"fr": ["autobus"], "en": ["bus"]}, None, ("bus",)),
        ({"fr": ["autobus"], "en": ["bus"]}, "translated.fr", ("autobus",)),
        ({"fr": ["autobus"], "de": ["Bus"]}, None, ("autobus", "Bus")),
        ({"en": "bus, tram"}, None, ("bus", "tram")),
        ({}, None, ()),
    ],
)
def test_translated_keywords_follow_the_title(keywords, field, expected):
    record = {"title": TITLE, "translated": {"fr": "Arrêts"}, "keywords": keywords}
    assert [document.keywords for document in read([record], Report(), title_field=field)] == [expected]


def test_what_a_catalogue_has_besides_datasets_is_counted(tmp_path):
    parts = [{"title": "Parks", "dataset": [PLAIN], "hasPart": [{"dataset": [PLAIN]}]}, "urn:elsewhere"]
    documents, summary = found(tmp_path, {"service": [OWNER], "dataset": [DATASET], "catalog": parts})
    assert len(documents) == 3
    assert "list no datasets: 1" in summary
    assert "in other lists: 1 (the first: a.json, 'service')" in summary


def test_a_line_with_text_is_a_record_whatever_lists_it_has(tmp_path):
    documents, _ = found(tmp_path, (json.dumps({"title": TITLE, "items": [OWNER]}) + "\n") * 2)
    assert [document.title for document in documents] == [TITLE] * 2
    documents, _ = found(tmp_path, {"title": TITLE, "authors": [{"name": "County"}]})
    assert [document.title for document in documents] == [TITLE]


@pytest.mark.parametrize(
    "mark",
    [
        {"private": True},
        {"state": ["draft"]},
        {"versionState": "DRAFT"},
        {"attributes": {"access": "private"}},
    ],
)
def test_a_record_that_is_not_public_is_skipped_and_counted(tmp_path, mark):
    public = PLAIN | {"private": False, "state": "active"}
    draft = {"id": "7", "title": "Secret", **mark}
    for records in ([public, draft], [draft, public]):
        documents, summary = found(tmp_path, records)
        assert [document.title for document in documents] == [TITLE]
        assert (
            "Private, draft and deleted records skipped: 1 (the first: a.json, record '7', where" in summary
        )
        assert tesa.write_index(tmp_path / "a.json", tmp_path / "index", mode="replace").documents == 1


def test_a_table_marks_its_rows_too(tmp_path):
    documents, summary = found(tmp_path, "Title,Private\nGout,FALSE\nSecret,TRUE\n", "a.csv")
    assert [document.title for document in documents] == ["Gout"]
    assert "where Private is true" in summary


@pytest.mark.parametrize(("yes", "no"), [("t", "f"), ("1.0", "0.0"), ("Y", "N")])
def test_true_and_false_are_read_as_any_program_writes_them(tmp_path, yes, no):
    rows = f"title,private,published\nGout,{no},{yes}\nSecret,{yes},\nDraft,,{no}\nFlu,,\n"
    assert [document.title for document in found(tmp_path, rows, "a.csv")[0]] == ["Gout", "Flu"]


def test_the_published_record_of_closed_data_is_read(tmp_path):
    documents, _ = found(tmp_path, {"dataset": [DATASET | {"accessLevel": "non-public"}]})
    assert [document.title for document in documents] == [TITLE]


def test_a_record_that_turns_private_leaves_the_index(tmp_path):
    found(tmp_path, [PLAIN, {"id": "8", "title": "Gout"}])
    tesa.write_index(tmp_path / "a.json", tmp_path / "index")
    found(tmp_path, [PLAIN | {"private": True}])
    assert tesa.write_index(tmp_path / "a.json", tmp_path / "index", mode="append").documents == 1


def test_addresses_are_removed_and_counted(tmp_path):
    text = "Ask jo.o'hare+x@mail.example.org or mailto:A@EXAMPLE.ORG. Fe3O4@SiO2.The P@10 of @county"
    (document,), summary = found(tmp_path, [{"title": "Gout", "text": text, "tags": ["a@example.org", "b"]}])
    assert (document.abstract, document.keywords) == ("Ask … or …. Fe3O4@SiO2.The P@10 of @county", ("b",))
    assert "E-mail addresses removed: 3" in summary


def harvest(*records):
    return (
        '<?xml version="1.0"?><OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">'
        f"<ListRecords>{''.join(records)}<resumptionToken/></ListRecords></OAI-PMH>"
    )


def oai_record(id):
    return (
        f"<record><header><identifier>oai:x:{id}</identifier></header><metadata>"
        '<o:dc xmlns:o="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/">'
        f"<dc:title>{TITLE}</dc:title><dc:description>{TEXT}</dc:description><dc:subject>transit</dc:subject>"
        "<dc:subject/><dc:identifier>urn:other</dc:identifier></o:dc></metadata></record>"
    )


def test_a_later_harvest_revises_and_deletes(tmp_path):
    documents, _ = found(tmp_path, harvest(oai_record(1), oai_record(2)), "a.xml")
    assert documents[0] == Document("oai:x:1", TITLE, TEXT, ("transit",), "oai")
    gone = '<record><header status="deleted"><identifier>oai:x:1</identifier></header></record>'
    found(tmp_path, harvest(gone, oai_record(2)), "b.xml")
    report = tesa.write_index([tmp_path / "a.xml", tmp_path / "b.xml"], tmp_path / "index")
    assert (report.records, report.revised, report.deleted, report.documents) == (4, 1, 1, 1)
    with pytest.raises(TesaError, match="answered badResumptionToken"):
        found(tmp_path, harvest('<error code="badResumptionToken"/>'), "c.xml")


def test_records_without_ids_are_appended_and_replace_only_themselves(tmp_path):
    tesa.write_index([{"title": "Gout"}], tmp_path / "index")
    for _ in range(2):
        assert tesa.write_index([{"title": "Flu"}], tmp_path / "index", mode="append").documents == 2
