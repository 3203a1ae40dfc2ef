"""Finding a rule's terms that have no word, such as `311`, `R&D` and `C++`, in a query."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from tesa.graph.rules_terms import literal_key

# All between two spaces, less the punctuation around it: `1,311` and `311.5` are other numbers.
_CHUNK = re.compile(r"[^\W_](?:\S*(?:[^\W_]|[+#]))?")
_LONGEST = 4  # chunks


class Literal(NamedTuple):
    start: int
    end: int
    key: str


def literals(query: str, start: int, end: int, keys: Container[str]) -> Iterator[Literal]:
    """Those in a stretch of the query, by longest match from the left."""
    chunks = list(_CHUNK.finditer(query, start, end))
    for at, first in enumerate(chunks):
        for last in reversed(chunks[at : at + _LONGEST]) if first.start() >= start else ():
            if (key := literal_key(query[first.start() : last.end()])) in keys:
                yield Literal(first.start(), start := last.end(), key)
                break
