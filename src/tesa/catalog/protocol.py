"""What may be asked of the collection that is searched."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from tesa.query.tree import Query


class Hit(NamedTuple):
    id: str
    score: float
    """Comparable only within one search: engines differ by a constant factor."""


class Record(NamedTuple):
    """A hit as people see it."""

    id: str
    title: str
    abstract: str
    score: float
    matched: list[int]
    """The positions of the probes that it matches."""
    keywords: tuple[str, ...]
    url: str
    """Of its own page, or empty."""


class Page(NamedTuple):
    total: int
    records: list[Record]


class Browsable(Protocol):
    name: str
    """Of its files or its index, without their folder or server."""

    def pages(
        self, queries: Sequence[Query], probes: Sequence[Query], fields: Sequence[str], size: int
    ) -> list[Page]:
        """For each query, its `size` best records, each with the `probes` that it matches."""
        ...

    def lacks(self, field: str) -> bool:
        """Whether no search field has this name, or fits this pattern. It never waits for a server."""
        ...


class Catalog(Protocol):
    def search(self, queries: Sequence[Query], fields: Sequence[str], size: int) -> list[list[Hit]]:
        """For each query, its `size` best records, best first. A partial answer is an error."""
        ...

    def count(self, queries: Sequence[Query], fields: Sequence[str]) -> list[int]:
        """For each query, how many records it finds."""
        ...
