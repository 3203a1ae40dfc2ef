"""What an evaluation on rated pairs finds. A ρ is None where all the scores are equal."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from tesa.evaluation.pairs.statistics import RocPoint

Unknown = Literal["zero", "median"]
"""The score of a pair with a term that the measure does not know."""


@dataclass(frozen=True)
class Agreement:
    """ρ on the pairs whose raters' standard deviation is at most `limit`."""

    limit: float
    pairs: int
    rho: float | None


@dataclass(frozen=True)
class Result:
    """One measure on one set."""

    rho: float | None
    recall: float
    """The share of distinct terms that the measure knows."""
    coverage: float
    """The share of pairs with both terms known."""
    rho_covered: float | None
    """On those pairs alone."""
    non_zeros: float | None
    """The mean over the terms that have a vector, for the measures that compare sparse vectors."""
    by_size: dict[int, float | None]
    by_agreement: list[Agreement]
    roc: list[RocPoint]


@dataclass(frozen=True)
class Difference:
    first: str
    second: str
    difference: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class SetReport:
    name: str
    pairs: int
    terms: int
    related_from: float
    """The rating from which a pair counts as related."""
    related: int
    results: dict[str, Result]
    differences: list[Difference]


@dataclass(frozen=True)
class PairsReport:
    unknown: Unknown
    sets: list[SetReport]

    def to_dict(self) -> dict[str, Any]:
        content = asdict(self)
        for each in content["sets"]:
            for result in each["results"].values():
                result["roc"] = [point._asdict() for point in result["roc"]]
        return content
