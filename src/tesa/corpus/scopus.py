"""Scopus's CSV export: a table whose abstracts end in a copyright notice."""

from collections.abc import Iterator
from dataclasses import replace

from tesa.corpus import delimited
from tesa.corpus.boilerplate import without_copyright
from tesa.corpus.document import Document
from tesa.corpus.files import CorpusFile


def read(file: CorpusFile) -> Iterator[Document]:
    for document in delimited.read(file):
        yield replace(document, abstract=without_copyright(document.abstract))
