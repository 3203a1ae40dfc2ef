"""A catalogue searched in memory, scored as by an engine with BM25 and the language's analyzer."""

import shlex
import sys
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import filter as matching
from fnmatch import fnmatchcase
from functools import reduce
from itertools import count, product
from operator import ge, gt, le, lt

import numpy as np
from cachetools import LRUCache

from tesa.analysis.language import Language
from tesa.analysis.languages import ENGLISH
from tesa.catalog.protocol import Hit, Page, Record
from tesa.corpus import Document
from tesa.index.scoring import best_hits, bm25_idf, bm25_saturation
from tesa.query.fields import name_and_boost, names_any
from tesa.query.tree import AtLeast, Best, Bonus, Match, Query
from tesa.storage import Array, gather, offsets_of

FIELDS = ("title", "abstract", "keywords")
CACHED_BYTES = 16 << 20
"""Of scores, for each field."""

_ANY_WORD = "the"  # a stop word, which keeps its place in a phrase and matches whatever stands there
_ENTRY_BYTES = 600  # the arrays' headers, the tuples and the cache's own tables
_GAP = ("",) * 8  # between two texts, so that no phrase spans them
_NO_SCORE = 1e-12  # a score of 0 would mean no match
_EXACT_LENGTHS, _LENGTH_BITS = 24, 4


def _stored_lengths(lengths: Array) -> Array:
    """Lucene keeps a length in one byte, which rounds the longer ones down.

    >>> _stored_lengths(np.array([5, 40, 41, 100, 1000])).tolist()
    [5, 40, 40, 96, 984]
    """
    excess = np.maximum(lengths - _EXACT_LENGTHS, 0)
    lost_bits = np.maximum(np.frexp(excess)[1] - _LENGTH_BITS, 0)
    stored: Array = lengths - excess % (1 << lost_bits)
    return stored


def _within(words: Iterable[str], range_: str) -> list[str]:
    """The words that lie in a range, compared as text, as an engine does.

    >>> _within(["2009", "2010", "2015", "2020"], "[2010 to 2020}"), _within("abc", "{a to *]")
    (['2010', '2015'], ['b', 'c'])
    """
    low, _, high = shlex.split(range_[1:-1])
    above, below = ge if range_[0] == "[" else gt, le if range_[-1] == "]" else lt
    return [word for word in words if (low == "*" or above(word, low)) and (high == "*" or below(word, high))]


def _ways(match: Match, fields: Sequence[str]) -> Iterator[tuple[Match, Sequence[str]]]:
    """The plain matches of which only the best scores: one for each field, or each place of a gap."""
    patterns = map(name_and_boost, fields if match.counts_once else ())
    single = [[f"{name}^{boost}"] for pattern, boost in patterns for name in matching(FIELDS, pattern)]
    yield from ((match, own) for own in single or [list(fields)])
    words = match.text.split() if match.slop else []
    for at, gap in product(range(1, len(words)), range(1, match.slop + 1)):
        text = " ".join([*words[:at], *[_ANY_WORD] * gap, *words[at:]])
        yield match._replace(text=text, boost=match.boost / (1 + gap)), fields


def _entry_size(entry: tuple[str, Array, Array]) -> int:
    phrase, documents, scores = entry
    return _ENTRY_BYTES + sys.getsizeof(phrase) + documents.nbytes + scores.nbytes


class _Field:
    def __init__(self, values: Iterable[Sequence[str]], language: Language) -> None:
        tokens = language.engine_tokens
        numbers: dict[str, int] = defaultdict(count().__next__)
        numbers[""]  # takes 0, so that gaps and stop words add nothing to a length
        rows = [
            np.array([numbers[t] for text in texts or [""] for t in (*tokens(text), *_GAP)], np.int32)
            for texts in values
        ]
        self._numbers = dict(numbers)
        self._tokens = np.concatenate(rows)
        self._owners = np.repeat(np.arange(len(rows), dtype=np.int32), [len(row) for row in rows])
        self._positions = np.argsort(self._tokens, kind="stable")
        self._starts = offsets_of(np.bincount(self._tokens))
        lengths = np.array([np.count_nonzero(row) for row in rows])
        self._filled = max(int(np.count_nonzero(lengths)), 1)
        self._lengths = _stored_lengths(lengths) / max(lengths.sum() / self._filled, 1)
        self._cache: LRUCache[str, tuple[str, Array, Array]] = LRUCache(CACHED_BYTES, _entry_size)
        self._lock = threading.Lock()

    def scores(self, stems: Sequence[str]) -> tuple[Array, Array]:
        """`_scores`, cached. An entry includes its key, so that a long quotation counts towards the size."""
        phrase = " ".join(stems)
        with self._lock:
            entry = self._cache.get(phrase)
        if entry is None:
            entry = phrase, *self._scores(stems)
            if _entry_size(entry) <= CACHED_BYTES:
                with self._lock:
                    self._cache[phrase] = entry
        return entry[1], entry[2]

    def _scores(self, stems: Sequence[str]) -> tuple[Array, Array]:
        """The documents that hold the stems in a row, and their scores. An empty stem is any word."""
        steps = [(step, self._numbers.get(stem, -1)) for step, stem in enumerate(stems) if stem]
        if not steps or any(number < 0 for _, number in steps):
            return np.zeros(0, np.int32), np.zeros(0)
        at = self._places(steps[0][1])
        for step, number in steps[1:]:
            at = at[self._tokens.take(at + step - steps[0][0], mode="clip") == number]
        documents, counts = np.unique(self._owners[at], return_counts=True)
        frequencies = [len(np.unique(self._owners[self._places(number)])) for _, number in steps]
        idf = bm25_idf(np.array(frequencies), self._filled).sum()
        return documents, idf * bm25_saturation(counts, self._lengths[documents])

    def blended(self, own: int, counts: list[int]) -> float:
        """What `cross_fields` makes of a word's IDF here: the commonest field's count holds, and one more for
        each step down from it. `counts` are the word's documents in every field."""
        count = min(max(counts) + sum(other > own for other in set(counts)), self._filled)
        blended, alone = bm25_idf(np.array([count, own]), self._filled).tolist()
        return float(blended / alone)

    def holding(self, match: Match) -> Array:
        """The documents with a stem that fits a wildcard or lies in a range. Some are listed many times."""
        if match.text == "*":
            return np.flatnonzero(self._lengths)
        choose = _within if match.kind == "range" else matching
        numbers = [self._numbers[stem] for stem in choose(self._numbers, match.text.lower()) if stem]
        return self._owners[self._positions[gather(self._starts, np.array(numbers, np.int64))[0]]]

    def _places(self, number: int) -> Array:
        return self._positions[self._starts[number] : self._starts[number + 1]]


