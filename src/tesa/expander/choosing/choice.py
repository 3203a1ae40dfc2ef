"""A term that was chosen, with what the query needs to know of it."""

from typing import NamedTuple

from tesa.expander.expansion import Addition
from tesa.frozen.frozen import SCALE


class Choice(NamedTuple):
    addition: Addition
    span: tuple[int, int] | None = None
    """The part of the query that it may replace; None for a related term."""
    node: int = -1
    """-1 for a spelling."""
    precision: float = 1
    """The share of the records it would bring that are expected to be wanted. A synonym is trusted."""
    boost: float = 0
    """The weight, corrected for what an engine makes of a rare word or of a phrase's several words."""
    exact: bool = False
    """It goes to the exact fields only."""
    forms: tuple[str, ...] = ()
    """Its other spellings, and its singular or plural for an index that does not stem."""
    is_scattered: bool = False
    """Whether the records have its words only apart, as `carbonated mineral water` has `carbonated water`."""

    def finding(self) -> "Choice":
        return self._replace(addition=self.addition._replace(finds=True))

    def ranking_only(self) -> "Choice":
        return self._replace(addition=self.addition._replace(finds=False))


def rounded(weight: float) -> float:
    """To four decimals, several times faster than `round`. No weight becomes 0."""
    return max(int(weight * SCALE + 0.5), weight > 0) / SCALE
