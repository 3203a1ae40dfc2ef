"""Compounds that are written as one word, as in German and Dutch: their parts, and the ways to join two."""

from collections.abc import Callable, Iterator
from functools import cache

from tesa.analysis.language import Language

_SHORTEST_PART = 3  # letters
_SURE_PART = 5  # letters; a shorter word is inside too many others, unless the texts use it as well
_UNUSED = 0.5  # counts as the documents of a part that only the dictionary has


def joinings(left: str, right: str, language: Language) -> list[str]:
    """
    >>> from tesa.analysis.languages import language_of
    >>> {"schulweg", "arbeitsmarkt"} <= {
    ...     *joinings("schule", "weg", language_of("de")), *joinings("arbeit", "markt", language_of("de"))
    ... }
    True
    """
    starts = dict.fromkeys([left, left.removesuffix("n").removesuffix("e")])
    return [start + joint + right for start in starts for joint in language.joints]


def halves(word: str, language: Language, documents: Callable[[str], int]) -> tuple[str, str] | None:
    """The two words that a word in lower case is made of, if it is. `documents` counts the uses of a key.

    Of several cuts, the one with the commonest parts wins (Koehn and Knight, 2003).

    >>> from tesa.analysis.languages import language_of
    >>> halves("wasserqualität", language_of("de"), lambda key: 0)
    ('wasser', 'qualität')
    """

    @cache
    def uses(part: str) -> float:
        """0 for what is no word."""
        key = language.term_key(part)
        if not language.is_word(key):
            return 0
        if len(part) >= _SURE_PART:
            return documents(key) or _UNUSED * (language.lemma(part) is not None)
        return documents(key) and documents(key) * (language.lemma(part) is not None)

    cuts = [(left, right) for left, right in _cuts(word, language) if uses(right) and uses(left)]
    cuts = [cut for cut in cuts if language.term_key(cut[1]) not in language.conventions.endings]
    return max(cuts, key=lambda cut: uses(cut[0]) * uses(cut[1]), default=None)


def _cuts(word: str, language: Language) -> Iterator[tuple[str, str]]:
    for at in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
        for joint in language.joints:
            if word[:at].endswith(joint) and at - len(joint) >= _SHORTEST_PART:
                yield word[: at - len(joint)], word[at:]
