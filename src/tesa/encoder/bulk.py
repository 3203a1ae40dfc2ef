"""Encoding many texts on every core. What was encoded before is read from a cache."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np

from tesa.cache import cache_folder
from tesa.encoder.model import Encoder, Model
from tesa.encoder.vector_cache import STORED_TYPE, VectorCache
from tesa.progress import Progress, silent
from tesa.storage import Array

_TEXTS_A_TASK = 8  # an interrupt waits for the tasks in hand


class BulkEncoder:
    def __init__(self, model: Model) -> None:
        self.encoder = Encoder(model)
        self._dimensions = len(self.encoder.query("dimensions"))
        self._cache = cache_folder() / f"encodings-{model.digest()}.sqlite"

    def encode(self, texts: Sequence[str], stage: str = "", progress: Progress = silent) -> Array:
        """A vector for each text, which has its prefix. An interrupted run keeps what it has encoded."""
        rows: dict[bytes, list[int]] = defaultdict(list)
        for row, text in enumerate(texts):
            rows[hashlib.blake2b(text.encode(errors="replace"), digest_size=16).digest()].append(row)
        vectors = np.empty((len(texts), self._dimensions), np.float32)

        def encoded(keys: list[bytes]) -> dict[bytes, Array]:
            return {key: self.encoder.vector(texts[rows[key][0]]).astype(STORED_TYPE) for key in keys}

        with closing(VectorCache(self._cache, self._dimensions)) as cache:
            new = []
            for key in rows:
                if (known := cache.get(key)) is None:
                    new.append(key)
                else:
                    vectors[rows[key]] = known
            progress(stage, done := 0, len(new))
            tasks = (new[at : at + _TEXTS_A_TASK] for at in range(0, len(new), _TEXTS_A_TASK))
            pool = ThreadPoolExecutor(cores())
            try:
                for found in pool.map(encoded, tasks):
                    cache.add(found)
                    for key, vector in found.items():
                        vectors[rows[key]] = vector
                    progress(stage, done := done + len(found), len(new))
            finally:
                pool.shutdown(cancel_futures=True)
        return vectors


def cores() -> int:
    """Those that this process may use, where the system tells: macOS does not."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
