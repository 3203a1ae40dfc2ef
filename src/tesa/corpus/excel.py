"""Excel workbooks: the visible sheets that have the best header."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from tempfile import TemporaryFile
from typing import IO, Any

from tesa.corpus.document import Document
from tesa.corpus.files import CorpusFile
from tesa.corpus.limits import MAX_ROWS_TO_HEADER, MAX_WORKBOOK_BYTES
from tesa.corpus.options import named_fields
from tesa.corpus.tables import find_header, no_header
from tesa.errors import TesaError, needs_extra

_CHUNK_BYTES = 1 << 20


def read(file: CorpusFile) -> Iterator[Document]:
    # A zip file is read out of order, which a pipe or a compressed file does not allow.
    with TemporaryFile() as copy, closing(_workbook(file, copy)) as workbook:
        sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        tops = {sheet: list(islice(_rows(file, sheet), MAX_ROWS_TO_HEADER)) for sheet in sheets}
        named, origin = named_fields(file.options), file.origin
        headers = {sheet: header for sheet, top in tops.items() if (header := find_header(top, named))}
        if not headers:
            raise no_header(file, (row for top in tops.values() for row in top))
        roles = max(len(header.columns) for header in headers.values())
        for sheet, header in headers.items():
            if len(header.columns) == roles:
                for number, cells in islice(enumerate(_rows(file, sheet), 1), header.row + 1, None):
                    if document := header.document(cells, f"{sheet.title}!{number}", origin):
                        yield document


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
        return openpyxl.load_workbook(copy, read_only=True, data_only=True, keep_links=False)


def _check_size(file: CorpusFile, size: int) -> None:
    if size > MAX_WORKBOOK_BYTES:
        limit = f"{MAX_WORKBOOK_BYTES // 1_000_000:,} MB"
        raise TesaError(
            f"{file.path}: the workbook unpacks to more than the limit of {limit}; save it as CSV"
        )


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
    """openpyxl warns of styles that it lacks, and raises anything from KeyError to a parser's error."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except TesaError:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:120]
        raise TesaError(f"{file.path}: the workbook is damaged ({cause})") from error
