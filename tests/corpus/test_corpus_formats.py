import bz2
import gzip
import io
import json
import sys
import tarfile
import tracemalloc

import openpyxl
import pytest
from click.testing import CliRunner

import tesa
from tesa.cli.building import build, index
from tesa.corpus import Report, read
from tesa.errors import OptionError, TesaError
from tesa.thesauri.reading import read_thesaurus

TITLE, TEXT = "Serum B<sub>12</sub> in <i>E. coli</i> infection", "Sjögren's, and gout."
EXPECTED = ("7", "Serum B12 in E. coli infection", TEXT, ("joint", "urate"))
RECORD = {"ID": 7, "Name": TITLE, "Description": f"<p>{TEXT}</p>", "Tags": ["joint", "urate"]}
PACKAGE = {"id": "7", "name": "b12", "title": TITLE, "notes": TEXT, "tags": [{"name": "joint"}, "urate"]}
DATASET = {"identifier": "7", "title": TITLE, "description": TEXT, "keyword": ["joint", "urate"]}
JATS = f"""<!DOCTYPE article SYSTEM "jats.dtd">
<article><front><article-meta><article-id pub-id-type="pmid">7</article-id>
<title-group><article-title>Serum B<sub>12</sub> in <italic>E. coli</italic> infection</article-title>
</title-group><abstract abstract-type="teaser"><p>Read on.</p></abstract>
<abstract><sec><title>Aims</title><p>Sj&ouml;gren's,</p></sec><sec><title>Methods</title><p>and gout.</p>
</sec></abstract><kwd-group><kwd>joint</kwd><kwd>urate</kwd></kwd-group></article-meta></front>
<body><sec><title>Results</title><p>It fell [<xref ref-type="bibr">1</xref>].</p></sec></body>
<back><ref-list><ref><article-title>{TEXT}</article-title></ref></ref-list></back></article>
"""
SAMPLES = {
    "a.nbib": f"PMID- 7\nTI  - {TITLE}\nAB  - AIMS: Sjögren's,\n      and gout.\nOT  - *joint\nOT  - urate\n",
    "a.ris": f"TY  - JOUR\nID  - 7\nTI  - {TITLE}\nAB  - {TEXT} © 2020 Press\nKW  - joint\nurate\nER  - \n",
    "wos.txt": f"FN Web of Science\nVR 1.0\nPT J\nTI {TITLE}\nDE joint;\n   urate\nAB {TEXT}\nUT 7\nER\nEF\n",
    "scopus.csv": "Title,Source title,Abstract,Author Keywords,EID\n"
    f'{TITLE},J,"{TEXT} © 2020 Press",joint; urate,7\n',
    "a.csv": f'Id,NAME,Notes,Tags\n7,{TITLE},"{TEXT}","joint, urate"\n',
    "a.tsv": f"id\ttitle\tabstract\tkeywords\n7\t{TITLE}\t{TEXT}\tjoint;urate\n",
    "array.json": json.dumps([RECORD], indent=1, ensure_ascii=False),
    "a.jsonl": json.dumps(RECORD, ensure_ascii=False),
    "data.json": json.dumps({"conformsTo": "v1.1", "dataset": [DATASET]}),
    "ckan.json": json.dumps({"help": "", "success": True, "result": {"count": 1, "results": [PACKAGE]}}),
    "a.nxml": JATS,
}
SAVINGS = {
    "clean": str.encode,
    "windows": lambda text: ("\ufeff\n" + text).replace("\n", "\r\n").encode(),
    "spaced": lambda text: text.replace("\n", "\n\n").encode(),
    "compressed": lambda text: gzip.compress(text.encode()),
}


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


def rows(*sources, report=None, **options):
    return [(d.id, d.title, d.abstract, d.keywords) for d in read(sources, report or Report(), **options)]


def texts(*sources, **options):
    return [row[1:3] for row in rows(*sources, **options)]


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for row in cells:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def archive(members):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as tar:
        for name, text in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(text.encode())
            tar.addfile(info, io.BytesIO(text.encode()))
    return data.getvalue()


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_gives_the_same_document_under_any_name(save, name, saving):
    content = SAVINGS[saving](SAMPLES[name])
    assert rows(save(name, content), save("export", content)) == [EXPECTED] * 2


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize("name", ["a.nbib", "a.ris", "wos.txt", "a.csv", "a.tsv", "array.json", "a.jsonl"])
def test_another_encoding_is_named_and_never_guessed(save, name, encoding):
    path = save(name, SAMPLES[name].encode(encoding))
    with pytest.raises(TesaError, match="--encoding"):
        rows(path)
    assert rows(path, save("a.nxml", JATS), encoding=encoding) == [EXPECTED] * 2


