"""A query log as counts. Memory grows with the distinct queries, and not with the lines."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from tesa.expander.expander import MAX_QUERY_LENGTH


class PassedOver(NamedTuple):
    count_: int
    first: str
    """Where it first happened."""


@dataclass
class Log:
    source: str
    form: str = ""
    """How it was read, for people."""
    counts: Counter[str] = field(default_factory=Counter)
    passed_over: dict[str, PassedOver] = field(default_factory=dict)
    """By the cause."""
    unit: str = "line"
    """What a place's number counts."""
    has_clicks: bool = False
    is_ubi: bool = False

    def add(self, place: int, query: str, count: int = 1) -> None:
        """Count a query, or why it is unusable. Case is kept, since `AIDS` is not `aids`."""
        query = " ".join(query.split())
        if not query:
            self.pass_over("no query", place)
        elif len(query) > MAX_QUERY_LENGTH:
            self.pass_over(f"a query of over {MAX_QUERY_LENGTH:,} characters", place)
        elif not query.isascii() and any("\ud800" <= character <= "\udfff" for character in query):
            self.pass_over("text in another encoding (name it with --encoding)", place)
        elif not count:
            self.pass_over("a count of 0", place)
        else:
            self.counts[query] += count

    def pass_over(self, cause: str, place: int | str, count: int = 1) -> None:
        where = f"{self.unit} {place}" if isinstance(place, int) else place
        before, first = self.passed_over.get(cause, (0, where))
        self.passed_over[cause] = PassedOver(before + count, first)
