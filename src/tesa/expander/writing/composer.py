"""Putting what was typed and what was chosen into one query tree."""

import re
from bisect import bisect_right
from collections import defaultdict
from itertools import takewhile
from typing import NamedTuple

from tesa.analysis.engine import engine_tokens, engine_words, stems
from tesa.analysis.english import STOP_WORDS
from tesa.expander.choosing.choice import Choice
from tesa.expander.choosing.choosing import Chosen
from tesa.expander.options import Options
from tesa.expander.positions import ByStart
from tesa.expander.reading.query_words import Word
from tesa.expander.reading.reader import Reading
from tesa.expander.writing import constants
from tesa.query.literals import readings
from tesa.query.minimum import required_count
from tesa.query.parser import Clause, Group, Text
from tesa.query.tree import TYPED, AtLeast, Best, Bonus, Bool, Match, Query, can_be_required

_CHUNK = re.compile(r"\S+")
_PUNCTUATION = "\"'“”‘’()[]{}.,;:!?"
_LONGEST_VALUE = 256  # characters; by default an engine indexes no longer keyword


class _Piece(NamedTuple):
    query: Query
    needed: bool
    """Whether it must match where all concepts are required. A stop word need not."""


class Composer:
    """Lives for one query. Typed text is cut only at spaces, so any analyzer reads it as it would have."""

    def __init__(self, reading: Reading, chosen: Chosen, options: Options) -> None:
        self._reading, self._query, self._options = reading, reading.query, options
        self._choices, typed = chosen
        self._boosts = typed.words
        self._words = ByStart((word.start, word) for word in typed.words)
        self._phrases = ByStart((span[0], (span, weight)) for span, weight in typed.phrases.items())
        self._concepts = ByStart((concept.start, concept) for concept in reading.concepts)
        self._synonyms = ByStart((each.span[0], (each.span, each)) for each in self._choices if each.span)
        self._needed: list[str] = []
        self._term_starts = {concept.start for concept in reading.concepts}

    def compose(self) -> Bool:
        parsed = self._reading.parsed
        tree = self._group(parsed, self._options.operator == "and")
        bonus = self._bonus(self._reading.literals)
        tree = tree._replace(must=(*tree.must, *self._minimum(parsed)))
        related = [choice for choice in self._choices if choice.span is None]
        should = (*tree.should, *(self._added(choice) for choice in related if choice.addition.finds))
        ranking = tuple(self._added(choice) for choice in related if not choice.addition.finds)
        if ranking and should and not tree.must:
            return Bool((Bool(should=should),), (*ranking, *bonus), tree.must_not)
        return tree._replace(should=(*should, *ranking, *bonus))

    def _bonus(self, literals: list[Match]) -> tuple[Bonus, ...]:
        """For having all that was typed. Its condition cannot hold a wildcard."""
        if not self._choices or any(literal.kind == "wildcard" for literal in literals):
            return ()
        text = " ".join([*self._needed, *(literal.text for literal in literals if literal.is_text)])
        rival = max((c.boost for c in self._choices if "spelling" not in c.addition.sources), default=0)
        score = round(max(constants.LEAST_BONUS, constants.BONUS_SLOPE * rival), 2)
        return (Bonus(Match(text, "all", priority=TYPED / 2), score),)

    def _minimum(self, parsed: Group) -> tuple[AtLeast, ...]:
        """Enough of the optional concepts, or enough of their words, which is what plain search asks."""
        minimum = self._options.minimum_should_match
        if minimum is None or self._options.operator == "and" or len(parsed.alternatives) != 1:
            return ()
        concepts: list[Query] = []
        words: list[Query] = []
        stop_words = 0  # an index that keeps them counts them, so there none may find a record by itself
        for content, required in parsed.alternatives[0]:
            if required:
                continue
            if isinstance(content, Text):
                concepts += (
                    piece.query for piece in self._text(content, True, by_concept=True) if piece.needed
                )
                typed = engine_words(self._query[content.start : content.end])
                words += (Match(word, priority=TYPED) for word in typed)
                stop_words += engine_tokens(self._query[content.start : content.end]).count("")
            elif can_be_required(part := self._part(content, False)):
                concepts.append(part)
                words.append(part)
        if not words or required_count(minimum, len(words) + stop_words) == 1:
            return ()
        ways = [
            AtLeast(required_count(minimum, len(each)), tuple(each)) for each in (words, concepts) if each
        ]
        [(first, _), *others] = parsed.alternatives[0]
        whole = self._as_value(first) if isinstance(first, Text) and not others else ()
        return (AtLeast(1, (*ways, *whole)),)

    def _added(self, choice: Choice) -> Match:
        term, weight = choice.addition[:2]
        fields = tuple(self._options.exact_fields) if choice.exact else ()
        return Match(
            term, "any" if term.isalnum() and term.isascii() else "phrase", choice.boost, fields, weight
        )

    def _group(self, group: Group, conjunctive: bool) -> Bool:
        alternatives = [self._sequence(clauses, conjunctive) for clauses in group.alternatives]
        alternatives = [alternative for alternative in alternatives if any(alternative)]
        excluded = tuple(self._verbatim(clause) for clause in group.excluded)
        if len(alternatives) == 1:
            return alternatives[0]._replace(must_not=excluded)
        if any(alternative.must for alternative in alternatives):
            return Bool((Bool(should=tuple(alternatives)),), (), excluded)
        return Bool((), tuple(part for alternative in alternatives for part in alternative.should), excluded)

    def _sequence(self, clauses: list[Clause], conjunctive: bool) -> Bool:
        must: list[Query] = []
        should: list[Query] = []
        for content, required in clauses:
            required = required or conjunctive
            if isinstance(content, Text):
                pieces = _or_value(self._text(content, required), self._as_value(content), required)
            else:
                part = self._part(content, conjunctive)
                pieces = [_Piece(part, can_be_required(part))] if any(part) else []
            for piece in pieces:
                (must if required and piece.needed else should).append(piece.query)
        return Bool(tuple(must), tuple(should))

    def _part(self, content: Group | Match, conjunctive: bool) -> Query:
        if isinstance(content, Group):
            return self._group(content, conjunctive)
        return readings(content, self._options.fields, self._options.exact_fields)

    def _as_value(self, text: Text) -> tuple[Match, ...]:
        """A field of tags matches the whole text, and none of its words."""
        value = self._query[text.start : text.end].strip()
        is_needed = len(value) <= _LONGEST_VALUE and len(value.split()) > 1
        return (Match(value, "phrase", priority=TYPED, is_value=True),) if is_needed else ()

    def _verbatim(self, clause: Clause) -> Query:
        """What is excluded is not expanded."""
        content = clause.content
        if isinstance(content, Text):
            return Match(self._query[content.start : content.end], "all")
        if isinstance(content, Match):
            return self._part(content, False)
        alternatives = []
        for clauses in content.alternatives:
            must = tuple(self._verbatim(inner) for inner in clauses if inner.required)
            alternatives.append(
                Bool(must, tuple(self._verbatim(inner) for inner in clauses if not inner.required))
            )
        return Bool((), tuple(alternatives), tuple(map(self._verbatim, content.excluded)))

    def _text(self, text: Text, required: bool, *, by_concept: bool = False) -> list[_Piece]:
        chunks = list(_CHUNK.finditer(self._query, text.start, text.end))
        starts = [chunk.start() for chunk in chunks]
        words: list[list[Word]] = [[] for _ in chunks]
        for word in self._words.within(text):
            words[bisect_right(starts, word.start) - 1].append(word)
        typed = [self._chunk(chunk, inside, required) for chunk, inside in zip(chunks, words, strict=True)]

        self._needed += (chunk[0] for chunk, piece in zip(chunks, typed, strict=True) if piece.needed)

        def reach(start: int, end: int) -> tuple[int, int]:
            return bisect_right(starts, start) - 1, bisect_right(starts, end - 1)

        synonyms: dict[tuple[int, int], list[Match]] = defaultdict(list)
        for concept in self._concepts.within(text) if by_concept else ():
            synonyms[reach(concept.start, concept.end)] = []
        for span, choice in self._synonyms.within(text):
            synonyms[reach(*span)].append(self._added(choice))
        if (prefix := self._reading.prefix) and text.start <= prefix.start < text.end:
            wildcard = Match(f"{self._query[prefix.start :]}*", "wildcard", priority=TYPED)
            synonyms[reach(prefix.start, text.end)].append(wildcard)
        pieces = _nested(typed, 0, len(typed), dict(sorted(synonyms.items())), required)

        for (start, end), weight in self._phrases.within(text):
            if boost := round(weight, 2):
                pieces.append(_Piece(Match(self._query[start:end], "phrase", boost, (), boost), False))
        return pieces

    def _chunk(self, chunk: re.Match[str], words: list[Word], required: bool) -> _Piece:
        text = chunk[0]
        needed = bool(stems(text))
        if words:
            boost = sum(self._boosts[word] for word in words) / len(words)
            information = boost * max(
                self._reading.frozen.idf(word.node) if word.node >= 0 else 10 for word in words
            )
        elif text.lower().strip(_PUNCTUATION) in STOP_WORDS and self._boosts and not self._opens_term(chunk):
            boost, information, needed = constants.STOP_WEIGHT if self._options.reweight else 1.0, 0.01, False
        else:
            boost, information = 1.0, 1.0
        whole = required and needed and not (text.isalnum() and text.isascii())
        return _Piece(
            Match(text, "all" if whole else "any", max(round(boost, 2), 0.01), (), TYPED + information),
            needed,
        )

    def _opens_term(self, chunk: re.Match[str]) -> bool:
        """The `Down` of `Down syndrome` counts as a word."""
        return not self._term_starts.isdisjoint(range(*chunk.span()))


