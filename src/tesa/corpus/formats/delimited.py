"""CSV and TSV, and what a workbook's sheets share with them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from tesa.corpus.document import Document, Withdrawal
from tesa.corpus.fields import USUAL_NAMES, Fields
from tesa.corpus.files import CorpusFile
from tesa.corpus.header import Schema, filled, listed, matching
from tesa.corpus.options import named_fields
from tesa.corpus.privacy import MARKS
from tesa.corpus.table import Table
from tesa.errors import OptionError, TesaError


def read(file: CorpusFile) -> Iterator[Document | Withdrawal]:
    table = Table(file, schema_of(file))
    if not table.columns:
        raise no_header(file, table.names)
    return documents(file, table.names, table.columns, table)


def schema_of(file: CorpusFile) -> Schema:
    return Schema(USUAL_NAMES, [("title", "abstract")], named_fields(file.options))


def documents(
    file: CorpusFile,
    names: list[str],
    columns: Mapping[str, int],
    rows: Iterable[tuple[int | str, list[str]]],
) -> Iterator[Document | Withdrawal]:
    """The rows under a header of these names. Each comes after its place."""
    for role in ("title", "abstract"):
        if role in columns:
            file.note_source(role, names[columns[role]])
    if "title" not in columns:
        file.remark("Tables with no titles (see --title-field)", f"which has {listed(filled(names))}")
    wanted = {**columns, **{name: names.index(name) for name in matching(names, MARKS)}}
    fields, origin = Fields({}), file.origin
    for place, cells in rows:
        yield fields.document(
            {key: cells[at] for key, at in wanted.items() if at < len(cells)}, place, origin
        )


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
