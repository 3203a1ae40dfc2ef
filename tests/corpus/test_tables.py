"""No table is misread in silence: it comes back whole, or the summary or an error says why not."""

import csv
import random

import openpyxl
import pytest

from tesa.corpus import Document, Report, read
from tesa.corpus.boilerplate import without_boilerplate
from tesa.corpus.markup import plain_text
from tesa.errors import TesaError

PIECES = [*'""\',;|\t\n \\#é😀\u2028', '""', "\n\n", "title", "text", "name", "id", "Gout", "12", "<script>"]


@pytest.fixture
def table(tmp_path):
    def table(name, content, **options):
        if content is not None:
            (tmp_path / name).write_text(content, encoding="utf-8")
        report = Report()
        return [(d.title, d.abstract) for d in read(tmp_path / name, report, **options)], report.summary()

    return table


def filled(row):
    return [cell.strip() for cell in row if cell.strip()]


def save_workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(path)


@pytest.mark.parametrize("separator", [",", ";", "|", "\t", None], ids=repr)
def test_a_table_with_any_text_in_its_cells_comes_back_whole(table, tmp_path, separator):
    for seed in range(300 if separator else 30):
        rng = random.Random(seed)
        header = ["title", *rng.sample(["abstract", "year", "", "type"], rng.randint(1, 4))]
        rng.shuffle(header)
        rows = [["".join(rng.choices(PIECES, k=rng.randint(0, 5))) for _ in header] for _ in range(6)]
        rows.append(["last"] * len(header))
        name = {None: "a.xlsx", "\t": "a.tsv"}.get(separator, "a.csv")
        if separator:
            with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
                quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
                csv.writer(file, delimiter=separator, quoting=quoting).writerows([header, *rows])
        else:
            save_workbook(tmp_path / name, Data=[header, *rows])
        data = [row for row in rows if filled(row) != filled(header)]  # a repeat of the header is no record
        breaks = ["\n\n" if name == "abstract" else " " for name in header]
        records = (dict(zip(header, map(plain_text, row, breaks), strict=True)) for row in data)
        documents = (without_boilerplate(Document("", r["title"], r.get("abstract", ""))) for r in records)
        expected = [(d.title, d.abstract) for d in documents if d.title or d.abstract]
        if separator == "\t":  # a cell with a line break and then a tab can be read in two ways
            assert table(name, None, format="csv")[0] == expected, seed
            if "--format csv" in table(name, None, skip_bad=True)[1]:
                continue
        assert table(name, None)[0] == expected, seed


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (",title,type\n0,Flu,Dataset\n1,Gout,Text\n", [("Flu", ""), ("Gout", "")]),
        ("Field,Description,Type\nage,Years,number\nname,Patient,text\n", [("", "Years"), ("", "Patient")]),
        ("Name,Type\ntitle,text\nage,number\n", [("title", ""), ("age", "")]),
    ],
)
def test_a_valid_first_row_is_the_header(table, content, expected):
    assert table("a.csv", content)[0] == expected


def test_data_under_unknown_names_is_no_header_unless_a_flag_says_so(table):
    content = "Field,Label,Type\nname,Patient,text\nzip,Postal code,text\n"
    with pytest.raises(TesaError, match=r"it has 'Field', 'Label', 'Type'\. Name them with --title-field"):
        table("a.csv", content)
    assert table("a.csv", content, title_field="name")[0] == [("zip", "text")]


def test_the_summary_names_the_columns_and_what_was_passed_over(table):
    _, summary = table("a.csv", "Our data\n\nName,Notes\nGout,Urate\nName,Notes\nN/A,\n")
    assert summary == (
        "Read 2 records from 1 file: 1 skipped for having neither title nor abstract "
        "(the first: a.csv, record '6'). Titles are from 'Name'. Abstracts are from 'Notes'. "
        "Rows passed over above a header: 1 (the first: a.csv, line 1). "
        "Repeats of a header passed over: 1 (the first: a.csv, line 5)."
    )
    _, summary = table("a.jsonl", '{"title": "Gout"}\n{"title": "", "name": "Flu", "text": "Cough"}')
    assert "Titles are from 'title', 'name'. Abstracts are from 'text'." in summary


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", "Head,Notes\nGout,Urate"), ("a.jsonl", '{"Head": "Gout", "Notes": "Urate"}')],
)
def test_a_file_with_no_titles_says_what_it_has(table, name, content):
    assert f"(see --title-field): 1 (the first: {name}, which has 'Head', 'Notes')" in table(name, content)[1]


def test_lines_between_tagged_records_are_counted(table):
    _, summary = table("a.ris", "TY  - JOUR\nTI  - Gout\nER  -\n\nLink to the full text\n")
    assert "between records: 1 (the first: a.ris, line 5)" in summary


def test_refworks_has_titles(table):
    content = "Authors, Primary\tTitle Primary\tAbstract\nDoe, A.\tOtters\tWe counted.\n"
    assert table("a.tsv", content)[0] == [("Otters", "We counted.")]


def test_stray_quotes_join_no_rows_in_silence(table):
    content = 'title\tnotes\nFatigue\t"I was tired.\nGout\tUrate\nScreens\tOf 12"\n'
    found, summary = table("a.tsv", content)
    assert found == [("Fatigue", '"I was tired.'), ("Gout", "Urate"), ("Screens", 'Of 12"')]
    assert "(see --format csv): 1 (the first: a.tsv, line 2)" in summary
    found, summary = table("a.csv", content.replace("\t", ","))
    assert len(found) == 1
    assert "looks like further rows: 1 (the first: a.csv, line 2)" in summary


@pytest.mark.parametrize("word", ["<script>", "<STYLE>", "<!--"])
def test_markup_that_is_never_closed_cuts_no_text(word):
    text = f"Pages with {word} load slowly."
    assert plain_text(text) == text
    assert plain_text(f"{text} <script>x()</script><style>p {{}}</style><!-- y -->") == text


def test_every_sheet_is_read_or_named(table, tmp_path):
    save_workbook(
        tmp_path / "a.xlsx",
        Full=[["id", "title", "abstract"], [1, "Gout", "Urate"]],
        Short=[["title"], ["Flu"]],
        About=[["Notes"], ["Made in May"]],
        Codes=[["Code", "Meaning"], [1, "Yes"]],
        Hidden=[["title"], ["Draft"]],
    )
    found, summary = table("a.xlsx", None)
    assert found == [("Gout", "Urate"), ("Flu", "")]
    assert "3 (the first: a.xlsx, 'About', 'Codes', 'Hidden')" in summary


@pytest.mark.parametrize(("name", "content"), [("a.csv", "title\nSjögren"), ("a.json", '[{"title": "ö"}]')])
def test_a_byte_order_mark_contradicts_another_encoding(table, name, content):
    with pytest.raises(TesaError, match="says that it is UTF-8, not cp1252; leave out --encoding"):
        table(name, f"\ufeff{content}", encoding="cp1252")
    assert table(name, None, encoding="utf-8-sig") == table(name, None)


def test_a_header_with_no_rows_is_not_blamed_on_its_names(tmp_path):
    (tmp_path / "a.csv").write_text("title,abstract\n")
    with pytest.raises(TesaError, match="a header and no rows"):
        list(read([tmp_path / "a.csv"], Report()))
