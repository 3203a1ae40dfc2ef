"""Finding the graph's terms in a query."""

from typing import NamedTuple

from tesa.analysis.english import STOP_WORDS
from tesa.analysis.words import BREAK, FILLER_KEYS, fold, is_word, tokens
from tesa.graph.frozen import Frozen
from tesa.query.parser import Text

_LONGEST_TERM = 8
_ACRONYM_ODDS = 10  # `hiv` is read as `HIV` when the capitals are this much commoner


class Word(NamedTuple):
    start: int
    end: int
    key: str
    node: int
    """-1 where the graph does not have it."""


class Mention(NamedTuple):
    """A concept as it stands in the query."""

    start: int
    end: int
    key: str
    node: int
    words: list[Word]
    """Without stop words, numbers and lone letters."""

    @property
    def is_filler(self) -> bool:
        return self.key in FILLER_KEYS


def mentions(frozen: Frozen, query: str, text: Text) -> list[Mention]:
    """The concepts of a stretch of the query, by longest match from the left."""
    found = tokens(query[text.start : text.end])
    typed = [token.key for token in found]
    words = [_read(frozen, query, text.start + start, text.start + end, key) for start, end, key in found]
    read = [word.key for word in words]
    result, at = [], 0
    while at < len(words):
        size, key, node = 1, read[at], words[at].node
        for end in range(at + 2, min(at + _LONGEST_TERM, len(words)) + 1):
            if BREAK in (read[at], read[end - 1]):
                break
            for keys in (read[at:end],) if read == typed else (read[at:end], typed[at:end]):
                if (longer := frozen.keys.find(" ".join(keys))) >= 0 and _is_term(keys):
                    size, key, node = end - at, " ".join(keys), longer
        if content := [word for word in words[at : at + size] if is_word(word.key)]:
            result.append(Mention(words[at].start, words[at + size - 1].end, key, node, content))
        at += size
    return result


def _is_term(keys: list[str]) -> bool:
    """Thesauri list idioms too (`in time`, `look for`), which would swallow a word's own meaning."""
    return keys[0] not in STOP_WORDS and (keys[-1] not in STOP_WORDS or len(keys[-1]) == 1)


def _read(frozen: Frozen, query: str, start: int, end: int, key: str) -> Word:
    """Settle a word's case: people type `hiv` for the acronym, and `ACNE` for the word."""
    node = frozen.keys.find(key)
    text = query[start:end]
    if key == BREAK or key in STOP_WORDS or len(text) > 6:
        return Word(start, end, key, node)
    other_key = fold(text.lower() if key.isupper() else text.upper())
    other = frozen.keys.find(other_key)
    if other < 0 and key.islower():
        other = frozen.keys.find(other_key := key.upper())  # nsaids
    if other < 0 or other == node:
        switch = False
    elif node < 0:
        switch = key.isupper() or not frozen.in_dictionary(key)
    elif key.isupper():
        switch = not frozen.addable[node]
    else:
        switch = frozen.frequency[other] > _ACRONYM_ODDS * max(frozen.frequency[node], 1)
    return Word(start, end, other_key, other) if switch else Word(start, end, key, node)
