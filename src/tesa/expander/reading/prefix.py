"""A query that is still being typed: its last word may be the start of another."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tesa.expander.latent import LEAST_COSINE, place
from tesa.expander.reading import constants
from tesa.expander.reading.concepts import Mention
from tesa.frozen.frozen import VECTOR_SCALE, Frozen
from tesa.graph.completion import completions
from tesa.query.parser import Text

_CHUNK = re.compile(r"\S+")
_LAST_WORD = re.compile(r"(?<!\S)[^\W_]{1,40}\Z")


class Completion(NamedTuple):
    node: int
    start: int
    """Where the words that it completes start. They end with the query."""
    share: float
    """How likely it is, against the other completions."""


class Prefix(NamedTuple):
    start: int
    is_whole: bool
    """Whether it is a likely word as it stands, and so is expanded."""
    completions: list[Completion]


def last_word(frozen: Frozen, query: str, text: Text, mentions: Sequence[Mention]) -> Prefix | None:
    """The query's last word with its completions. None if anything follows it, even a space."""
    if text.end < len(query) or not (word := _LAST_WORD.search(query, text.start)):
        return None
    starts = [chunk.start() for chunk in _CHUNK.finditer(query, text.start)][-constants.LONGEST_COMPLETED :]
    start, nodes = next(((n, found) for n in starts if (found := _completing(frozen, query[n:]))), (0, []))
    last = mentions[-1] if mentions and mentions[-1].end == len(query) else None
    if last and last.node >= 0 and not last.words[-1].correction:
        records = sum(map(frozen.hits.item, nodes))
        is_protected = not frozen.expandable[last.node]
        if (
            last.is_phrase
            or is_protected
            or frozen.hits.item(last.node) >= constants.WHOLE_WORD_SHARE * records
        ):
            return Prefix(word.start(), True, [])
    context = [mention.node for mention in mentions if mention.node >= 0 and mention.end <= start]
    shares = zip(nodes, _shares(frozen, nodes, context), strict=True)
    likely = [Completion(node, start, share) for node, share in shares if share >= constants.LEAST_COMPLETION]
    return Prefix(word.start(), False, likely)


def _completing(frozen: Frozen, typed: str) -> list[int]:
    """The terms that finish the last word. An engine's wildcard sees stems, and so misses some of them."""
    found: dict[str, int] = {}
    for node in completions(frozen, typed, constants.COMPLETIONS_READ):
        is_as_long = len(frozen.labels[node].split()) == len(typed.split())
        if is_as_long and frozen.hits[node] and frozen.addable[node] and not frozen.exact_only[node]:
            found.setdefault(frozen.stems[node], node)
    found.pop(frozen.language.stems(typed), None)
    return list(found.values())


def _shares(frozen: Frozen, nodes: list[int], context: list[int]) -> list[float]:
    """Each completion's probability, from its records and its cosine with the words before it."""
    cosines = frozen.vectors[nodes] @ place(frozen, context, [1.0] * len(context)) / VECTOR_SCALE
    scores = frozen.hits[nodes] * cosines.clip(LEAST_COSINE) ** 2
    shares: list[float] = (scores / (scores.sum() or 1)).tolist()
    return shares
