"""The numbers that shape an expansion."""

from typing import NamedTuple


class Tuning(NamedTuple):
    related_terms: int = 20
    """Each costs the engine a clause for each field."""
    related_weight: float = 0.45
    """Of all the related terms together, against all the typed words."""
    synonym_weight: float = 0.8
    """Of a certain synonym, against the words that it stands in for."""
    phrase_weight: float = 0.15
    """For finding the words of a typed phrase side by side."""
    focus_power: float = 0.5
    """How much more a typed word counts when documents that use it tend to be about it."""
    context_power: float = 1.0
    """How much a related term gains from lying near the whole query."""
    filler_weight: float = 0.5
    stop_weight: float = 0.1
    link_vote: float = 0.03
    phrase_trust: float = 10
    bonus: float = 10
    vote_power: float = 1
