"""The query tree. It says what to match and how scores combine; the fields are chosen when it is sent."""

from collections.abc import Iterator
from itertools import combinations
from math import comb
from typing import Literal, NamedTuple

from tesa.analysis.language import Language
from tesa.analysis.languages import ENGLISH

TYPED = 1.0
"""The least priority of what was typed. That of an addition is its weight, which is lower."""

_MOST_GROUPS = 10  # enough for any count among five options


class Match(NamedTuple):
    """Text for the engine to analyse. Its score is summed over the fields."""

    text: str
    kind: Literal["any", "all", "phrase", "wildcard", "range", "everything"] = "any"
    boost: float = 1.0
    fields: tuple[str, ...] = ()
    """Where this is set, it takes the place of the query's fields."""
    priority: float = float("inf")
    """When the query is too large, the lowest goes first."""
    is_value: bool = False
    """Whether a phrase is meant only for fields that keep a value whole, such as a `keyword` of tags."""
    name: str = ""
    """The added term that this searches for. Empty for what was typed."""
    is_form: bool = False
    """Whether it is only a word's singular or plural, which a field that stems does not need."""
    is_stop_word: bool = False
    """Whether it is a condition that every record meets on a field whose analyzer drops the word."""
    counts_once: bool = False
    """Whether only its best field scores. Only the DSL can say so."""
    slop: int = 0
    """How many other words may stand inside a phrase."""

    @property
    def is_text(self) -> bool:
        """False for what is in Lucene's syntax and has a fixed score: `wom?n`, `[2010 TO 2020]`, `*:*`."""
        return self.kind in ("any", "all", "phrase")


class Best(NamedTuple):
    """Ways to say one thing: only the best one that matches counts."""

    options: tuple["Query", ...]


class Bonus(NamedTuple):
    """A fixed score for the documents that match."""

    condition: Match
    score: float


class Bool(NamedTuple):
    """Scores add up. With no `must`, one of `should` has to match."""

    must: tuple["Query", ...] = ()
    should: tuple["Query", ...] = ()
    must_not: tuple["Query", ...] = ()


class AtLeast(NamedTuple):
    """A condition for `must`, which adds nothing to the score: `least` of the options have to match."""

    least: int
    options: tuple["Query", ...]

    def spelled_out(self) -> list[tuple["Query", ...]]:
        """For a syntax that cannot count: groups of options, of which one has to match whole.

        Where there would be too many, there is one group more than options may be missing, and each option
        is in one. That finds all that it should, and some more.
        """
        if comb(len(self.options), self.least) <= _MOST_GROUPS or self.least == 1:
            return list(combinations(self.options, self.least))
        groups = len(self.options) - self.least + 1
        return [self.options[n::groups] for n in range(groups)]


Query = Match | Best | Bonus | Bool | AtLeast


def any_of(queries: tuple[Query, ...]) -> Query:
    return queries[0] if len(queries) == 1 else Bool(should=queries)


def best_of(queries: tuple[Query, ...]) -> Query:
    return queries[0] if len(queries) == 1 else Best(queries)


def leaves(query: Query) -> Iterator[Match]:
    if isinstance(query, Match):
        yield query
    elif isinstance(query, Bonus):
        yield query.condition
    else:
        for child in query.must + query.should + query.must_not if isinstance(query, Bool) else query.options:
            yield from leaves(child)


def by_name(query: Query) -> dict[str, Best]:
    """For each added term, a query for it in all its forms."""
    forms: dict[str, dict[Match, None]] = {}
    for leaf in leaves(query):
        if leaf.name:
            forms.setdefault(leaf.name, {})[leaf] = None
    return {name: Best(tuple(each)) for name, each in forms.items()}


def can_be_required(query: Query, language: Language = ENGLISH) -> bool:
    """False for a query of stop words alone, which matches nothing. A field's value or a wildcard is fine."""
    return any(leaf.fields or not leaf.is_text or language.stems(leaf.text) for leaf in leaves(query))
