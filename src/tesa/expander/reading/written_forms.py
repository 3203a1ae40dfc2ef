"""The graph's other forms of what was typed: `X-ray` for `xray`, `bedsore` for `bed sore`."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from tesa.analysis.compounds import GREEK_LETTERS, GREEK_NAMES, is_symbolic, symbol_forms
from tesa.analysis.word_cache import word_cache
from tesa.analysis.words import BREAK, LONGEST_WORD
from tesa.expander.reading import constants
from tesa.expander.reading.compound_forms import joined_nodes, parts_of
from tesa.expander.reading.query_words import Word
from tesa.expander.reading.spacing import Spacing
from tesa.frozen.frozen import Frozen

_DECIMAL = re.compile(r"\d[.,]\d")
_WORD_AND_NUMBER = re.compile(r"(\d*)([^\W\d_]{4,})(\d*)")  # `season4`
_HYPHENS = frozenset("-‐‑–")


class Form(NamedTuple):
    """Another way to write some of the query's words."""

    start: int
    end: int
    size: int
    """The number of typed tokens."""
    text: str
    key: str
    node: int
    """-1 where the graph has only its words."""
    confidence: float = 1.0


class _Found(NamedTuple):
    text: str
    key: str
    node: int
    confidence: float = 1.0


class WrittenForms:
    def __init__(self, frozen: Frozen, beginnings: Container[str]) -> None:
        self._frozen, self._language = frozen, frozen.language
        self._spacing = Spacing(frozen, beginnings)
        self._node = self._spacing.node
        self._cached = word_cache(self._of_run, constants.CACHED_WORDS, lambda texts: sum(map(len, texts)))

    def starting_at(self, query: str, words: Sequence[Word]) -> list[Form]:
        """The forms of the first word, of the first two, and so on."""
        forms: list[Form] = []
        texts: tuple[str, ...] = ()
        hyphenated = True
        for size, word in enumerate(words[: constants.LONGEST_COMPOUND], 1):
            if word.key == BREAK or (word.node >= 0 and not self._frozen.expandable[word.node]):
                break
            if word.key[-1].isdigit() and _DECIMAL.match(query, word.end - 1):
                break
            texts += (word.correction or query[word.start : word.end],)
            hyphenated &= size == 1 or query[words[size - 2].end : word.start] in _HYPHENS
            for found in self._cached(texts, hyphenated):
                forms.append(Form(words[0].start, word.end, size, *found))
        return forms

    def _of_run(self, texts: tuple[str, ...], hyphenated: bool) -> tuple[_Found, ...]:
        words = tuple(text.lower() for text in texts)
        if not hyphenated and (words[0] in self._language.stop_words or words[-1] == "a"):
            return ()  # `in patients` are not `inpatients`
        found = list(self._symbols(words, hyphenated)) if any(map(is_symbolic, words)) else []
        if not found and all(map(str.isalpha, words)):
            if self._language.joints:
                found += self._compounds(words)
            elif len(words) == 1:
                apart = self._spacing.apart(texts[0])
                found += (self._found(node) if node >= 0 else self._unseen(text) for text, node in apart)
            elif len(words) == 2 and (node := self._spacing.together(*words, hyphenated)) >= 0:
                found.append(self._found(node))
        usable = (form for form in found if form.node < 0 or self._frozen.expandable[form.node])
        return tuple(dict.fromkeys(usable))

    def _compounds(self, words: tuple[str, ...]) -> Iterator[_Found]:
        if len(words) == 2:
            yield from map(self._found, joined_nodes(self._frozen, *words))
        elif len(words) == 1 and len(words[0]) <= LONGEST_WORD and (text := parts_of(self._frozen, words[0])):
            yield self._unseen(text)

    def _symbols(self, words: tuple[str, ...], hyphenated: bool) -> Iterator[_Found]:
        if len(words) == 1 and words[0] in GREEK_NAMES:
            name = GREEK_NAMES[words[0]]
            yield _Found(name, self._language.fold(name), self._node(name))
            return
        if not hyphenated and self._is_count(words):
            return
        for form in symbol_forms(words):
            # A lone name is often no letter: the `delta` of a river.
            if form != words and " ".join(form) not in GREEK_NAMES and (node := self._node(*form)) >= 0:
                yield self._found(node)
        if len(words) == 1 and self._node(*words) < 0 and (run := _WORD_AND_NUMBER.fullmatch(words[0])):
            text = " ".join(filter(None, run.groups()))
            if self._node(run[2]) >= 0:
                yield self._unseen(text)
        # An engine keeps `TNF-α` and `TNF-alpha` apart, whether or not the corpus has both.
        letters = [GREEK_LETTERS.get(word, word) for word in words]
        if letters != list(words) and self._node(*letters) < 0 and (node := self._node(*words)) >= 0:
            parts = self._frozen.labels[node].split("-")
            if len(parts) == len(words) > 1:
                text = "-".join(GREEK_LETTERS.get(part.lower(), part) for part in parts)
                yield _Found(text, self._language.term_key(text), -1)

    def _is_count(self, words: tuple[str, ...]) -> bool:
        """Whether words are a plain count or label, such as `6 months` or `table 2`, and so no symbol."""
        if not any(map(str.isdigit, words)) or self._node(*words) >= 0:
            return False
        spelled = (word for word in words if len(word) >= constants.SURE_HALF and not is_symbolic(word))
        return words[0].isdigit() or any(
            self._frozen.in_dictionary(self._language.fold(word)) for word in spelled
        )

    def _found(self, node: int) -> _Found:
        return _Found(self._frozen.labels[node], self._frozen.keys[node], node)

    def _unseen(self, text: str) -> _Found:
        return _Found(text, self._language.term_key(text), -1, constants.UNSEEN_FORM)
