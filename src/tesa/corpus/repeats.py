"""Records that share an id in a file that knows no revisions."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace

from tesa.corpus.document import Deletion, Document
from tesa.corpus.report import Report


def kept_apart(records: Iterable[Document | Deletion], report: Report) -> Iterator[Document | Deletion]:
    """Count each repeat, and give it an id space of its own, so that it replaces nothing."""
    import sqlite3

    # A database with no name spills to a temporary file, so memory does not grow with the ids.
    with closing(sqlite3.connect("", check_same_thread=False)) as seen:
        seen.execute("CREATE TABLE seen (key TEXT PRIMARY KEY) WITHOUT ROWID")
        repeats = 0
        for record in records:
            if isinstance(record, Deletion):
                # A draft may share its id with the published version, which stays.
                is_seen = seen.execute("SELECT 1 FROM seen WHERE key = ?", [record.key]).fetchone()
                yield replace(record, origin=f"{record.origin}/draft#") if is_seen else record
            elif seen.execute("INSERT OR IGNORE INTO seen VALUES (?)", [record.key]).rowcount:
                yield record
            else:
                repeats += 1
                report.repeated_ids += 1
                yield replace(record, origin=f"{record.origin}/{repeats}#")
