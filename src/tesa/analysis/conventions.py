"""`Conventions`: the habits of a language that matter when a query is read."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field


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
    determiners: Collection[str] = ()
    """A name means the same without them: `lost my voice`."""
    inverting_prepositions: Collection[str] = ()
    """Around them, a compound's words change places: `pain in chest`."""
    opposite_prefixes: Collection[tuple[str, str]] = ()
    """One is never a slip for the other: `hypo` and `hyper`."""
    pronouns: Collection[str] = ()
    """In capitals and before a noun, they are acronyms: `WHO GUIDELINES`."""
    abbreviations: Collection[str] = ()
    """Their full stop ends no sentence: `St. John's wort`."""
    endings: Collection[str] = ()
    """Endings that also spell a word. `childhood` is no compound of `child` and `hood`."""
    inflections: Sequence[tuple[str, str]] = ()
    """Patterns, each with its replacement, for the form that a dictionary may list: `hike` for `hiking`."""
    sounds: Sequence[tuple[str, str]] = ()
    """Patterns, each with its replacement, that give words that sound alike one spelling."""
    topical_fillers: Collection[str] = ()
    """Fillers that also name a thing: `lead`."""
    frames: Collection[str] = ()
    """The phrases in which those are fillers after all: `lead to`."""
    numerals: Sequence[Sequence[str]] = ()
    """Each number in digits, in Roman numerals and in letters."""
    numbered: Collection[str] = ()
    """Words that a numeral often follows: `type`, `stage`."""
    units: Sequence[Sequence[str]] = ()
    """Each unit's symbol, and then its names."""
    regions: Mapping[str, str] = field(default_factory=dict)
    """The names of states and provinces, by the postal codes that follow a town's name."""
    countries: Collection[str] = ()
    """No postal code follows them: `Sweden MS` is about a disease."""
    uncounted_endings: tuple[str, ...] = ()
    """Of adjectives, and of nouns that have no plural."""
    irregular_numbers: Collection[str] = ()
    """Singulars and plurals that no rule connects. A fixed term keeps its own: `athlete's foot`."""
    possessive: str = ""
    """The ending of a possessive, which people also type without its apostrophe."""
