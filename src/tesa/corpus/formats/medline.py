"""MEDLINE text, which PubMed calls its own format and saves as `.nbib` or `.txt`."""

import re
from collections.abc import Iterator

from tesa.corpus.document import PUBMED, Document
from tesa.corpus.files import CorpusFile
from tesa.corpus.formats.tagged import Layout, Record, records

_LAYOUT = Layout(re.compile(r"(?=[A-Z0-9 ]{4}-)([A-Z][A-Z0-9]+) *-"), first="PMID", last=None)


def read(file: CorpusFile) -> Iterator[Document]:
    for record in records(file, _LAYOUT):
        if not (id := record.text("PMID")):
            file.reject(record.line, "the record has no PMID")
        elif len(record.values("TI")) > 1:
            file.reject(record.line, "the record has two titles, so the next one lacks its PMID line")
        else:
            keywords = tuple(keyword.lstrip("*") for keyword in record.values("OT"))
            yield Document(id, record.text("TI", "BTI"), _abstract(record), keywords, PUBMED)


def _abstract(record: Record) -> str:
    """The authors' abstract, else an English one that someone else supplied."""
    others = record.values("OAB")
    languages = record.values("OABL") or ["eng"] * len(others)
    english = (text for text, language in zip(others, languages, strict=False) if language == "eng")
    return record.text("AB") or next(english, "")
