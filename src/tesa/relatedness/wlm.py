"""The Wikipedia link measure: terms are related when the same articles link to theirs."""

from collections.abc import Iterable

import numpy as np

from tesa.analysis.word_cache import word_cache
from tesa.errors import OptionError
from tesa.index.protocol import Index
from tesa.relatedness.base import Measure, Pair, batches, row_products
from tesa.relatedness.link_store import LinkStore
from tesa.relatedness.ngd import ngd_similarity
from tesa.storage import Array, StrPath

_BATCH = 2_000
_MISSING = (
    "wlm needs a MediaWiki XML dump or a table of links; get one such as "
    "simplewiki-latest-pages-articles.xml.bz2 from https://dumps.wikimedia.org/simplewiki/latest/"
)


class Wlm(Measure):
    """1 − NGD over the sets of articles that link to each of two articles."""

    name = "wlm"

    def __init__(self, index: Index | None, *, wikipedia: StrPath | None = None) -> None:
        if wikipedia is None:
            raise OptionError("wikipedia", _MISSING)
        self._store = LinkStore.of(wikipedia)
        self._find = word_cache(self._store.find, 200_000)

    def scores(self, pairs: Iterable[Pair]) -> Array:
        incoming, scores = self._store.incoming, [np.zeros(0)]
        sizes = np.diff(incoming.indptr)
        for texts, rows in batches(pairs, _BATCH):
            articles = np.array(list(map(self._find, texts)))[rows]
            known = (articles >= 0).all(axis=1)
            first, second = sizes[articles[known]].T
            scores.append(np.zeros(len(rows)))
            scores[-1][known] = ngd_similarity(
                first, second, row_products(incoming, articles[known]), self._store.total
            )
        return np.concatenate(scores)

    def knows(self, texts: Iterable[str]) -> Array:
        return np.array([self._find(text) >= 0 for text in texts], bool)
