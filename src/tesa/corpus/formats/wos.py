"""Web of Science's tagged text, which it calls a plain text file."""

import re
from collections.abc import Iterator

from tesa.corpus.boilerplate import without_copyright
from tesa.corpus.document import Document
from tesa.corpus.fields import split_keywords
from tesa.corpus.files import CorpusFile
from tesa.corpus.formats.tagged import Layout, records

_LAYOUT = Layout(re.compile(r"([A-Z][A-Z0-9])(?!\S)"), first="PT", last="ER", outside=("FN", "VR", "EF"))


def read(file: CorpusFile) -> Iterator[Document]:
    origin = file.origin
    for record in records(file, _LAYOUT):
        id = record.text("UT")
        yield Document(
            id or str(record.line),
            record.text("TI"),
            without_copyright(record.text("AB")),
            split_keywords(record.text("DE")),
            origin if id else f"{origin}#",
        )
