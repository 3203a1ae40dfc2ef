"""What a caller may choose for one query. Python, the command line and HTTP share these."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tesa.errors import OptionError
from tesa.graph.graph import relation_codes
from tesa.query import fields as field_names
from tesa.query.minimum import check_minimum

MAX_LIMIT = 100
MATCHES = ("synonyms", "bounded", "any")
OPERATORS = ("or", "and")
SYNTAXES = ("default", "plain")
STRENGTHS = {"synonyms": 0.0, "light": 0.5, "normal": 1.0, "broad": 1.6}
"""How much weight, and how many terms, go to related terms, against the usual."""


@dataclass(frozen=True)
class Options:
    fields: Sequence[str] = field_names.DEFAULT_FIELDS
    """The catalogue's fields, with optional boosts: `title^2`."""
    exact_fields: Sequence[str] = ()
    """Fields that keep stop words and do not stem, for additions such as `AIDS` and `vitamin A`."""
    limit: int | None = None
    """The most terms to add."""
    min_weight: float = 0.0
    relations: Sequence[str] | None = None
    operator: str = "or"
    """`and` requires every concept, or a synonym of it."""
    syntax: str = "default"
    """`plain` reads no operators."""
    strength: str = "normal"
    reweight: bool = True
    """Whether typed words may weigh more or less than 1."""
    match: str = "bounded"
    """Which added terms may find records: synonyms, those and a few related terms, or any."""
    minimum_should_match: int | str | None = None
    """How many of the concepts a record must have, in the engines' notation: `2`, `75%`, `2<-1`."""
    prefix: bool = False
    """Whether the last word may be unfinished, as in a search that runs while people type."""
    encoder: bool = True
    """Whether to use the graph's encoder, if it has one."""

    def __post_init__(self) -> None:
        for option in ("fields", "exact_fields"):
            object.__setattr__(self, option, field_names.checked(option, getattr(self, option)))
        if not self.fields:
            raise OptionError("fields", "must name at least one field")
        if self.limit is not None and not (isinstance(self.limit, int) and 0 <= self.limit <= MAX_LIMIT):
            raise OptionError("limit", f"must be a whole number from 0 to {MAX_LIMIT}, not {self.limit!r}")
        if not (isinstance(self.min_weight, int | float) and 0 <= self.min_weight <= 1):
            raise OptionError("min_weight", f"must be a number from 0 to 1, not {self.min_weight!r}")
        for option in ("reweight", "prefix", "encoder"):
            if not isinstance(value := getattr(self, option), bool):
                raise OptionError(option, f"must be true or false, not {value!r}")
        if self.minimum_should_match is not None:
            check_minimum(self.minimum_should_match)
        check_one_of("match", self.match, MATCHES)
        relation_codes(self.relations)
        check_one_of("operator", self.operator, OPERATORS)
        check_one_of("syntax", self.syntax, SYNTAXES)
        check_one_of("strength", self.strength, STRENGTHS)


def check_one_of(option: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise OptionError(option, f"must be one of {', '.join(choices)}, not {value!r}")
