"""From a term's weight to its boost in the query.

An engine scores a term by the summed IDFs of its words, so a rare phrase would outscore what was typed.
A boost makes up for that: a synonym of weight 0.8 scores 0.8 of what the word that it replaces would.
"""

import math

from tesa.expander.choosing import constants
from tesa.expander.choosing.choice import Choice, rounded
from tesa.expander.reading.reader import Reading
from tesa.frozen.frozen import Frozen


def with_boosts(reading: Reading, choices: list[Choice]) -> list[Choice]:
    frozen = reading.frozen
    typed = [(word.start, idf(frozen, word.node)) for word in reading.words]
    whole = sum(value for _, value in typed)

    def factor(choice: Choice) -> float:
        own = _word_idfs(frozen, choice)
        if choice.span is None:
            return min(len(own) ** -0.5, whole / sum(own))
        # A typed word that hardly any record has says nothing of how much its concept tells.
        replaced = [
            min(value, sum(own)) for start, value in typed if choice.span[0] <= start < choice.span[1]
        ]
        return (sum(replaced) / sum(own) or 1) * (
            constants.NAMED_WORDS if names_several_words(reading, choice) else 1
        )

    return [choice._replace(boost=rounded(choice.addition.weight * factor(choice))) for choice in choices]


def names_several_words(reading: Reading, choice: Choice) -> bool:
    """Whether a term is a sure name for a run of typed words, as `diuretics` is for `water pills`."""
    if choice.span is None or choice.node < 0 or choice.addition.weight < constants.SURE_NAME:
        return False
    return sum(choice.span[0] <= word.start < choice.span[1] for word in reading.words) > 1


def idf(frozen: Frozen, node: int) -> float:
    """A node's BM25 IDF among the records that are searched."""
    hits = frozen.stem_hits.item(node) if node >= 0 else 0
    return math.log((frozen.records + 1) / (min(hits, frozen.records) + 0.5))


def _word_idfs(frozen: Frozen, choice: Choice) -> list[float]:
    language, term = frozen.language, choice.addition.term
    key = frozen.keys[choice.node] if choice.node >= 0 else language.term_key(term)
    if choice.node >= 0 and " " not in key:
        return [idf(frozen, choice.node)]
    nodes = [frozen.keys.find(word) for word in key.split(" ") if language.is_word(word)] or [-1]
    values = [idf(frozen, node if node >= 0 else choice.node) for node in nodes]
    # The graph counts all spellings of a word together, and shows the commonest.
    if (
        choice.node < 0
        and len(nodes) == 1
        and nodes[0] >= 0
        and frozen.stems[nodes[0]] != language.stems(term)
    ):
        values[0] += constants.RARER_SPELLING
    return values
