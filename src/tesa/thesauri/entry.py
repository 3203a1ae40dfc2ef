"""What every thesaurus is read into."""

from typing import NamedTuple


class Entry(NamedTuple):
    """One meaning, with its names and its typed links to other entries."""

    id: str
    names: tuple[str, ...]
    """Synonyms of one another, the preferred one first."""
    broader: tuple[str, ...] = ()
    """Ids. The narrower links are these, read backwards."""
    related: tuple[str, ...] = ()
    """Ids."""
    aliases: tuple[str, ...] = ()
    """Texts that lead to the names, and are never added themselves."""
    gloss: str = ""
    shares: tuple[float, ...] = ()
    """For each name, how often it has this meaning in general use, where that is known."""
    kind: str = ""
    """`place`, `time`, `name` (of one thing), `people` (a social group), any other `person`, or empty."""
    offensive: tuple[str, ...] = ()
    """Those of the names that are slurs, or obsolete."""
    weights: tuple[tuple[str, float], ...] = ()
    """Names that are to be added with less than full weight, each with its factor."""
    lay: tuple[str, ...] = ()
    """Those of the names that are lay wordings. One is added only if the corpus or the catalogue uses it."""
    opposites: tuple[tuple[str, str], ...] = ()
    """Pairs of a name and its antonym."""


class Thesaurus(NamedTuple):
    source: str
    """The name that its edges carry, such as `wordnet`."""
    description: str
    entries: list[Entry]
    summary: str = ""
    """What was read from a file, and what was passed over."""
