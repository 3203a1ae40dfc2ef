import bz2
import gzip
import itertools
import json
import lzma
import subprocess
import sys

import pytest

from tesa.corpus import Document, Report, read
from tesa.errors import TesaError

LINE = b'{"id": 7, "title": "Gout", "abstract": "Urate.", "keywords": ["joint"]}\n'


def write(path, content=LINE):
    path.write_bytes(content)
    return path


def documents(*sources):
    return list(read(sources, Report()))


@pytest.mark.parametrize(
    "content",
    [
        LINE,
        LINE.rstrip(),
        gzip.compress(LINE),
        bz2.compress(LINE),
        lzma.compress(LINE),
        b"\xef\xbb\xbf\r\n" + LINE.replace(b"\n", b"\r\n \r\n"),
        b'{"_id": "7", "title": "Gout", "text": "Urate.", "keywords": "joint;"}',
    ],
    # Gzip's bytes hold the time, and an id must be the same in every test process.
    ids=["plain", "no last newline", "gzip", "bzip2", "xz", "BOM and CRLF", "BEIR"],
)
def test_json_lines_are_read_however_they_are_saved(tmp_path, content):
    [found] = documents(write(tmp_path / "corpus", content))
    assert found == Document("7", "Gout", "Urate.", ("joint",), found.origin)


def test_equal_ids_have_equal_keys_only_in_the_same_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, other, again = documents(write(tmp_path / "a.jsonl"), write(tmp_path / "b.jsonl"), "a.jsonl")
    assert first.key == again.key != other.key
    assert Document("7", "Gout").key == "7"


def test_a_line_number_serves_as_id_and_replaces_no_stated_id(tmp_path):
    stated, numbered = documents(write(tmp_path / "a.jsonl", LINE + b"\n" * 5 + b'{"title": "Asthma"}'))
    assert stated.id == numbered.id == "7"
    assert stated.key != numbered.key


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Serum B<sub>12</sub> in <i>E. coli</i> infection", "Serum B12 in E. coli infection"),
        ('<P class=x>One</P><p>two<br/>&amp;&nbsp;<a href="/?a>b">three</a></p>', "One\n\ntwo\n\n& three"),
        ("&lt;p&gt;Crohn&amp;#39;s&lt;/p&gt;", "Crohn's"),
        ("<style>p {color: red}</style>Gout<!-- draft -->", "Gout"),
        ("p &lt; 0.05 and x &gt; 3", "p < 0.05 and x > 3"),
        ("p < 0.05 and x > 3", None),
        ("a<b and c>d, <LOD>", None),
        ("R&D at /page?a=1&copy=2", None),
        ("BACKGROUND: Gout hurts. METHODS: We asked.", "Gout hurts. We asked."),
        ("Results of a trial: none.", None),
        ("half \ud83d pair", "half \ufffd pair"),
    ],
)
def test_fields_become_plain_text(tmp_path, text, plain):
    [found] = documents(write(tmp_path / "a.jsonl", json.dumps({"abstract": text}).encode()))
    assert found.abstract == (plain or text)


def test_a_record_keeps_the_address_of_its_page(tmp_path):
    record = {"title": "Gout", "url": "https://example.org/file", "landingPage": "https://example.org/gout"}
    lines = "\n".join(map(json.dumps, [record, {"title": "Urate", "url": "urate.csv"}]))
    found = documents(write(tmp_path / "a.jsonl", lines.encode()))
    assert [document.url for document in found] == ["https://example.org/gout", ""]


def test_incomplete_records_are_counted():
    report = Report()
    records = [
        {"title": "Gout", "abstract": "[No abstract available]"},
        {"title": "Asthma", "abstract": None},
        Document("3", "[Not Available].", "Urate."),
        {"title": " ", "abstract": float("nan")},
    ]
    found = [(document.title, document.abstract) for document in read(records, report)]
    assert found == [("Gout", ""), ("Asthma", ""), ("", "Urate.")]
    assert report == Report(records=4, no_abstract=2, no_title=1, empty=1)
    assert report.summary() == (
        "Read 4 records: 2 with no abstract, 1 with no title, "
        "1 skipped for having neither title nor abstract."
    )


def test_a_folder_is_read_in_name_order_with_progress_in_bytes(tmp_path):
    second = write(tmp_path / "b.jsonl.gz", gzip.compress(b'{"title": "Second"}'))
    first = write(tmp_path / "a.jsonl", b'{"title": "First"}')
    for name in ("README.txt", ".hidden.jsonl", "c.xml.gz.part"):
        write(tmp_path / name)
    report, calls = Report(), []
    found = read([tmp_path], report, lambda *call: calls.append(call))
    assert [document.title for document in found] == ["First", "Second"]
    assert (report.files, report.other_files) == (2, 1)
    size = first.stat().st_size + second.stat().st_size
    assert calls == sorted(calls)
    assert calls[-1] == ("Reading", size, size)


@pytest.mark.parametrize("container", [list, iter])
def test_paths_are_checked_before_anything_is_read(tmp_path, container):
    with pytest.raises(TesaError, match=r"missing\.jsonl: No such file"):
        read(container([write(tmp_path / "a.jsonl"), tmp_path / "missing.jsonl"]), Report())


def test_an_iterator_of_records_is_streamed():
    assert next(read(itertools.repeat({"title": "Gout"}), Report())).title == "Gout"


BAD_FILES = {
    "the file is empty": b"\n",
    "not JSON Lines": b"id,title\n1,Gout\n",
    "line 2: not one whole JSON object": LINE + LINE[:30],
    "line 2: not a JSON object": LINE + b"[1]",
    "line 2: byte 13 is not UTF-8": LINE + b'{"title": "S\xf6"}',
    'line 1: "title" must hold text': b'{"title": {"en": "Gout"}}',
    "line 1: the JSON is nested too deeply": b'{"a":' * 200_000,
    "line 1: a record is larger": gzip.compress(b"{" + b" " * 33_000_000, 1),
    'no record with a "title"': b'{"heading": "Gout"}',
    "byte .*truncated": lzma.compress(LINE)[:-20],
    "byte .*damaged": gzip.compress(LINE)[:10] + b"\xff" * 20,
}


@pytest.mark.parametrize("message", BAD_FILES)
def test_a_bad_file_is_refused_in_one_line(tmp_path, message):
    with pytest.raises(TesaError, match=rf"bad\.jsonl.*{message}") as caught:
        documents(write(tmp_path / "bad.jsonl", BAD_FILES[message]))
    assert "\n" not in str(caught.value)


def test_an_empty_folder_and_a_stray_value_are_refused(tmp_path):
    with pytest.raises(TesaError, match="holds no corpus file"):
        documents(tmp_path)
    with pytest.raises(TesaError, match="source 2: int is not a path"):
        documents({"title": "Gout"}, 3)


def test_reading_json_does_not_import_lxml(tmp_path):
    script = (
        "import sys, tesa.corpus as c; list(c.read(sys.argv[1:], c.Report())); exit('lxml' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, write(tmp_path / "a.jsonl")], check=True)


def test_a_file_of_only_a_byte_order_mark_is_empty(tmp_path):
    with pytest.raises(TesaError, match=r"a\.csv: the file is empty"):
        list(read([write(tmp_path / "a.csv", "".encode("utf-16"))], Report(), encoding="utf-16"))
