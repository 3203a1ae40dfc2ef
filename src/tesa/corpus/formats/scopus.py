"""Scopus's CSV export: a table whose abstracts end in a copyright notice."""

from collections.abc import Iterator
from dataclasses import replace

from tesa.corpus.boilerplate import without_copyright
from tesa.corpus.document import Document, Withdrawal
from tesa.corpus.files import CorpusFile
from tesa.corpus.formats import delimited


def read(file: CorpusFile) -> Iterator[Document | Withdrawal]:
    for record in delimited.read(file):
        if isinstance(record, Document):
            record = replace(record, abstract=without_copyright(record.abstract))
        yield record
