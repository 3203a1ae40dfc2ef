"""Our own measure: texts are related when their documents agree in topic, in titles and in wording."""

from collections.abc import Iterable, Sequence
from os import PathLike

import numpy as np
from scipy import sparse

from tesa.index.protocol import Index
from tesa.index.scoring import keep_largest
from tesa.relatedness.association import sum_to_one
from tesa.relatedness.base import Measure, Pair, batches, needed, row_products, whole_number
from tesa.relatedness.lexicon import Lexicon
from tesa.relatedness.space import Space
from tesa.relatedness.term_weights import Describer
from tesa.storage import Array, StrPath

_PARTS = ("latent", "titles", "texts")


class Blend(Measure):
    """The mean of three cosines. The first use of an index learns its latent space, and keeps it."""

    name = "blend"

    def __init__(
        self,
        index: Index,
        *,
        size: int = 2_000,
        thesauri: StrPath | Iterable[StrPath] = (),
        wordnet: bool = True,
    ) -> None:
        index, self._size = needed(index, self.name), whole_number("size", size)
        lexicons = list(
            map(Lexicon.of_file, [thesauri] if isinstance(thesauri, str | PathLike) else thesauri)
        )
        if wordnet:
            lexicons.append(Lexicon.of_wordnet())
        self._space = Space.of(index)
        self._describer = Describer(self._space, lexicons)

    def scores(self, pairs: Iterable[Pair]) -> Array:
        means: Array = np.mean(list(self.parts(pairs).values()), axis=0)
        return means.clip(0, 1)

    def parts(self, pairs: Iterable[Pair]) -> dict[str, Array]:
        found = [np.zeros((len(_PARTS), 0))]
        for texts, rows in batches(pairs):
            documents = self._doc_vectors(texts)
            latent = self._space.latent(documents)[rows]
            profiles = (row_products(self._space.profiles(documents, field), rows) for field in _PARTS[1:])
            found.append(np.array([(latent[:, 0] * latent[:, 1]).sum(axis=1), *profiles]))
        return dict(zip(_PARTS, np.hstack(found), strict=True))

    def knows(self, texts: Iterable[str]) -> Array:
        return np.array(list(map(bool, self._describer.describe(list(texts)))), bool)

    def _doc_vectors(self, texts: Sequence[str]) -> sparse.csr_array:
        """The weighted sum of the doc vectors of each text's terms: BM25 scores, squared, summing to 1."""
        described = self._describer.describe(texts)
        number = {
            term: n for n, term in enumerate(sorted({term for weights in described for term in weights}))
        }
        index = self._space.index
        scores, handles = index.doc_vectors([{term: 1} for term in number], self._size, "bm25")
        cells = scores.data**2, handles[scores.indices], scores.indptr
        of_terms = sum_to_one(sparse.csr_array(cells, (len(number), len(index))))
        mixture = sparse.dok_array((len(texts), len(number)))
        for row, weights in enumerate(described):
            for term, weight in weights.items():
                mixture[row, number[term]] = weight
        return keep_largest((mixture.tocsr() @ of_terms).astype(np.float32), self._size)
