"""One stretch of text between operators: as it was typed, and the synonyms that go beside it."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from tesa.expander.reading.reader import Reading
from tesa.query.additions import Additions
from tesa.query.parser import Text
from tesa.query.tree import TYPED, AtLeast, Bool, Match, Query, any_of, best_of

_WORD = re.compile(r"\w")
_PUNCTUATION = "\"'“”‘’()[]{}.,;:!?"
_LONGEST_VALUE = 256  # characters; by default an engine indexes no longer keyword
_LONGEST_WHOLE = 30  # words; on 32 fields, more could pass the limit on clauses, so each is sent by itself

Reach = tuple[int, int]
"""A run of pieces: the number of the first, and of the one after the last."""


class Replacement(NamedTuple):
    """What may match in the place of a part of the query."""

    start: int
    end: int
    options: tuple[Match, ...]
    finds: bool = True


class _Piece(NamedTuple):
    text: str
    start: int
    end: int
    needed: bool
    """Whether it must match where all words are required. A stop word need not."""


class TextWriter:
    def __init__(self, reading: Reading, text: Text, replacements: Sequence[Replacement]) -> None:
        self._reading, self._text = reading, reading.query[slice(*text)].strip()
        at = bisect_left(reading.texts, (text.start, 0))
        self._concepts = reading.stretches[at]
        self._opens_term = {concept.start for concept in self._concepts}  # the `Down` of `Down syndrome`
        self._chunks = [self._piece(*chunk.span()) for chunk in text.chunks(reading.query)]
        """Cut only at spaces, so that any analyzer reads each as it would have read the whole."""
        cuts = sorted({at for each in replacements for at in (each.start, each.end)})
        self._pieces = [piece for chunk in self._chunks for piece in self._cut(chunk, cuts)]
        """Cut also where a replacement is of a part, such as the `patient` of `doctor-patient`."""
        self._starts = [piece.start for piece in self._pieces]
        self._finding: dict[Reach, list[Match]] = defaultdict(list)
        self._ranking: dict[Reach, list[Match]] = defaultdict(list)
        for start, end, options, finds in replacements:
            (self._finding if finds else self._ranking)[self._reach(start, end)] += options

    @property
    def needed_words(self) -> list[str]:
        return [chunk.text for chunk in self._chunks if chunk.needed]

    @property
    def value(self) -> tuple[Match, ...]:
        """The whole text as one value, for a field of tags, which matches none of its single words."""
        is_value = len(self._chunks) > 1 and len(self._text) <= _LONGEST_VALUE
        return (Match(self._text, "phrase", priority=TYPED, is_value=True),) if is_value else ()

    def typed(self, *, required: bool) -> Query:
        """The query for the text as typed: any of its words or, if `required`, all."""
        chunks = self._chunks
        if required and self.needed_words:
            must = tuple(self._word(chunk, required=True) for chunk in chunks if chunk.needed)
            rest = tuple(self._word(chunk) for chunk in chunks if not chunk.needed)
            words: tuple[Query, ...] = (Bool(must, rest) if len(chunks) > 1 else must[0],)
        elif len(chunks) > _LONGEST_WHOLE:
            counts, distinct = Counter(chunk.text for chunk in chunks), {c.text: c for c in chunks}
            words = tuple(self._word(chunk)._replace(boost=counts[text]) for text, chunk in distinct.items())
        else:
            words = (Match(self._text, priority=TYPED + 1),)
        return any_of((*words, *self.value))

    def additions(self, *, required: bool) -> Additions:
        finding = tuple(self._instead(*each) for each in self._finding.items())
        ranking = tuple(self._instead(*each) for each in self._ranking.items())
        if required and not all(map(self._is_whole, self._finding)):
            conditions = self.conditions()
            finding = (Bool((any_of(finding), AtLeast(len(conditions), conditions)), (Match(self._text),)),)
        return Additions(finding, ranking)

    def beside_every_word(self) -> tuple[Query, ...]:
        """What finds records beside an engine's own `operator: and`, which requires stop words too."""
        if set(self._finding) <= {(0, len(self._pieces))}:
            return self.additions(required=False).finding
        synonyms = any_of(tuple(best_of(tuple(options)) for options in self._finding.values()))
        every = self.conditions(stop_words=True)
        return (
            Bool((synonyms, AtLeast(len(every), every)), (Match(self._text),), (Match(self._text, "all"),)),
        )

    def conditions(
        self, skipped: Iterable[tuple[int, int]] = (), *, stop_words: bool = False
    ) -> tuple[Query, ...]:
        """For each concept or other word that counts: that it matches as typed, or by a synonym."""
        options = {self._reach(c.start, c.end): list[Match]() for c in self._concepts} | self._finding
        runs, start = [], 0
        for first, stop in sorted(self._reach(*span) for span in skipped):
            runs.append((start, first))
            start = stop
        options = dict(sorted(options.items()))
        runs.append((start, len(self._pieces)))
        return tuple(each for first, stop in runs for each in self._all(first, stop, options, stop_words))

    def replaced_words(self) -> Iterable[tuple[Match, list[Match]]]:
        """Each word, with the synonyms that may find records in its place."""
        for reach, options in self._finding.items():
            for piece in self._pieces[slice(*reach)]:
                yield Match(piece.text, is_stop_word=not piece.needed), options

    def _instead(self, reach: Reach, options: list[Match]) -> Query:
        """The best option counts, and only where the typed words are absent, so names never add up."""
        typed = self._reading.query[self._starts[reach[0]] : self._pieces[reach[1] - 1].end]
        return Bool(must=(best_of(tuple(options)),), must_not=(Match(typed, "all"),))

    def _all(
        self, start: int, end: int, options: dict[Reach, list[Match]], stop_words: bool
    ) -> tuple[Query, ...]:
        """The conditions for a run of pieces. An inner run with `options`, which come in order, has one."""
        conditions: list[Query] = []
        while start < end:
            begun = takewhile(lambda reach: reach[0] <= start, options)  # noqa: B023 (it is used at once)
            inside = (reach for reach in begun if reach[0] == start and reach[1] <= end)
            if widest := max(inside, default=None):
                others = options.pop(widest)
                if inner := self._all(*widest, options, stop_words):
                    conditions.append(any_of((inner[0] if len(inner) == 1 else Bool(inner), *others)))
                start = widest[1]
            else:
                piece = self._pieces[start]
                if piece.needed or (stop_words and piece in self._chunks):
                    conditions.append(
                        self._word(piece, required=True)._replace(is_stop_word=not piece.needed)
                    )
                start += 1
        return tuple(conditions)

    def _piece(self, start: int, end: int) -> _Piece:
        text, language = self._reading.query[start:end], self._reading.frozen.language
        is_stop_word = text.lower().strip(_PUNCTUATION) in language.stop_words and bool(
            self._reading.concepts
        )
        is_optional = is_stop_word and self._opens_term.isdisjoint(range(start, end))
        return _Piece(text, start, end, bool(language.stems(text)) and not is_optional)

    def _cut(self, chunk: _Piece, cuts: list[int]) -> list[_Piece]:
        query = self._reading.query
        inside = cuts[bisect_right(cuts, chunk.start) : bisect_left(cuts, chunk.end)]
        spans = [span for span in pairwise([chunk.start, *inside, chunk.end]) if _WORD.search(query, *span)]
        return [self._piece(*span) for span in spans] if len(spans) > 1 else [chunk]

    def _word(self, piece: _Piece, *, required: bool = False) -> Match:
        """One typed word, with its IDF as priority: a query that is too long loses common words first."""
        text, frozen = piece.text, self._reading.frozen
        node = frozen.keys.find(frozen.language.term_key(text))
        rarity = frozen.idf(node) if node >= 0 else frozen.unseen_idf
        has_parts = required and not (text.isalnum() and text.isascii())
        return Match(text, "all" if has_parts else "any", priority=TYPED + rarity * piece.needed)

    def _is_whole(self, reach: Reach) -> bool:
        return not any(piece.needed for piece in (*self._pieces[: reach[0]], *self._pieces[reach[1] :]))

    def _reach(self, start: int, end: int) -> Reach:
        return max(bisect_right(self._starts, start) - 1, 0), bisect_right(self._starts, end - 1)
