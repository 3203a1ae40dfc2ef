"""How many records a word or a term finds, as far as the graph's counts and postings tell."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from tesa.expander.choosing.choice import Choice
from tesa.expander.reading.query_words import Word
from tesa.expander.reading.reader import Reading
from tesa.frozen.frozen import Frozen
from tesa.storage import Array, intersection


class Hits(NamedTuple):
    most: int
    """How many records match, at most."""
    records: Array | None = None
    """They are among these, where the graph knows that."""


def of_word(reading: Reading, word: Word, choices: list[Choice]) -> Hits:
    """The records that a word finds, as typed or by a synonym."""
    frozen = reading.frozen
    most = frozen.stem_hits.item(word.node) if word.node >= 0 and not word.correction else 0
    covering = (c for c in choices if c.span and c.addition.finds and c.span[0] <= word.start < c.span[1])
    options = [
        _of_stems(frozen, reading.words[word], most),
        *(of_term(frozen, choice) for choice in covering),
    ]
    lists = [each.records for each in options if each.most and each.records is not None]
    if not lists or len(lists) < sum(each.most > 0 for each in options):
        return Hits(sum(each.most for each in options))
    records = lists[0] if len(lists) == 1 else np.unique(np.concatenate(lists))
    return Hits(sum(each.most for each in options), records)


def of_term(frozen: Frozen, choice: Choice) -> Hits:
    language, term = frozen.language, choice.addition.term
    node = choice.node if choice.node >= 0 else frozen.keys.find(language.term_key(term))
    most = frozen.records if choice.is_scattered else frozen.stem_hits.item(node) if node >= 0 else 0
    return _of_stems(frozen, language.stems(term), most)


def words_meet(frozen: Frozen, node: int) -> bool:
    """Whether some record is known to have all of a term's words, side by side or not."""
    lists = [frozen.postings.records(stem) for stem in frozen.stems[node].split(" ")]
    return all_of(Hits(0) if records is None else Hits(len(records), records) for records in lists).most > 0


def _of_stems(frozen: Frozen, stems: str, most: int) -> Hits:
    lists = (records for stem in stems.split() if (records := frozen.postings.records(stem)) is not None)
    found = all_of([Hits(frozen.records), *(Hits(len(records), records) for records in lists)])
    is_exact = found.records is not None and " " not in stems
    return found if is_exact else found._replace(most=min(found.most, most))


def all_of(parts: Iterable[Hits]) -> Hits:
    parts = list(parts)
    most = min(part.most for part in parts)
    lists = [part.records for part in parts if part.records is not None]
    if not (most and lists):
        return Hits(most)
    records = intersection(lists)
    return Hits(min(most, len(records)), records)
