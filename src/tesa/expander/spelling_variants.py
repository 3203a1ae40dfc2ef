"""Other ways to write what was typed: `tumor` for `tumour`, and `diabetes` for `diabetis`."""

from collections.abc import Iterator
from typing import NamedTuple

from tesa.analysis.engine import stems
from tesa.expander.concepts import Mention
from tesa.graph.frozen import Frozen


class Variant(NamedTuple):
    text: str
    start: int
    end: int
    """The part of the query that it may replace."""
    confidence: float
    """In (0, 1]: how sure it is that this was meant."""


def spelling_variants(frozen: Frozen, query: str, concept: Mention) -> Iterator[Variant]:
    """Those that an engine would not take for what was typed."""
    for word in concept.words:
        if word.node >= 0 and not frozen.exact_only[word.node]:
            typed = stems(query[word.start : word.end])
            for text in (frozen.variants[word.node] or frozen.labels[word.node]).split("\t"):
                if stems(text) != typed:
                    yield Variant(text, word.start, word.end, 1.0)
