"""RIS, as reference managers and citation databases export it."""

import re
from collections.abc import Iterator

from tesa.corpus.boilerplate import without_copyright
from tesa.corpus.document import Document
from tesa.corpus.files import CorpusFile
from tesa.corpus.formats.tagged import Layout, as_typed, records
from tesa.corpus.markup import plain_text

_STANDARD = Layout(re.compile(r"([A-Z][A-Z0-9])(?:  -|(?<=ER) ?-?\s*$)"), first="TY", last="ER")
# Only for a file that writes its tags so, because a wrapped line may well start with `IL - 6`.
_ONE_SPACE = _STANDARD._replace(tag=re.compile(r"([A-Z][A-Z0-9])  ?-(?!\S)"))


def read(file: CorpusFile) -> Iterator[Document]:
    origin = file.origin
    for record in records(file, _STANDARD if "TY  -" in as_typed(file.start) else _ONE_SPACE):
        id = record.text("ID", "AN", "DO")
        # EndNote writes one KW tag, and then a keyword on each line.
        lines = (plain_text(line) for value in record.fields.get("KW", ()) for line in value)
        keywords = (keyword.strip(" *") for line in lines for keyword in line.split(";"))
        yield Document(
            id or str(record.line),
            record.text("TI", "T1", "CT", "BT"),
            without_copyright(record.text("AB", "N2")),
            tuple(filter(None, keywords)),
            origin if id else f"{origin}#",
        )