def _or_value(pieces: list[_Piece], value: tuple[Match, ...], required: bool) -> list[_Piece]:
    """A text's pieces, with the whole of it as another way to match."""
    needed = tuple(piece.query for piece in pieces if piece.needed)
    if not (required and needed and value):
        return [*pieces, *(_Piece(whole, False) for whole in value)]
    either = Bool(should=(Bool(must=needed), *value))
    return [_Piece(either, True), *(piece for piece in pieces if not piece.needed)]


def _nested(
    typed: list[_Piece], start: int, end: int, synonyms: dict[tuple[int, int], list[Match]], required: bool
) -> list[_Piece]:
    """The chunks from `start` to `end`. Those that have `synonyms`, which come in order, become one piece."""
    pieces = []
    while start < end:
        begun = takewhile(lambda reach: reach[0] <= start, synonyms)  # noqa: B023 (it is used at once)
        reaches = [reach for reach in begun if reach[1] <= end]
        if not reaches:
            pieces.append(typed[start])
            start += 1
            continue
        widest = max(reaches, key=lambda reach: reach[1])
        others, stop = synonyms.pop(widest), max(widest[1], start + 1)
        inner = _nested(typed, start, stop, synonyms, required)
        must = tuple(piece.query for piece in inner if required and piece.needed)
        should = tuple(piece.query for piece in inner if not (required and piece.needed))
        whole = inner[0].query if len(inner) == 1 else Bool(must, should)
        options = whole.options if isinstance(whole, Best) else (whole,)
        pieces.append(_Piece(Best((*options, *others)), any(piece.needed for piece in inner)))
        start = stop
    return pieces