class MemoryCatalog:
    """See `tesa.catalog.protocol.Catalog`. It has the `FIELDS` of a document."""

    def __init__(self, documents: Sequence[Document], language: Language = ENGLISH, name: str = "") -> None:
        self.documents, self._language, self.name = documents, language, name
        self._fields = {
            "title": _Field(([document.title] for document in documents), language),
            "abstract": _Field(([document.abstract] for document in documents), language),
            "keywords": _Field((document.keywords for document in documents), language),
        }

    def search(self, queries: Sequence[Query], fields: Sequence[str], size: int) -> list[list[Hit]]:
        return [
            [Hit(self.documents[n].id, scores.item(n)) for n in self.best(scores, size)]
            for scores in (self.scores(query, fields) for query in queries)
        ]

    def count(self, queries: Sequence[Query], fields: Sequence[str]) -> list[int]:
        return [int(np.count_nonzero(self.scores(query, fields))) for query in queries]

    def pages(
        self, queries: Sequence[Query], probes: Sequence[Query], fields: Sequence[str], size: int
    ) -> list[Page]:
        scored = [self.scores(query, fields) for query in queries]
        ranked = [self.best(scores, size) for scores in scored]
        shown = np.array(sorted({n for numbers in ranked for n in numbers}), np.int64)
        matched: dict[int, list[int]] = {n: [] for n in shown.tolist()}
        for position, probe in enumerate(probes):
            for n in shown[self.scores(probe, fields)[shown] > 0].tolist():
                matched[n].append(position)

        def record(n: int, score: float) -> Record:
            document = self.documents[n]
            return Record(
                document.id,
                document.title,
                document.abstract,
                score,
                matched[n],
                document.keywords,
                document.url,
            )

        return [
            Page(int(np.count_nonzero(scores)), [record(n, scores.item(n)) for n in numbers])
            for scores, numbers in zip(scored, ranked, strict=True)
        ]

    def lacks(self, field: str) -> bool:
        return not names_any(field, FIELDS)

    @staticmethod
    def best(scores: Array, size: int) -> list[int]:
        """The numbers of the best documents. A tie goes to the earlier one, as in an engine."""
        hits = best_hits(scores, size)
        ranked: list[int] = hits[np.argsort(-scores[hits], kind="stable")].tolist()
        return ranked

    def scores(self, query: Query, fields: Sequence[str]) -> Array:
        """One score for each document; 0 where it does not match."""
        if isinstance(query, Match):
            scored = (self._match(match, own) for match, own in _ways(query, query.fields or fields))
            return reduce(np.maximum, scored)
        if isinstance(query, Bonus):
            scale = sum(name_and_boost(field)[1] for field in fields)
            return np.where(self.scores(query.condition, fields), query.score * scale, 0)
        if isinstance(query, AtLeast):
            matched = np.count_nonzero([self.scores(option, fields) for option in query.options], axis=0)
            return np.where(matched >= query.least, _NO_SCORE, 0)
        if isinstance(query, Best):
            best: Array = np.max([self.scores(option, fields) for option in query.options], axis=0)
            return best
        total = np.full(
            len(self.documents), float(bool(query.must_not and not query.must and not query.should))
        )
        for child in query.should:
            total += self.scores(child, fields)
        required = [self.scores(child, fields) for child in query.must]
        total += sum(required)
        for scores in required:
            total[scores == 0] = 0
        for child in query.must_not:
            total[self.scores(child, fields) > 0] = 0
        return total

    def _match(self, match: Match, fields: Sequence[str]) -> Array:
        chosen = [
            (field, boost * match.boost)
            for pattern, boost in map(name_and_boost, fields)
            for name, field in self._fields.items()
            if fnmatchcase(name, pattern)
        ]
        total = np.zeros(len(self.documents))
        if match.is_value:  # every field here is cut into words
            return total
        if match.kind == "everything":
            return total + match.boost
        if not match.is_text:  # a fixed score: the boost of the best field
            for field, boost in chosen:
                np.maximum.at(total, field.holding(match), boost)
            return total

        stems = self._language.engine_tokens(match.text)
        runs = [tuple(stems)] if match.kind == "phrase" else [(stem,) for stem in stems if stem]
        found = np.zeros(len(self.documents), np.int32) if match.kind == "all" else None
        for n, run in enumerate(runs):
            hits = [field.scores(run) for field, _ in chosen]
            counts = [len(documents) for documents, _ in hits]
            for (field, boost), (documents, scores) in zip(chosen, hits, strict=True):
                total[documents] += (
                    boost * scores * (1 if found is None else field.blended(len(documents), counts))
                )
                if found is not None:
                    found[documents[found[documents] == n]] = n + 1
        return total if found is None else np.where(found == len(runs), total, 0)
