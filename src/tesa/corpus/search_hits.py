"""Elasticsearch and OpenSearch: replies of `_search`."""

from collections.abc import Iterator

from tesa.corpus.document import Document
from tesa.corpus.files import CorpusFile
from tesa.corpus.json_records import documents, items


def read(file: CorpusFile) -> Iterator[Document]:
    return documents(file, items(file, ["hits", "hits"]))
