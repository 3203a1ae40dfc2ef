"""Finding the graph's terms in a query."""

import re
from typing import NamedTuple

import numpy as np

from tesa.analysis.english import STOP_WORDS
from tesa.analysis.words import BREAK, FILLER_KEYS, Token, fold, is_word, tokens
from tesa.expander import constants
from tesa.expander.spelling import Speller
from tesa.graph.frozen import RULES, Frozen
from tesa.query.parser import Text

_NEVER_FIRST = frozenset({"a", "an", "the", "i"})  # or `a protein` would be MeSH's `A, Protein`
_ABBREVIATION = re.compile(r"(?<![\w'’])(?:[A-Za-z]|(?i:st|mt))\.")


class Word(NamedTuple):
    start: int
    end: int
    key: str
    """After its case and its spelling were settled."""
    node: int
    """-1 where the graph does not have it."""
    other_key: str
    """A second reading, which a phrase may call for: the `il` of `il-6`."""


class Mention(NamedTuple):
    """A concept as it stands in the query."""

    start: int
    end: int
    node: int
    words: list[Word]
    """Without stop words, numbers and lone letters."""
    is_phrase: bool
    expandable: bool
    """False for a filler, and for a term that a rule protects."""
    parts: list["Mention"]
    """What a phrase is made of, unless a thesaurus knows it whole: `heart attack` in `heart attack risk`."""

    @property
    def is_filler(self) -> bool:
        return not (self.expandable or self.is_phrase) and self.words[0].key in FILLER_KEYS


class Reader:
    def __init__(self, frozen: Frozen) -> None:
        self._frozen = frozen
        self._speller = Speller(frozen)
        self._ruled = {frozen.keys[node]: node for node in _named_by_rules(frozen)}
        self._longest_ruled = max((key.count(" ") + 1 for key in self._ruled), default=0)

    def mentions(self, query: str, text: Text) -> list[Mention]:
        """The concepts of a stretch of the query, by longest match from the left."""
        typed = query[text.start : text.end]
        found = self._in_capitals(typed) if typed.isupper() else tokens(typed)
        if "." in typed:  # `e. coli`, `E.Coli` and `St. John's wort` end no sentence
            stops = {match.end() - 1 for match in _ABBREVIATION.finditer(typed)}
            found = [token for token in found if token.start not in stops]
        words = [self._word(query, text.start + start, text.start + end, key) for start, end, key in found]
        return self._segments(words, constants.LONGEST_TERM)

    def _in_capitals(self, text: str) -> list[Token]:
        """`HIV AIDS TB COPD` is a list of acronyms, however long, and `WHAT IS AIDS` is a sentence."""
        frozen, found = self._frozen, tokens(text)
        written = [token._replace(key=fold(text[token.start : token.end])) for token in found]
        ordinary = [
            key.lower()
            for _, _, key in written
            if is_word(key)
            and not (key.isupper() and (n := frozen.keys.find(key)) >= 0 and frozen.addable[n])
        ]
        if not ordinary:
            return written
        if len(found) == 1 or STOP_WORDS.isdisjoint(ordinary):
            return found
        return [t._replace(key=t.key.lower()) if t.key.lower() in STOP_WORDS else t for t in found]

    def _segments(self, words: list[Word], longest: int) -> list[Mention]:
        frozen = self._frozen
        result, at = [], 0
        while at < len(words):
            size, node = self._longest_match(words[at : at + longest])
            ruled = self._ruled_match(words, at, size) if self._ruled else None
            size, node = ruled or (size, node)
            run = words[at : at + size]
            at += size
            if content := [word for word in run if is_word(word.key)]:
                expandable = bool(node < 0 or frozen.expandable[node]) and (
                    size > 1 or bool(ruled) or run[0].key not in FILLER_KEYS
                )
                learned = (
                    len(content) > 1 and expandable and not (ruled or frozen.in_dictionary(frozen.keys[node]))
                )
                parts = self._segments(run, size - 1) if learned else []
                result.append(Mention(run[0].start, run[-1].end, node, content, size > 1, expandable, parts))
        return result

    def _ruled_match(self, words: list[Word], at: int, least: int) -> tuple[int, int] | None:
        """A rule's term is found whatever its length, its stop words and its punctuation."""
        best, read, other = None, [], []
        for size, word in enumerate(words[at : at + 2 * self._longest_ruled], 1):
            if word.key != BREAK:
                read.append(word.key)
                other.append(word.other_key)
                node = self._ruled.get(
                    " ".join(read), self._ruled.get(" ".join(other), -1) if size > 1 else -1
                )
                if node >= 0 and size >= least:
                    best = size, node
            elif not read:
                break
        return best

    def _longest_match(self, words: list[Word]) -> tuple[int, int]:
        """Its length and its node. Idioms (`in time`, `look for`) are passed over; `Down syndrome` is not."""
        size, node = 1, words[0].node
        read, other = words[0].key, words[0].other_key
        if read == BREAK or read in _NEVER_FIRST:
            return size, node
        frozen, must_be_listed = self._frozen, read in STOP_WORDS
        find = frozen.keys.find
        for length, word in enumerate(words[1:], 2):
            if word.key == BREAK:
                break
            read, other = f"{read} {word.key}", f"{other} {word.other_key}"
            if word.key not in STOP_WORDS or len(word.key) == 1:
                found = find(read)
                if found < 0 and read != other:
                    found = find(other)
                if found >= 0 and (not must_be_listed or frozen.in_dictionary(frozen.keys[found])):
                    size, node = length, found
        return size, node

    def _word(self, query: str, start: int, end: int, key: str) -> Word:
        if not is_word(key):
            return Word(start, end, key, -1, key)
        frozen, text = self._frozen, query[start:end]
        node = frozen.keys.find(key)
        if node >= 0 and not frozen.expandable[node]:
            return Word(start, end, key, node, key)
        twin = self._in_other_case(text, key, node) if len(text) <= 6 else -1
        if twin >= 0 and not self._means_twin(key, node, twin):
            return Word(start, end, key, node, frozen.keys[twin])
        meant = twin if twin >= 0 else self._speller.correct(text, key, node)
        if meant < 0:
            return Word(start, end, key, node, fold(text.lower()) if node < 0 and key.isupper() else key)
        return Word(start, end, frozen.keys[meant], meant, key)

    def _in_other_case(self, text: str, key: str, node: int) -> int:
        find = self._frozen.keys.find
        if key.isupper():
            return find(fold(text.lower()))
        return next(
            (twin for twin in (find(fold(text.upper())), find(key.upper())) if twin not in (-1, node)), -1
        )

    def _means_twin(self, key: str, node: int, twin: int) -> bool:
        """People type `hiv` for the acronym, and `ACNE` for the word."""
        frozen = self._frozen
        if key.isupper():
            return node < 0 or bool(
                not frozen.addable[node] and frozen.frequency[twin] > frozen.frequency[node]
            )
        if node < 0:
            return not frozen.in_dictionary(key)
        return bool(frozen.frequency[twin] > constants.ACRONYM_ODDS * max(frozen.frequency[node], 1))


def _named_by_rules(frozen: Frozen) -> list[int]:
    """The nodes that a rule protects, or links to another."""
    nodes: list[int] = np.flatnonzero(~frozen.expandable).tolist()
    if (column := frozen.column(RULES)) >= 0:
        nodes += (frozen.starts.searchsorted(np.flatnonzero(frozen.scores[:, column]), "right") - 1).tolist()
    return nodes
