"""Other ways to write a numeral or a quantity: `type 2` for `type II`, `10 feet` for `10 ft`."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tesa.expander.reading.query_words import Word
from tesa.expander.reading.written_forms import Form
from tesa.frozen.frozen import Frozen

_QUANTITY = re.compile(r"(?<![\w.,/])(\d+(?:[.,/]\d+)?)([ \-]?)([^\W\d_]+)(?![\w'’])")
_NUMBER_GOES_ON = re.compile(r"[.,/:]\d|%")


class Notations:
    def __init__(self, frozen: Frozen) -> None:
        self._frozen, self._language = frozen, frozen.language
        conventions = frozen.language.conventions
        self._numerals = {numeral.lower(): row for row in conventions.numerals for numeral in row}
        self._units = {name: row for row in conventions.units for name in row}

    def forms(self, query: str, words: Sequence[Word]) -> list[Form]:
        if not any(word.key[0].isdigit() or word.key.lower() in self._numerals for word in words):
            return []
        quantities = list(self._quantities(query, words))
        counted = {form.start for form in quantities}
        for before, word in pairwise(words):
            if word.key.lower() in self._numerals and word.start not in counted:
                quantities += self._numbered(query, before, word)
        return quantities

    def is_sign(self, text: str) -> bool:
        """Whether a part of a notation names no topic: a number, a numeral or a unit."""
        return text[0].isdigit() or text.lower() in self._numerals or text.lower() in self._units

    def _quantities(self, query: str, words: Sequence[Word]) -> Iterator[Form]:
        """Each quantity in its other notations: `10ft`, `10 ft`, `10 feet`."""
        for found in _QUANTITY.finditer(query, words[0].start, words[-1].end):
            number, gap, unit = found.groups()
            is_term = not gap and self._frozen.in_dictionary(found[0].lower())  # `5G`
            if is_term or unit.lower() not in self._units or (gap and unit in self._language.stop_words):
                continue
            row = self._units[unit.lower()]
            apart = [f"{number} {name}" for name in row if name not in self._language.stop_words]
            for text in (number + row[0], *apart):
                yield self._form(*found.span(), len(self._language.tokens(found[0])), text)

    def _numbered(self, query: str, before: Word, word: Word) -> Iterator[Form]:
        """A numeral's other notations, each with the word before it, so that a bare `2` finds nothing."""
        name, typed = query[before.start : before.end], query[word.start : word.end].lower()
        if not self._language.is_word(before.key) or _NUMBER_GOES_ON.match(query, word.end):
            return
        digits, roman, _ = self._numerals[word.key.lower()]
        forms = [self._form(before.start, word.end, 2, f"{name} {each}") for each in (digits, roman)]
        # `I`, `IV`, `X` and `two` are more often no label, and neither is the `2` of `take 2 pills`.
        is_label = (
            name.lower() in self._language.conventions.numbered
            or any(form.node >= 0 for form in forms)
            or (typed == roman.lower() and "ii" in typed)
        )
        yield from forms if is_label else ()

    def _form(self, start: int, end: int, size: int, text: str) -> Form:
        key = self._language.term_key(text)
        return Form(start, end, size, text, key, self._frozen.keys.find(key))
