"""Counts of what was read and skipped."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tesa.corpus.header import listed


@dataclass
class Report:
    """Filled in by `read`, and from `revised` on by the index that takes the documents."""

    files: int = 0
    records: int = 0
    """All records met, the empty ones included. A deletion is not a record."""
    no_abstract: int = 0
    """Kept, with a title alone."""
    no_title: int = 0
    """Kept, with an abstract alone."""
    empty: int = 0
    """Skipped, having neither."""
    bad: int = 0
    """Skipped by `skip_bad`, and not among `records`."""
    first_bad: str = ""
    """The place and the fault of the first of those."""
    repeated_ids: int = 0
    """Records that repeat an id within a file whose format has no revisions. All are kept."""
    other_files: int = 0
    """Files in a folder or an archive that were passed over, being in no corpus format."""
    revised: int = 0
    deleted: int = 0
    shared_ids: int = 0
    """Records with the same id as a record of another file. Both are kept."""
    documents: int = 0
    first_empty: str = ""
    first_other: str = ""
    """The first of `empty` in a file, and the first of `other_files`."""
    columns: dict[str, list[str]] = field(default_factory=dict)
    """For `title` and `abstract`, the columns and JSON keys of files that gave it."""
    remarks: dict[str, tuple[int, str]] = field(default_factory=dict)
    """What else a reader passed over or had to decide: how often, and where first."""
    mapping: dict[str, Any] = field(default_factory=dict)
    """For an index on a server, what a graph keeps of its mapping."""

    def layout(self) -> dict[str, Any]:
        """For a graph's `meta`: the fields that held the records' text, and their index's mapping."""
        names = [name for role in ("title", "abstract") for name in self.columns.get(role, ())]
        layout = {"fields": list(dict.fromkeys(names)), "mapping": self.mapping}
        return {name: value for name, value in layout.items() if value}

    def summary(self) -> str:
        """Say it in one line.

        >>> Report(files=1, records=1200, no_abstract=30, deleted=2, documents=1198).summary()
        'Read 1,200 records from 1 file: 30 with no abstract, 2 deleted; 1,198 documents kept.'
        """
        notes = [
            (self.no_abstract, "with no abstract"),
            (self.no_title, "with no title"),
            (self.empty, f"skipped for having neither title nor abstract{_first(self.first_empty)}"),
            (self.revised, "revised"),
            (self.deleted, "deleted"),
            (self.repeated_ids, "with an id that its file has already used (both kept)"),
            (self.shared_ids, "with an id that another file also uses (both kept)"),
        ]
        line = f"Read {_counted(self.records, 'record')}"
        if self.files:
            line += f" from {_counted(self.files, 'file')}"
        if details := ", ".join(f"{count:,} {what}" for count, what in notes if count):
            line += f": {details}"
        if self.bad:
            line += f"; {_counted(self.bad, 'bad record')} skipped (the first: {self.first_bad})"
        if self.other_files:
            line += (
                f"; {_counted(self.other_files, 'file')} of another type skipped{_first(self.first_other)}"
            )
        if self.documents:
            line += f"; {_counted(self.documents, 'document')} kept"
        sources = [f"{role.title()}s are from {listed(names)}." for role, names in self.columns.items()]
        return " ".join([f"{line}.", *sources, *remarks(self)])


def remark(report: Report, what: str, place: str, count: int = 1) -> None:
    before, first = report.remarks.get(what, (0, place))
    report.remarks[what] = before + count, first


def remarks(report: Report) -> list[str]:
    return [f"{what}: {count:,} (the first: {first})." for what, (count, first) in report.remarks.items()]


def count_bad(report: Report, error: Exception) -> None:
    report.bad += 1
    report.first_bad = report.first_bad or str(error)


def count_other(report: Report, path: Path) -> None:
    report.other_files += 1
    report.first_other = report.first_other or path.name


def _first(place: str) -> str:
    return f" (the first: {place})" if place else ""


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
