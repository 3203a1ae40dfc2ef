"""Corpus files as a stream of documents, with one reader a format."""

from tesa.corpus.document import Deletion, Document
from tesa.corpus.options import ReadOptions
from tesa.corpus.reading import Source, read
from tesa.corpus.report import Report

__all__ = ["Deletion", "Document", "ReadOptions", "Report", "Source", "read"]
