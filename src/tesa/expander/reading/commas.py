"""Telling a term with a comma in it (`diabetes, type 2`) from a list (`cancer, lung disease`)."""

from collections.abc import Container, Sequence
from itertools import groupby

from tesa.analysis.language import Language
from tesa.analysis.words import BREAK, is_label
from tesa.expander.reading import constants
from tesa.expander.reading.query_words import Word
from tesa.expander.reading.term_matching import Term, TermMatcher
from tesa.frozen.frozen import Frozen


def across_commas(
    frozen: Frozen, matcher: TermMatcher, query: str, words: Sequence[Word], at: int, ends: Container[int]
) -> Term | None:
    """The longest such term from `words[at]`. It stops at one of the `ends`, so it cuts no other term."""
    best, commas = None, 0
    for end in range(at + 1, min(at + constants.LONGEST_TERM, len(words)) + 1):
        last = words[end - 1]
        if last.key == BREAK:
            if end == at + 1 or not _is_comma(query, words, end - 1):
                break
            commas += 1
        elif commas and end in ends and (last.key not in frozen.language.stop_words or is_label(last.key)):
            groups = groupby(words[at:end], lambda word: word.key == BREAK)
            items = [list(item) for is_comma, item in groups if not is_comma]
            node = _in_order(frozen, matcher, items)
            if node < 0 and _may_be_inverted(frozen.language, query, words, at, end):
                node = _inverted(frozen, matcher, items)
            if node >= 0:
                best = Term(end - at, node, whole=frozen.in_dictionary(frozen.keys[node]))
    return best


def _in_order(frozen: Frozen, matcher: TermMatcher, items: list[list[Word]]) -> int:
    """The node of the items as typed, or -1. `Washington, DC` is a term, and `salt, water` a list."""
    run = [word for item in items for word in item]
    if (node := _node(matcher, run)) < 0:
        return -1
    is_name = all(word[0].isupper() for word in frozen.labels[node].split())
    if is_label(run[-1].key):
        return node
    is_listed = len(run) > len(items) or len(items) > 2
    return node if is_name or (is_listed and frozen.in_dictionary(frozen.keys[node])) else -1


def _may_be_inverted(language: Language, query: str, words: Sequence[Word], at: int, end: int) -> bool:
    """Whether the words may be an inverted term: they end in a number or letter, or are in no longer list."""
    if is_label(words[end - 1].key):
        return True
    if _is_comma(query, words, at - 1) or _is_comma(query, words, end):
        return False
    following = words[end].key if end < len(words) else BREAK
    return following == BREAK or (
        following in language.stop_words and following not in language.conventions.conjunctions
    )


def _inverted(frozen: Frozen, matcher: TermMatcher, items: list[list[Word]]) -> int:
    """The node of the items in reverse order, or -1: `leukemia, myeloid, acute`."""
    node = _node(matcher, [word for item in reversed(items) for word in item])
    is_term = node >= 0 and (frozen.in_dictionary(frozen.keys[node]) or is_label(items[-1][-1].key))
    return node if is_term else -1


def _node(matcher: TermMatcher, run: list[Word]) -> int:
    term = matcher.longest(run, 0, len(run), {})
    return term.node if term.size == len(run) else -1


def _is_comma(query: str, words: Sequence[Word], at: int) -> bool:
    return 0 <= at < len(words) and query[words[at].start] == ","
