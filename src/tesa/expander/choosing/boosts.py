"""From a term's weight to its boost in the query.

An engine scores a term by the summed IDFs of its words, so a rare phrase would outscore what was typed.
A boost makes up for that: a synonym of weight 0.8 scores 0.8 of what the words that it replaces would.
"""

import math
from collections.abc import Iterable

from tesa.expander.choosing.choice import Choice, rounded
from tesa.expander.reading.reader import Reading
from tesa.graph.frozen import Frozen


def with_boosts(reading: Reading, choices: list[Choice]) -> list[Choice]:
    frozen = reading.frozen
    typed = [(word.start, _idf(frozen, word.node)) for word in reading.words]
    whole = sum(idf for _, idf in typed)

    def boost(choice: Choice) -> float:
        if choice.node < 0:
            return choice.addition.weight
        own = _word_idfs(frozen, choice.node)
        if choice.span is None:
            return choice.addition.weight * min(1 / len(own), whole / sum(own))
        # A typed word that hardly any record has says nothing of how much its concept tells.
        replaced = sum(min(idf, sum(own)) for start, idf in typed if choice.span[0] <= start < choice.span[1])
        return choice.addition.weight * replaced / sum(own)

    return [choice._replace(boost=rounded(boost(choice))) for choice in choices]


def _word_idfs(frozen: Frozen, node: int) -> list[float]:
    if " " not in (key := frozen.keys[node]):
        return [_idf(frozen, node)]
    words: Iterable[int] = (
        frozen.keys.find(word) for word in key.split(" ") if frozen.language.is_word(word)
    )
    return [_idf(frozen, word if word >= 0 else node) for word in words] or [_idf(frozen, node)]


def _idf(frozen: Frozen, node: int) -> float:
    """BM25's, among the records that are searched."""
    hits = frozen.stem_hits.item(node) if node >= 0 else 0
    return math.log((frozen.records + 1) / (hits + 0.5))
