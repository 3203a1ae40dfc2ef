"""A pretrained sentence encoder as a measure. It needs no corpus."""

from collections.abc import Iterable

import numpy as np

from tesa.analysis.language import Language
from tesa.encoder.locating import locate
from tesa.encoder.model import Encoder
from tesa.errors import OptionError
from tesa.index.protocol import Index
from tesa.relatedness.base import Measure, Pair, batches
from tesa.storage import Array, StrPath


def check_encoder(encoder: bool | StrPath, language: Language) -> None:
    if encoder is True and language.code != "en":
        problem = f"the default one knows only English; for {language.name}, name one with --encoder-model"
        raise OptionError("encoder", problem)


class EncoderMeasure(Measure):
    """The cosine of two texts' vectors, or 0 if that is negative. Both texts are encoded as queries."""

    name = "encoder"

    def __init__(self, index: Index | None, *, encoder: bool | StrPath = True) -> None:
        if encoder is False:
            raise OptionError("encoder", "must be true, a name or a folder for the measure encoder")
        if index is not None:
            check_encoder(encoder, index.language())
        self._encoder = Encoder(locate(encoder))

    def scores(self, pairs: Iterable[Pair]) -> Array:
        found = [np.zeros(0)]
        for texts, rows in batches(pairs):
            # One at a time: a quantized model's vector for a text changes with the rest of its batch.
            vectors = np.array(list(map(self._encoder.query, texts))) * self.knows(texts)[:, None]
            found.append((vectors[rows[:, 0]] * vectors[rows[:, 1]]).sum(axis=1))
        return np.concatenate(found).clip(0, 1)

    def knows(self, texts: Iterable[str]) -> Array:
        """The model spells any word from pieces, so it cannot tell a new word from a known one."""
        return np.array([any(map(str.isalnum, text)) for text in texts], bool)
