"""Excel workbooks: the visible sheets that hold a table."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from tempfile import TemporaryFile
from typing import IO, Any

from tesa.corpus.document import Document, Withdrawal
from tesa.corpus.files import CorpusFile
from tesa.corpus.formats.delimited import documents, no_header, schema_of
from tesa.corpus.header import Header, filled, find_header, listed
from tesa.corpus.limits import MAX_RECORD_BYTES, MAX_ROWS_TO_HEADER, MAX_WORKBOOK_BYTES, TOO_LARGE
from tesa.errors import TesaError, needs_extra

_CHUNK_BYTES = 1 << 20
_LONGEST_NAME = 1000
_END_OF_ROW_OR_STRING = re.compile(rb"(?:row|si)>")


def read(file: CorpusFile) -> Iterator[Document | Withdrawal]:
    # A zip file is read out of order, which a pipe or a compressed file does not allow.
    with TemporaryFile() as copy, closing(_workbook(file, copy)) as workbook:
        tops = {sheet: _top(file, sheet) for sheet in workbook.worksheets if sheet.sheet_state == "visible"}
        schema = schema_of(file)
        headers = {sheet: header for sheet, top in tops.items() if (header := find_header(top, schema))}
        if not headers:
            raise no_header(
                file, max((filled(row) for top in tops.values() for row in top), key=len, default=[])
            )
        # Beside a table, a lone column headed `Notes` or `Summary` is about the workbook.
        tables = {sheet: h for sheet, h in headers.items() if h.width > 1 or "title" in h.columns} or headers
        others = [sheet for sheet in workbook.worksheets if sheet not in tables]
        if names := [sheet.title for sheet in others if sheet not in tops or any(map(any, tops[sheet]))]:
            file.remark("Sheets passed over, being hidden or without a header", listed(names), len(names))
        for sheet, header in tables.items():
            yield from documents(file, header.cells, header.columns, _below(file, sheet, header))


def _below(file: CorpusFile, sheet: Any, header: Header) -> Iterator[tuple[str, list[str]]]:
    for row, cells in enumerate(_rows(file, sheet)):
        place = f"{sheet.title}!{row + 1}"
        if sum(map(len, cells)) > MAX_RECORD_BYTES:
            raise TesaError(f"{file.path}, {place}: {TOO_LARGE}")
        if row == header.row or not filled(cells):
            continue
        if row < header.row:
            file.remark("Rows passed over above a header", place)
        elif filled(cells) == filled(header.cells):
            file.remark("Repeats of a header passed over", place)
        else:
            yield place, cells


def _top(file: CorpusFile, sheet: Any) -> list[list[str]]:
    return [[cell[:_LONGEST_NAME] for cell in row] for row in islice(_rows(file, sheet), MAX_ROWS_TO_HEADER)]


def _workbook(file: CorpusFile, copy: IO[bytes]) -> Any:
    try:
        import openpyxl
    except ImportError as error:
        raise TesaError(f"{file.path}: {needs_extra('reading Excel', 'excel')}") from error
    if not file.head.startswith(b"PK"):
        raise TesaError(f"{file.path}: not an .xlsx workbook; save it as one, with no password")
    while chunk := file.stream.read(_CHUNK_BYTES):
        copy.write(chunk)
        _check_size(file, copy.tell())
    with _openpyxl_faults(file):
        with zipfile.ZipFile(copy) as archive:
            _check_size(file, sum(member.file_size for member in archive.infolist()))
            if "[Content_Types].xml" not in archive.namelist():
                raise TesaError(f"{file.path}: a zip archive, and not an .xlsx workbook; unpack it first")
            _check_records(file, archive)
        return openpyxl.load_workbook(copy, read_only=True, data_only=True, keep_links=False)


def _check_size(file: CorpusFile, size: int) -> None:
    if size > MAX_WORKBOOK_BYTES:
        limit = f"{MAX_WORKBOOK_BYTES // 1_000_000:,} MB"
        raise TesaError(
            f"{file.path}: the workbook unpacks to more than the limit of {limit}; save it as CSV"
        )


def _check_records(file: CorpusFile, archive: zipfile.ZipFile) -> None:
    """Refuse a huge row or string before openpyxl holds it in memory."""
    for member in archive.infolist():
        if member.file_size > MAX_RECORD_BYTES and re.search("sheets/|sharedStrings", member.filename):
            with archive.open(member) as part:
                pending = 0
                while chunk := part.read(_CHUNK_BYTES):
                    pending = 0 if _END_OF_ROW_OR_STRING.search(chunk) else pending + len(chunk)
                    if pending > MAX_RECORD_BYTES:
                        raise TesaError(f"{file.path}, {member.filename}: {TOO_LARGE}")


def _rows(file: CorpusFile, sheet: Any) -> Iterator[list[str]]:
    from openpyxl.utils.escape import unescape

    # Some programs state a sheet's size wrongly.
    sheet.reset_dimensions()
    rows = sheet.iter_rows(values_only=True)
    while True:
        with _openpyxl_faults(file):
            row = next(rows, None)
        if row is None:
            return
        yield ["" if value is None else unescape(str(value)) for value in row]


@contextmanager
def _openpyxl_faults(file: CorpusFile) -> Iterator[None]:
    """Silence openpyxl's warnings, and turn whatever it raises into a `TesaError`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except TesaError:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:120]
        raise TesaError(f"{file.path}: the workbook is damaged ({cause})") from error
