"""JSON that holds a list of records: an array, a portal's export or a search's reply."""

from collections.abc import Iterator

from tesa.corpus.document import Document, Withdrawal
from tesa.corpus.files import CorpusFile
from tesa.corpus.json_records import documents, items


def read(file: CorpusFile) -> Iterator[Document | Withdrawal]:
    found = enumerate(items(file, nested=True), 1)
    return documents(file, ((line, n, value) for n, (line, value) in found))
