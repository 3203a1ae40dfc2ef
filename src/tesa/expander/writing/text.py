"""One stretch of text between operators: as it was typed, and the synonyms that go beside it.

Typed text is cut only at spaces, so any analyzer reads each piece as it would have read the whole.
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from tesa.expander.reading.reader import Reading
from tesa.query.additions import Additions
from tesa.query.parser import Text
from tesa.query.tree import TYPED, AtLeast, Best, Bool, Match, Query

_PUNCTUATION = "\"'“”‘’()[]{}.,;:!?"
_LONGEST_VALUE = 256  # characters; by default an engine indexes no longer keyword
_LONGEST_WHOLE = 30  # words; on 32 fields, more could pass the limit on clauses, so each is sent by itself

Reach = tuple[int, int]
"""A run of chunks, which are the pieces between spaces: the first, and the one after the last."""


class Replacement(NamedTuple):
    """What may match in the place of a part of the query."""

    start: int
    end: int
    options: tuple[Match, ...]
    finds: bool = True


class TextWriter:
    def __init__(self, reading: Reading, text: Text, replacements: Iterable[Replacement]) -> None:
        self._reading, self._text = reading, text
        self._chunks = text.chunks(reading.query)
        self._starts = [chunk.start() for chunk in self._chunks]
        self._finding: dict[Reach, list[Match]] = defaultdict(list)
        self._ranking: dict[Reach, list[Match]] = defaultdict(list)
        for start, end, options, finds in replacements:
            (self._finding if finds else self._ranking)[self._reach(start, end)] += options

    @cached_property
    def needed(self) -> list[bool]:
        """For each chunk, whether it must match where all are required. A stop word need not."""
        language, concepts = self._reading.frozen.language, self._reading.concepts
        opens_term = {concept.start for concept in concepts}  # the `Down` of `Down syndrome`

        def is_optional(chunk: re.Match[str]) -> bool:
            is_stop_word = chunk[0].lower().strip(_PUNCTUATION) in language.stop_words
            return is_stop_word and bool(concepts) and opens_term.isdisjoint(range(*chunk.span()))

        return [bool(language.stems(chunk[0])) and not is_optional(chunk) for chunk in self._chunks]

    @property
    def needed_words(self) -> list[str]:
        return [chunk[0] for chunk, needed in zip(self._chunks, self.needed, strict=True) if needed]

    @property
    def value(self) -> tuple[Match, ...]:
        """The whole text as one value, for a field of tags, which matches none of its single words."""
        text = self._typed((0, len(self._chunks))) if len(self._chunks) > 1 else ""
        return (
            (Match(text, "phrase", priority=TYPED, is_value=True),) if 0 < len(text) <= _LONGEST_VALUE else ()
        )

    def typed(self, *, required: bool) -> Query:
        """With any of its words, or with all."""
        chunks = self._chunks
        if required and any(self.needed):
            must = tuple(self._word(n, 1, required=True) for n, needed in enumerate(self.needed) if needed)
            rest = tuple(self._word(n, 1) for n, needed in enumerate(self.needed) if not needed)
            words: tuple[Query, ...] = (Bool(must, rest) if len(chunks) > 1 else must[0],)
        elif len(chunks) > _LONGEST_WHOLE:
            counts, places = Counter(chunk[0] for chunk in chunks), {c[0]: n for n, c in enumerate(chunks)}
            words = tuple(self._word(places[word], count) for word, count in counts.items())
        else:
            words = (Match(self._reading.query[slice(*self._text)].strip(), priority=TYPED + 1),)
        return _any((*words, *self.value))

    def additions(self, *, required: bool) -> Additions:
        finding = tuple(self._instead(*each) for each in self._finding.items())
        ranking = tuple(self._instead(*each) for each in self._ranking.items())
        if required and not all(map(self._is_whole, self._finding)):
            concepts = self.concepts()
            typed = Match(self._typed((0, len(self._chunks))))
            finding = (Bool((_any(finding), AtLeast(len(concepts), concepts)), (typed,)),)
        return Additions(finding, ranking)

    def concepts(self) -> tuple[Query, ...]:
        """A condition for each concept or other word that counts: it matches as typed, or by a synonym."""
        inside = (c for c in self._reading.concepts if self._text.start <= c.start < self._text.end)
        options = {
            self._reach(concept.start, concept.end): list[Match]() for concept in inside
        } | self._finding
        return self._conditions(0, len(self._chunks), dict(sorted(options.items())))

    def replaced_words(self) -> Iterable[tuple[str, list[Match]]]:
        """Each word that counts, with the synonyms that may find records in its place."""
        for (first, stop), options in self._finding.items():
            yield from ((self._chunks[n][0], options) for n in range(first, stop) if self.needed[n])

    def _instead(self, reach: Reach, options: list[Match]) -> Query:
        """The best option counts, and only where the typed words are absent, so names never add up."""
        best = options[0] if len(options) == 1 else Best(tuple(options))
        return Bool(must=(best,), must_not=(Match(self._typed(reach), "all"),))

    def _conditions(self, start: int, end: int, options: dict[Reach, list[Match]]) -> tuple[Query, ...]:
        """For the chunks from `start` to `end`. A run with `options`, which come in order, is one."""
        conditions: list[Query] = []
        while start < end:
            begun = takewhile(lambda reach: reach[0] <= start, options)  # noqa: B023 (it is used at once)
            if widest := max((reach for reach in begun if reach[1] <= end), key=lambda r: r[1], default=None):
                others, stop = options.pop(widest), max(widest[1], start + 1)
                if inner := self._conditions(start, stop, options):
                    conditions.append(_any((inner[0] if len(inner) == 1 else Bool(inner), *others)))
                start = stop
            else:
                conditions += [self._word(start, 1, required=True)] * self.needed[start]
                start += 1
        return tuple(conditions)

    def _word(self, n: int, boost: int, *, required: bool = False) -> Match:
        """Where a query is too long for the engine, the commonest words are the first to go."""
        text, frozen = self._chunks[n][0], self._reading.frozen
        node = frozen.keys.find(frozen.language.term_key(text))
        rarity = frozen.idf(node) if node >= 0 else frozen.unseen_idf
        has_parts = required and not (text.isalnum() and text.isascii())
        return Match(text, "all" if has_parts else "any", boost, priority=TYPED + rarity * self.needed[n])

    def _is_whole(self, reach: Reach) -> bool:
        return not any(self.needed[: reach[0]]) and not any(self.needed[reach[1] :])

    def _reach(self, start: int, end: int) -> Reach:
        return bisect_right(self._starts, start) - 1, bisect_right(self._starts, end - 1)

    def _typed(self, reach: Reach) -> str:
        return self._reading.query[self._starts[reach[0]] : self._chunks[reach[1] - 1].end()]


def _any(queries: tuple[Query, ...]) -> Query:
    return queries[0] if len(queries) == 1 else Bool(should=queries)
