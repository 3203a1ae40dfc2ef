"""A compound for its parts and the reverse, in a language that writes compounds as one word."""

from collections.abc import Iterator

from tesa.analysis.decompounding import halves, joinings
from tesa.frozen.frozen import Frozen
from tesa.storage import intersection

_TOGETHER = 0.5  # of the records with the rarer part must have the other


def joined_nodes(frozen: Frozen, left: str, right: str) -> Iterator[int]:
    """The nodes of two words written as one: `Arbeitsmarkt` for `Arbeit Markt`."""
    keys = dict.fromkeys(map(frozen.language.term_key, joinings(left, right, frozen.language)))
    return (node for node in map(frozen.keys.find, keys) if node >= 0)


def parts_of(frozen: Frozen, word: str) -> str | None:
    """`Luft Qualität` for `Luftqualität`, if the searched records use the two words together."""

    def records(key: str) -> int:
        return frozen.hits.item(node) if (node := frozen.keys.find(key)) >= 0 else 0

    keys = list(map(frozen.language.term_key, halves(word, frozen.language, records) or ()))
    if not keys or not all(map(records, keys)):
        return None
    nodes = list(map(frozen.keys.find, keys))
    first, second = (frozen.postings.records(frozen.stems[node]) for node in nodes)
    if first is not None and second is not None:
        together = len(intersection([first, second])) / min(len(first), len(second))
        if together < _TOGETHER:  # `Bau` and `Stellen` are no `Baustellen`
            return None
    return " ".join(frozen.labels[node] for node in nodes)
