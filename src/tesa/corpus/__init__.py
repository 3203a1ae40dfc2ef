"""Corpus files as a stream of documents, with one reader a format."""

from tesa.corpus.document import Deletion, Document
from tesa.corpus.reading import Source, read
from tesa.corpus.report import Report

__all__ = ["Deletion", "Document", "Report", "Source", "read"]
