"""JSON Lines: one object a line."""

from collections.abc import Iterator

from tesa.corpus.document import Document, Withdrawal
from tesa.corpus.files import CorpusFile
from tesa.corpus.json_records import documents, json_lines


def read(file: CorpusFile) -> Iterator[Document | Withdrawal]:
    return documents(file, ((line, line, value) for line, value in json_lines(file)))
