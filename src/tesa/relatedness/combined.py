"""Several measures as one, so that each makes up for what the others lack."""

from collections.abc import Iterable, Sequence

import numpy as np

from tesa.errors import OptionError
from tesa.relatedness.base import Measure, Pair
from tesa.storage import Array

DEFAULT_PARTS = ("ngd", "wlm", "wordnet")
"""The three that the published method combines."""


class Combined(Measure):
    """The L2 norm of the parts' scores, over the square root of their number."""

    name = "combined"

    def __init__(self, parts: Sequence[Measure]) -> None:
        if not parts:
            raise OptionError("parts", "must name at least one measure")
        self._parts: dict[str, Measure] = {}
        for n, part in enumerate(parts, 1):
            self._parts[f"{part.name} {n}" if part.name in self._parts else part.name] = part

    def scores(self, pairs: Iterable[Pair]) -> Array:
        norms: Array = np.linalg.norm(list(self.parts(pairs).values()), axis=0) / np.sqrt(len(self._parts))
        return norms.clip(max=1)

    def parts(self, pairs: Iterable[Pair]) -> dict[str, Array]:
        pairs = list(pairs)
        return {name: part.scores(pairs) for name, part in self._parts.items()}

    def knows(self, texts: Iterable[str]) -> Array:
        texts = list(texts)
        return np.asarray(np.any([part.knows(texts) for part in self._parts.values()], axis=0))
