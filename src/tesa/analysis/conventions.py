"""`Conventions`: the habits of a language that matter when a query is read."""

from collections.abc import Collection
from dataclasses import dataclass


@dataclass(frozen=True)
class Conventions:
    """Words are in lower case. A language that leaves a list empty does without that step of reading."""

    negating_prefixes: Collection[str] = ()
    """They negate the next concept: `non-smokers`, `no sugar`."""
    negating_prepositions: Collection[str] = ()
    """They negate all up to the next function word: `without dental insurance`."""
    negating_suffixes: Collection[str] = ()
    """They negate the concept before them: `sugar free`."""
    conjunctions: Collection[str] = ()
    """They continue a list."""
    articles: Collection[str] = ()
    """They start no term, or `a protein` would be a thesaurus's `A, Protein`."""
    pronouns: Collection[str] = ()
    """In capitals and before a noun, they are acronyms: `WHO GUIDELINES`."""
    abbreviations: Collection[str] = ()
    """Their full stop ends no sentence: `St. John's wort`."""
    endings: Collection[str] = ()
    """Endings that also spell a word. `childhood` is no compound of `child` and `hood`."""