def test_a_folder_mixes_formats_and_only_pmids_are_shared(save, tmp_path):
    for name, content in {**SAMPLES, "README.txt": "Exports, by title.\n", "~$a.xlsx": "lock"}.items():
        save(name, content)
    report = tesa.write_index(tmp_path, tmp_path / "index")
    assert (report.records, report.revised, report.documents, report.other_files) == (11, 1, 10, 1)


def test_an_indented_line_is_no_medline_tag(save):
    path = save("a.nbib", "PMID- 1\nTI  - Levels of\n      IL  - 6 in gout\n\nPMID- 2\nBTI - Gout\n")
    assert texts(path) == [("Levels of IL - 6 in gout", ""), ("Gout", "")]


def test_a_pmid_is_revised_and_deleted_across_formats(save, tmp_path):
    files = [
        save("a.nbib", "PMID- 1\nTI  - Old\n\nPMID- 2\nTI  - Gout\n"),
        save("b.nbib", "PMID- 1\nTI  - New"),
    ]
    assert tesa.write_index(files, tmp_path / "a").documents == 2
    assert tesa.open_index(tmp_path / "a").hit_counts([["old"], ["new"]]).tolist() == [0, 1]
    deletion = "<PubmedArticleSet><DeleteCitation><PMID>1</PMID></DeleteCitation></PubmedArticleSet>"
    report = tesa.write_index([*files, save("c.xml", deletion)], tmp_path / "b")
    assert (report.revised, report.deleted, report.documents) == (1, 1, 1)


@pytest.mark.parametrize("gap", ["  -", " -", "\xa0\xa0-", "  –"])
def test_every_ris_record_is_read(save, gap):
    record = "Record #{0} of 2\r\nTY  - JOUR\r\nAB  -\r\nT1  - Gout {0}\r\nN2  - Urate.\r\nER  -\r\n\r\n"
    content = "\ufeff" + (record.format(1) + record.format(2)).replace("  -", gap)
    assert texts(save("a.ris", content)) == [("Gout 1", "Urate."), ("Gout 2", "Urate.")]


def test_jats_gives_its_body_by_option_and_from_an_archive(save):
    members = {"x/a.nxml": JATS, "x/b.nxml": JATS[:300], "x/figure.jpg": "", "x/data.xml": "<table/>"}
    path, report = save("pmc.tar.gz", gzip.compress(archive(members))), Report()
    with pytest.raises(TesaError, match=r"pmc\.tar\.gz/x/b\.nxml, line 5: the XML is truncated"):
        rows(path)
    assert texts(path, report=report, full_text=True, skip_bad=True) == [(EXPECTED[1], f"{TEXT} It fell.")]
    assert (report.bad, report.other_files) == (1, 2)


def test_a_wikipedia_dump_gives_the_prose_of_its_articles(save):
    text = (
        "{{Infobox|name=x}}[[File:Toe.jpg|thumb|A toe]]\n'''Gout''' ({{IPA|x}}) is an [[arthritis]] of "
        "[[joint|joints]].&lt;ref&gt;A book&lt;/ref&gt;\n== Cause ==\n:{|\n| cell\n|}\n* [[Urate]]\n"
        "[[Category:Diseases]] [[de:Gicht]]\n== References ==\nMore books"
    )
    pages = [("Gout", 0, ""), ("Podagra", 0, '<redirect title="Gout"/>'), ("Talk:Gout", 1, "")]
    page = "<page><title>{}</title><ns>{}</ns>{}<revision><text>{}</text></revision></page>"
    dump = f"<mediawiki>{''.join(page.format(*parts, text) for parts in pages)}</mediawiki>"
    path = save("wiki.xml.bz2", bz2.compress(dump.encode()))
    assert texts(path, report=(report := Report())) == [("Gout", "Gout is an arthritis of joints. Urate")]
    assert report.remarks == {
        "Redirects passed over": (1, "wiki.xml.bz2, 'Podagra'"),
        "Pages passed over, being no articles": (1, "wiki.xml.bz2, 'Talk:Gout'"),
    }


