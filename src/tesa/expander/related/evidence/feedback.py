"""Live expansion: the documents that the whole query finds in an index are evidence for their terms."""

import os
import time
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from itertools import repeat
from typing import TYPE_CHECKING

import numpy as np

from tesa.errors import TesaError
from tesa.expander.related import constants
from tesa.expander.related.evidence.base import Evidence, Support
from tesa.frozen.frozen import Frozen
from tesa.storage import Array, StrPath

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

    from tesa.index.protocol import Index, TermVectors

_REST_SECONDS = 5.0  # after a failure the index is left alone, so that each query need not wait for it
_THREADS = 8


class UnavailableError(TesaError):
    """The index gave no answer in time."""


class Feedback:
    def __init__(self, frozen: Frozen, index: "Index | StrPath", timeout: float) -> None:
        self._frozen, self._timeout = frozen, timeout
        self._index = _opener(index, timeout)
        self._pools: dict[int, ThreadPoolExecutor] = {}  # by process: threads do not survive a fork
        self._failure = (-np.inf, "")
        # A query's documents hold a thousand words, and a dict finds them ten times faster than the graph.
        nodes = np.flatnonzero(frozen.addable & (frozen.frequency > 1))
        nodes = nodes[np.argsort(-frozen.frequency[nodes])]  # common words lie together, in the CPU's cache
        keys = zip(frozen.keys.take(nodes), nodes.tolist(), strict=True)
        self._words = {key: node for key, node in keys if " " not in key}

    def evidence(self, query: Mapping[str, float]) -> Evidence:
        """Each word's share of the query's best documents."""
        nodes, shares = self._shares(query)

        def support(node: int) -> Support:
            share = shares.item(nodes.searchsorted(node))
            return Support(f"{share:.1%} of the query's best documents", {"live": max(round(share, 4), 1e-4)})

        return Evidence(nodes, shares / (shares + constants.FEEDBACK_HALF_SHARE), support)

    def _shares(self, query: Mapping[str, float]) -> tuple[Array, Array]:
        import logging
        from concurrent.futures import ThreadPoolExecutor

        when, cause = self._failure
        if time.monotonic() - when < _REST_SECONDS:
            raise UnavailableError(cause)
        pool = self._pools.get(os.getpid()) or self._pools.setdefault(
            os.getpid(), ThreadPoolExecutor(_THREADS)
        )
        asked = pool.submit(self._ask, query)
        try:
            return asked.result(self._timeout)
        except TimeoutError:
            asked.cancel()
            cause = f"the index took more than {self._timeout:g} s"
        except (TesaError, OSError) as error:
            logging.getLogger("tesa").warning("live expansion: %s", error)
            cause = "the index failed"  # the error names the server, which a front-end need not know
        self._failure = time.monotonic(), cause
        raise UnavailableError(cause)

    def _ask(self, query: Mapping[str, float]) -> tuple[Array, Array]:
        scores, documents = self._index().doc_vectors([query], constants.FEEDBACK_DOCUMENTS, "bm25")
        if not len(documents):
            return np.zeros(0, np.int64), np.zeros(0)
        weights = scores.toarray()[0]
        weights = (weights / weights.max()) ** constants.FEEDBACK_SHARPNESS
        weights /= weights.sum()
        titles = self._summed(
            self._index().title_vectors(documents), weights * constants.FEEDBACK_TITLE_SHARE
        )
        abstracts = self._summed(
            self._index().abstract_vectors(documents), weights * (1 - constants.FEEDBACK_TITLE_SHARE)
        )
        nodes, places = np.unique(np.concatenate([titles[0], abstracts[0]]), return_inverse=True)
        return nodes, np.bincount(places, np.concatenate([titles[1], abstracts[1]]))

    def _summed(self, vectors: "TermVectors", weights: Array) -> tuple[Array, Array]:
        """The documents' tf-idf vectors, each summing to its weight, added up."""
        frozen, counts = self._frozen, vectors.counts
        nodes = np.fromiter(map(self._words.get, vectors.terms, repeat(-1)), np.int64)
        wanted = nodes >= 0
        idf = wanted * np.log((frozen.documents + 2) / (frozen.frequency[nodes] + 1))
        rows = np.repeat(np.arange(len(weights)), np.diff(counts.indptr))
        values = np.log1p(counts.data, dtype=np.float64) * idf[counts.indices]
        values *= (weights / np.maximum(np.bincount(rows, values, len(weights)), 1e-9))[rows]
        return nodes[wanted], np.bincount(counts.indices, values, len(nodes))[wanted]


def _opener(index: "Index | StrPath", timeout: float) -> Callable[[], "Index"]:
    """A function that gives the open index. A folder is opened now, and a server at first use."""
    if not isinstance(index, str | os.PathLike):
        return lambda: index
    from tesa.index.elastic.address import is_url
    from tesa.index.targets import open_index

    opened = cache(lambda: open_index(index, timeout=timeout))
    if is_url(index):
        import_module("tesa.index.elastic.opening")  # not on the first query's time
    else:
        opened()
    return opened
