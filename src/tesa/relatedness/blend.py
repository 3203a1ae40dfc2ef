"""Our own measure: texts are related when their documents agree in topic, in titles and in wording."""

from collections.abc import Iterable
from os import PathLike

import numpy as np

from tesa.analysis.languages import ENGLISH
from tesa.errors import whole_number
from tesa.index.protocol import Index
from tesa.relatedness.base import Measure, Pair, batches, required_index, row_products
from tesa.relatedness.doc_vectors import text_doc_vectors
from tesa.relatedness.encoder import EncoderMeasure
from tesa.relatedness.lexicon import Lexicon
from tesa.relatedness.space import Space
from tesa.relatedness.term_weights import Describer
from tesa.storage import Array, StrPath

_PARTS = ("latent", "titles", "texts")


class Blend(Measure):
    """The mean of three cosines between two texts' best documents.

    They compare the documents' latent vectors, the words of their titles, and the words of their whole texts.
    With `encoder`, the score of that measure is a fourth part.
    The first use of an index learns its latent space, and caches it.
    """

    name = "blend"

    def __init__(
        self,
        index: Index,
        *,
        size: int = 2_000,
        thesauri: StrPath | Iterable[StrPath] = (),
        wordnet: bool = True,
        encoder: bool | StrPath = False,
    ) -> None:
        index, self._size = required_index(index, self.name), whole_number("size", size)
        self._encoder = None if encoder is False else EncoderMeasure(index, encoder=encoder)
        paths = [thesauri] if isinstance(thesauri, str | PathLike) else thesauri
        lexicons = [Lexicon.of_file(path, index.language()) for path in paths]
        if wordnet and index.language().code == ENGLISH.code:
            lexicons.append(Lexicon.of_wordnet())
        self._space = Space.of(index)
        self._describer = Describer(self._space, lexicons)

    def scores(self, pairs: Iterable[Pair]) -> Array:
        means: Array = np.mean(list(self.parts(pairs).values()), axis=0)
        return means.clip(0, 1)

    def parts(self, pairs: Iterable[Pair]) -> dict[str, Array]:
        pairs, found = list(pairs), [np.zeros((len(_PARTS), 0))]
        for texts, rows in batches(pairs):
            documents = text_doc_vectors(self._describer.describe(texts), self._space.index, self._size)
            latent = self._space.latent(documents)[rows]
            profiles = (row_products(self._space.profiles(documents, field), rows) for field in _PARTS[1:])
            found.append(np.array([(latent[:, 0] * latent[:, 1]).sum(axis=1), *profiles]))
        parts = dict(zip(_PARTS, np.hstack(found), strict=True))
        if self._encoder:
            parts[self._encoder.name] = self._encoder.scores(pairs)
        return parts

    def knows(self, texts: Iterable[str]) -> Array:
        texts = list(texts)
        known = np.array(list(map(bool, self._describer.describe(texts))), bool)
        return known | self._encoder.knows(texts) if self._encoder else known