@pytest.mark.parametrize(
    "content",
    [
        'Title\nExported in May;\n;\ntitle;notes\n;\nGout;"Urate, mostly"\n;\n',
        "sep=;\ntitle;notes;\nGout;Urate, mostly;\ntitle;notes;\n",
        ' Title , Notes\rGout, "Urate, mostly"\r',
        "title|notes\nGout|Urate, mostly",
    ],
)
def test_a_table_is_read_as_people_save_it(save, content):
    assert texts(save("a.csv", content)) == [("Gout", "Urate, mostly")]


def test_long_cells_and_bare_quotes_in_tsv_are_text(save):
    path = save("a.tsv", f'title\tnotes\n"Gout\t{"a" * 200_000}\n"Flu" shots\tb\n')
    assert texts(path) == [('"Gout', "a" * 200_000), ('"Flu" shots', "b")]


def test_a_workbook_gives_its_tables_and_not_its_notes(save):
    table = [["Our data"], [], ["ID", "Title", "Description"], [7, "Gout", "Urate"], [], [None, 1984, "#N/A"]]
    path = save("a.xlsx", workbook(About=[["Notes"], ["Made in May"]], Data=table))
    assert rows(path) == [("7", "Gout", "Urate", ()), ("Data!6", "1984", "", ())]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Ref,name,Heading,Body.Text\nx,slug,Gout,Urate\n"),
        ("a.json", '[{"Ref": "x", "name": "slug", "Heading": "Gout", "Body": {"Text": "Urate"}}]'),
        ("", {"Ref": "x", "name": "slug", "Heading": "Gout", "Body": {"Text": "Urate"}}),
    ],
)
def test_fields_can_be_named_and_a_wrong_name_lists_the_right_ones(save, name, content):
    source = save(name, content) if name else content
    named = {"id_field": "ref", "title_field": "heading", "abstract_field": "body.text"}
    assert rows(source, **named) == [("x", "Gout", "Urate", ())]
    with pytest.raises(OptionError, match=r"title_field: .*'Headline'.*'Heading'"):
        rows(source, **named | {"title_field": "Headline"})


def test_a_format_can_be_named(save):
    path = save("a.dat", "Heading\nGout\n")
    assert texts(path, format="csv", title_field="Heading") == [("Gout", "")]
    for option in ("format", "encoding"):
        with pytest.raises(OptionError, match=option):
            rows(path, **{option: "other"})


def test_records_that_repeat_an_id_are_kept_and_counted(save, tmp_path):
    report = tesa.write_index(save("a.csv", "id,title\n1,Gout\n1,Flu\n1,Mumps\n"), tmp_path / "index")
    assert (report.documents, report.repeated_ids, report.revised) == (3, 2, 0)
    assert "2 with an id that its file has already used" in report.summary()


def test_a_long_array_and_joined_replies_are_read_whole(save):
    results = [{"title": f'Gout "{n}"', "notes": "é" * (n % 97), "size": n * 1.5} for n in range(1500)]
    reply = json.dumps({"success": True, "result": {"results": results}})
    assert texts(save("a.json", f"{reply}\n{reply}")) == [(r["title"], r["notes"]) for r in results] * 2


BAD_RECORDS = [
    ("a.csv", "title,notes\nFlu,a,b\nGout,\n", "line 2: the row has 3 cells"),
    ("a.csv", 'title,notes\n"Flu,a\nGout,\n', "line 2: a quote is not closed"),
    ("a.csv", b"title,notes\nFl\xfc,a\nGout,\n", "line 2: byte 3 is not UTF-8"),
    ("a.jsonl", '{"title": "Gout"}\n{"title": "Flu"} x\n', "line 2: not one whole JSON object"),
    ("a.json", '[{"title": "Gout"},\n{"title": {}}]', 'line 2: "title" must hold text'),
    ("a.ris", "TY  - JOUR\nTI  - Gout\nER  -\nTY  - JOUR\nTI  - Fl", "line 4: the record has no closing ER"),
    ("a.txt", "PT J\nTI Flu\nPT J\nTI Gout\nER\n", "line 1: the record has no closing ER"),
    ("a.nbib", "PMID- \nTI  - Flu\n\nPMID- 2\nTI  - Gout\n", "line 1: the record has no PMID"),
    (
        "a.xml",
        "<PubmedArticleSet>\n<PubmedArticle/><PubmedBookArticle><BookDocument><PMID>1</PMID>"
        "<ArticleTitle>Gout</ArticleTitle></BookDocument></PubmedBookArticle></PubmedArticleSet>",
        "line 2: the record has no PMID",
    ),
]


