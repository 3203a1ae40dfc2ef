"""What readers yield."""

from dataclasses import dataclass

PUBMED = "pubmed"
"""The origin of every record whose id is a PMID."""


@dataclass(frozen=True, slots=True)
class Document:
    """One record of a corpus, as plain text.

    `origin` names the space that `id` belongs to: "pubmed" or "oai" for global ids, and otherwise one file.
    """

    id: str
    title: str
    abstract: str = ""
    keywords: tuple[str, ...] = ()
    origin: str = ""
    url: str = ""
    """The record's own page. It is only shown, and no index keeps it."""

    @property
    def key(self) -> str:
        """The record's identity: a later document with the same key is a revision of this one."""
        return _key(self.origin, self.id)


@dataclass(frozen=True, slots=True)
class Deletion:
    """An order to drop an earlier document."""

    id: str
    origin: str = ""

    @property
    def key(self) -> str:
        """The key of the document to drop."""
        return _key(self.origin, self.id)


@dataclass(frozen=True, slots=True)
class Withdrawal(Deletion):
    """A private, draft or deleted record. It has no text, and drops any earlier version of itself."""

    mark: str = ""
    """What says so, such as `state is draft`."""


def _key(origin: str, id: str) -> str:
    return f"{origin}:{id}" if origin else id
