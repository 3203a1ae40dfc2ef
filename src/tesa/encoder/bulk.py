"""Encoding many texts on every core. What was encoded before is read from a cache."""

import hashlib
import os
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np

from tesa.cache import cache_folder
from tesa.encoder.model import Encoder, Model
from tesa.progress import Progress, silent
from tesa.storage import Array


class BulkEncoder:
    def __init__(self, model: Model) -> None:
        self.encoder = Encoder(model)
        self._cache = cache_folder() / f"encodings-{model.digest()}.sqlite"

    def encode(self, texts: Sequence[str], stage: str = "", progress: Progress = silent) -> Array:
        """A vector for each text, which has its prefix. An interrupted run loses only the batches in hand."""
        keys = [hashlib.blake2b(text.encode(errors="replace"), digest_size=16).digest() for text in texts]
        self._cache.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._cache, timeout=60)) as cache:
            cache.execute("pragma synchronous = off")
            cache.execute("create table if not exists vectors (key blob primary key, vector blob)")
            asked = (cache.execute("select * from vectors where key = ?", [key]) for key in keys)
            known: dict[bytes, bytes] = dict(row for rows in asked for row in rows)
            new = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
            new_keys, done = list(new), 0
            batches = list(self.encoder.batches(list(new.values())))
            with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
                encoded = pool.map(self.encoder.vectors, (tokens for _, tokens in batches))
                for (numbers, _), vectors in zip(batches, encoded, strict=True):
                    rows = {
                        new_keys[n]: row.tobytes()
                        for n, row in zip(numbers, vectors.astype("<f2"), strict=True)
                    }
                    with cache:
                        cache.executemany("insert or replace into vectors values (?, ?)", rows.items())
                    known |= rows
                    progress(stage, done := done + len(rows), len(new))
        joined = np.frombuffer(b"".join(map(known.__getitem__, keys)), "<f2")
        return joined.reshape(len(keys), len(self.encoder.query(""))).astype(np.float32)
