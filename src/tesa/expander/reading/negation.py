"""The concepts that a query negates: `non-smokers`, `sugar free`, `without insurance`."""

import re
from collections.abc import Iterable, Iterator

from tesa.expander.reading.concepts import Mention
from tesa.frozen.frozen import Frozen
from tesa.query.parser import Text

_WORD = re.compile(r"\w+")
_GAP = r"[\s\-‐‑–]"


class Negations:
    def __init__(self, frozen: Frozen) -> None:
        conventions = frozen.language.conventions
        markers = (
            *conventions.negating_prepositions,
            *conventions.negating_prefixes,
            *conventions.negating_suffixes,
        )
        self._first_words = {marker.split()[0] for marker in markers}
        # In `pain less than` and `free of`, the suffix belongs to what follows it.
        no_function_word = rf"(?!\s+{_any_of(frozen.language.stop_words)})"
        self._marker = re.compile(
            rf"\b(?:(?P<clause>{_any_of(conventions.negating_prepositions)})"
            rf"|(?P<prefix>{_any_of(conventions.negating_prefixes)})"
            rf"|(?P<suffix>{_any_of(conventions.negating_suffixes)}){no_function_word})",
            re.IGNORECASE,
        )
        articles, conjunctions = _any_of(conventions.articles), _any_of(conventions.conjunctions)
        self._opening = re.compile(rf"{_GAP}+(?:{articles}\s+)?", re.IGNORECASE)
        self._continuing = re.compile(rf"{_GAP}+(?:{conjunctions}\s+)?", re.IGNORECASE)

    def marked(self, query: str, text: Text, mentions: list[Mention]) -> list[Mention]:
        """The mentions of a stretch of the query, with `is_negated` set on them and on their parts."""
        if self._first_words.isdisjoint(_WORD.findall(query[slice(*text)].lower())):
            return mentions
        markers = [
            marker
            for marker in self._marker.finditer(query, *text)
            if not marker[0].isupper() or query.isupper()  # `NO synthase`
        ]
        smallest = list(_smallest(mentions))
        spans = [span for marker in markers if (span := self._scope(query, marker, smallest))]
        return _marked(mentions, spans, {marker.span() for marker in markers}) if spans else mentions

    def _scope(self, query: str, marker: re.Match[str], mentions: list[Mention]) -> Text | None:
        """The part of the query that a marker negates. One inside a term negates nothing: `free radicals`."""
        start, end = marker.span()
        if any(m.start <= start and end <= m.end and m.end - m.start > end - start for m in mentions):
            return None
        if marker.lastgroup == "suffix":
            before = (m for m in mentions if self._opening.fullmatch(query, m.end, start))
            return next((Text(m.start, m.end) for m in before), None)
        gap, last = self._opening, end
        for mention in mentions:
            if gap.fullmatch(query, last, mention.start) and (last == end or marker.lastgroup == "clause"):
                gap, last = self._continuing, mention.end
        return Text(end, last) if last > end else None


def _any_of(words: Iterable[str]) -> str:
    return rf"(?:{'|'.join(map(re.escape, sorted(words))) or '(?!)'})\b"


def _smallest(mentions: list[Mention]) -> Iterator[Mention]:
    for mention in mentions:
        yield from _smallest(mention.parts) if mention.parts else [mention]


def _marked(mentions: list[Mention], spans: list[Text], markers: set[tuple[int, int]]) -> list[Mention]:
    """The mentions with `is_negated` set. In a term such as `non-smokers`, only the part is negated."""
    return [
        mention._replace(
            is_negated=any(start <= mention.start < end for start, end in spans)
            and not any(mention.start <= start < mention.end for start, _ in markers),
            expandable=mention.expandable and (mention.start, mention.end) not in markers,
            parts=_marked(mention.parts, spans, markers),
        )
        for mention in mentions
    ]
