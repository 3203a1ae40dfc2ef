"""CSV and TSV, and what a workbook's sheets share with them."""

from collections.abc import Iterator, Mapping, Sequence

from tesa.corpus.document import Document
from tesa.corpus.fields import USUAL_NAMES, to_document
from tesa.corpus.files import CorpusFile
from tesa.corpus.header import Schema, filled, listed, matching
from tesa.corpus.options import named_fields
from tesa.corpus.table import Table
from tesa.errors import OptionError, TesaError


def read(file: CorpusFile) -> Iterator[Document]:
    table, origin = Table(file, schema_of(file)), file.origin
    if not table.columns:
        raise no_header(file, table.names)
    note_columns(file, table.names, table.columns)
    for number, cells in table:
        yield to_document({role: cells[column] for role, column in table.columns.items()}, number, origin)


def schema_of(file: CorpusFile) -> Schema:
    return Schema(USUAL_NAMES, [("title", "abstract")], named_fields(file.options))


def note_columns(file: CorpusFile, names: Sequence[str], columns: Mapping[str, int]) -> None:
    """Tell the summary which columns give the text."""
    for role in ("title", "abstract"):
        if role in columns:
            file.note_source(role, names[columns[role]])
    if "title" not in columns:
        file.remark("Tables with no titles (see --title-field)", f"which has {listed(filled(names))}")


def no_header(file: CorpusFile, names: Sequence[str]) -> TesaError:
    """The error for a table that has only these columns."""
    has = f"it has {listed(names) or 'none'}"
    for role, name in named_fields(file.options).items():
        if not matching(names, [name]):
            return OptionError(f"{role}_field", f"{file.path} has no column {name!r}; {has}")
    return TesaError(
        f"{file.path}: no header names a title or abstract column; {has}. "
        "Name them with --title-field and --abstract-field"
    )
