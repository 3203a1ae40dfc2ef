"""Finding the terms that are matched as written, such as `311`, `R&D` and `C++`, in a query."""

import re
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from tesa.analysis.symbols import LONGEST_LITERAL, literal_key

# All between two spaces, less the punctuation around it: `1,311` and `311.5` are other numbers.
_CHUNK = re.compile(r"((?<![^\s(])[.#])?([^\W_](?:\S*(?:[^\W_]|[+#]))?)")
_RUN = re.compile(r"[^\W_]+")


class Literal(NamedTuple):
    start: int
    end: int
    key: str


class Literals:
    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = set(keys)
        self._openings = {_opening(key) for key in self._keys}

    def find(self, query: str, start: int, end: int) -> Iterator[Literal]:
        """Those in a stretch of the query, by longest match from the left."""
        chunks = list(_CHUNK.finditer(query, start, end)) if self._keys else []
        for at, first in enumerate(chunks):
            if first.start() < start or _opening(first[2].lower()) not in self._openings:
                continue
            # The mark before a chunk is part of `.NET`, and no part of `#311`.
            begins = sorted({first.start(), first.start(2)})
            for last, begin in product(reversed(chunks[at : at + LONGEST_LITERAL]), begins):
                if (key := literal_key(query[begin : last.end()])) in self._keys:
                    yield Literal(begin, start := last.end(), key)
                    break


def _opening(text: str) -> str:
    """The first run of letters and digits. Most words open no literal, and need no closer look."""
    return found[0] if (found := _RUN.search(text)) else ""
