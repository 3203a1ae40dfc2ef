"""The records that a test searches."""

from collections.abc import Iterable
from typing import Unpack

from tesa.corpus import Document, Report, Source, read
from tesa.corpus.options import ReadOptions
from tesa.corpus.report import remark
from tesa.progress import Progress


def read_records(
    sources: Iterable[Source], progress: Progress, **options: Unpack[ReadOptions]
) -> tuple[list[Document], tuple[str, ...]]:
    """The last version of each record, and the reader's summary if it passed anything over."""
    report = Report()
    documents: dict[str, Document] = {}
    for record in read(sources, report, progress, **options):
        if earlier := documents.pop(record.key, None):
            remark(report, "Records that a later one replaces or deletes", f"id {earlier.id[:40]!r}")
        if isinstance(record, Document):
            documents[record.key] = record
    passed_over = report.empty or report.other_files or report.remarks
    return list(documents.values()), (report.summary(),) if passed_over else ()
