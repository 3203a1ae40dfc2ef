"""A small file that unpacks to a huge record is refused by a process that could not hold the record."""

import gzip
import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest

MEGABYTE = b"a" * 1_000_000
STARTS = {
    "corpus.csv": "title,notes\nGout,",
    "corpus.jsonl": '{"title": "',
    "corpus.json": '[{"title": "',
    "corpus.ris": "TY  - JOUR\nTI  - ",
    "corpus.nbib": "PMID- 1\nTI  - ",
    "thesaurus.txt": "gout, ",
    "thesaurus.obo": "[Term]\nname: ",
    "thesaurus.ttl": '@prefix a: <a:> . a:a a:b "',
    "thesaurus.rdf": '<rdf:RDF xmlns:rdf="a:">',
    "pairs.csv": "gout,flu,",
}
SCRIPT = """
import pathlib, resource, sys
import openpyxl, rdflib
from tesa.corpus import Report, read
from tesa.errors import TesaError
from tesa.evaluation.pairs.reading import read_pairs
from tesa.thesauri.reading import read_thesaurus

readers = dict(corpus=lambda path: list(read(path, Report())), thesaurus=read_thesaurus, pairs=read_pairs)
cap = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize() + 300_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for path in pathlib.Path(sys.argv[1]).iterdir():
    try:
        readers[path.name.partition(".")[0]](path)
    except TesaError as error:
        print(error)
"""


def save_huge_cell(path):
    book, small = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["title"])
    book.save(small)
    with (
        zipfile.ZipFile(small) as old,
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            start, title, end = old.read(name).partition(b">title")
            with new.open(name, "w") as part:
                part.writelines([start, title, *[MEGABYTE] * (320 if title else 0), end])


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
def test_every_kind_of_file_is_refused_under_a_cap_on_memory(tmp_path):
    huge = gzip.compress(MEGABYTE) * 600
    for name, start in STARTS.items():
        (tmp_path / f"{name}.gz").write_bytes(gzip.compress(start.encode()) + huge)
    save_huge_cell(tmp_path / "corpus.xlsx")
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT, tmp_path], capture_output=True, text=True, check=False
    )
    refusals = [line for line in done.stdout.splitlines() if "larger than the limit" in line]
    assert len(refusals) == len(STARTS) + 1, done.stdout + done.stderr