@pytest.mark.parametrize(("name", "content", "message"), BAD_RECORDS)
def test_a_bad_record_stops_the_run_or_is_counted(save, name, content, message):
    path, report = save(name, content), Report()
    with pytest.raises(TesaError, match=f"{name}, {message}"):
        rows(path)
    assert texts(path, report=report, skip_bad=True) == [("Gout", "")]
    assert f"1 bad record skipped (the first: {path}, {message}" in report.summary()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "Heading;Story\nGout;Urate\n", "it has 'Heading', 'Story'. Name them with --title-field"),
        ("a.json", '[{"title": "Gout"},\n{"title": "Fl', "line 2: malformed or truncated JSON"),
        ("a.json", '[{"title": "Gout"}\n{"title": "Flu"}]', "line 2: malformed JSON"),
        ("a.json", '[{"a":' + "[" * 5000, "nested too deeply"),
        ("a.xlsx", b"PK\x03\x04 and no more", "the workbook is damaged"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1", r"not an \.xlsx workbook"),
        ("a.tar", archive({"a.nxml": JATS})[:900], "the archive is truncated"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_file_is_refused_even_where_bad_records_are_skipped(save, name, content, message):
    with pytest.raises(TesaError, match=message):
        rows(save(name, content), skip_bad=True)


@pytest.mark.parametrize(
    ("name", "start"), [("a.ris", "TY  - JOUR\n"), ("a.csv", 'title,notes\n"'), ("a.json", '[{"title": "')]
)
def test_an_oversized_record_is_refused_inside_a_compressed_file(save, name, start):
    megabyte = gzip.compress(b"a" * 999_999 + b"\n", 1)
    with pytest.raises(TesaError, match="a record is larger than the limit"):
        rows(save(f"{name}.gz", gzip.compress(start.encode()) + megabyte * 100))


@pytest.mark.parametrize(
    ("name", "start", "record", "end"),
    [
        ("a.ris", "", "TY  - JOUR\nID  - {}\nTI  - {}\nER  -\n", ""),
        ("a.csv", "id,title\n", "{},{}\n", ""),
        ("a.json", "[", '{{"id": {}, "title": "{}"}},', "{}]"),
    ],
)
def test_memory_does_not_grow_with_the_file(save, name, start, record, end):
    path = save(name, start + "".join(record.format(n, "gout " * 400) for n in range(2000)) + end)
    next(read(path, Report()))
    tracemalloc.start()
    count = sum(1 for _ in read(path, Report()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 2000
    assert peak < path.stat().st_size / 4


@pytest.mark.parametrize(
    ("library", "content", "extra"),
    [("openpyxl", b"PK\x03\x04", "excel"), ("mwparserfromhell", b"<mediawiki>", "wikipedia")],
)
def test_a_missing_library_names_its_extra(save, monkeypatch, library, content, extra):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(TesaError, match=rf"tesa\[{extra}\]"):
        rows(save("export", content))


def run(command, *arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False).output


def test_field_names_describe_the_catalogue_and_the_encoding_every_text(save, tmp_path):
    corpus = save(
        "corpus.csv", "title,notes\nGout,Urate crystals\nGout diet,Urate\nFlu,[No abstract available]\n"
    )
    catalog = save("catalog.csv", "Heading\nGout in Malmö\nFlu visits\n".encode("cp1252"))
    thesaurus = save("synonyms.txt", "gout, podagré\n".encode("cp1252"))
    graph = tmp_path / "a.tesa"
    flags = ["-o", graph, "--no-wordnet", "--title-field", "heading", "--encoding", "cp1252"]
    output = run(build, corpus, "--catalog", catalog, "--thesaurus", thesaurus, *flags)
    assert "Read 3 records from 1 file: 1 with no abstract" in output
    assert "Catalogue: Read 2 records from 1 file: 2 with no abstract" in output
    assert tesa.load(graph).related("podagré")[0].term.lower() == "gout"

    run(index, corpus, "--to", tmp_path / "index")
    assert "Catalogue: Read 3 records" in run(build, catalog, "--catalog", tmp_path / "index", *flags)


@pytest.mark.parametrize("separator", [";", "\t"])
def test_a_synonym_list_saved_from_a_spreadsheet_names_its_separator(save, separator):
    with pytest.raises(TesaError, match="line 2: synonyms are separated by commas"):
        read_thesaurus(save("synonyms.txt", f"gout, podagra\nflu{separator}influenza\n"))
