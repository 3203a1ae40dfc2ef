"""Prometheus metrics, counted in memory that forked workers share."""

import fcntl
import mmap
import os
import tempfile
import threading
import weakref
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
MOST_WORKERS = 256

_STATUSES = (200, 204, 304, 400, 401, 404, 405, 413, 500, 503)
_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)
# A route's cells: each status, any other, each bucket, the sum of the seconds, and the cached answers.
_STATUS_CELLS = {status: n for n, status in enumerate(_STATUSES)}
_BUCKETS = len(_STATUSES) + 1
_SUM = _BUCKETS + len(_SECONDS) + 1
_CACHED = _SUM + 1
_REWRITES = {"widened": _CACHED + 1, "left_alone": _CACHED + 2}  # only those of /rewrite are used
_WIDTH = _CACHED + 3


class Metrics:
    """Each process adds to a row of its own. A new worker takes over a dead one's, so no count is lost."""

    def __init__(self, routes: Sequence[str]) -> None:
        self._routes = {route: n * _WIDTH for n, route in enumerate(routes)}
        self._row_size = len(routes) * _WIDTH
        self._cells = memoryview(mmap.mmap(-1, MOST_WORKERS * self._row_size * 8)).cast("d")
        self._claims = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._claims.close)
        self._lock = threading.Lock()
        self._process = self._row = 0

    def count(self, route: str, status: int, seconds: float, *, cached: bool = False) -> None:
        with self._lock:
            if self._process != os.getpid():
                self._process, self._row = os.getpid(), self._claim() * self._row_size
            cells, start = self._cells, self._row + self._routes[route]
            cells[start + _STATUS_CELLS.get(status, _BUCKETS - 1)] += 1
            cells[start + _BUCKETS + bisect_left(_SECONDS, seconds)] += 1
            cells[start + _SUM] += seconds
            cells[start + _CACHED] += cached

    def count_rewrite(self, *, widened: bool) -> None:
        """After `count`, which takes this process's row."""
        with self._lock:
            cell = _REWRITES["widened" if widened else "left_alone"]
            self._cells[self._row + self._routes["/rewrite"] + cell] += 1

    def _claim(self) -> int:
        """A row is held by a lock on one byte of a file, which the system frees when the process ends."""
        for row in range(MOST_WORKERS):
            try:
                fcntl.lockf(self._claims, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, row)
            except OSError:
                continue
            return row
        return os.getpid() % MOST_WORKERS

    def text(self, gauges: Sequence[tuple[str, str, int]]) -> str:
        """`gauges` are each a name, its meaning and its value."""
        lines = [*self._requests()]
        for name, meaning, value in gauges:
            lines += [*_heading(name, "gauge", meaning), f"{name} {value}"]
        return "\n".join(lines) + "\n"

    def _requests(self) -> Iterator[str]:
        totals = np.asarray(self._cells).reshape(MOST_WORKERS, -1, _WIDTH).sum(axis=0).tolist()
        used = [(route, cells) for route, cells in zip(self._routes, totals, strict=True) if any(cells)]
        yield from _heading("tesa_requests_total", "counter", "Requests answered.")
        for route, cells in used:
            for status, count in zip((*_STATUSES, "other"), cells[:_BUCKETS], strict=True):
                if count:
                    yield f'tesa_requests_total{{route="{route}",status="{status}"}} {count:.0f}'
        yield from _heading("tesa_cached_answers_total", "counter", "Requests answered from the cache.")
        for route, cells in used:
            if cells[_CACHED]:
                yield f'tesa_cached_answers_total{{route="{route}"}} {cells[_CACHED]:.0f}'
        yield from _heading("tesa_rewrites_total", "counter", "Requests to /rewrite, by their outcome.")
        for cells in (cells for route, cells in used if route == "/rewrite"):
            for outcome, cell in _REWRITES.items():
                yield f'tesa_rewrites_total{{outcome="{outcome}"}} {cells[cell]:.0f}'
        name = "tesa_request_duration_seconds"
        yield from _heading(name, "histogram", "Time to make an answer.")
        for route, cells in used:
            counts = list(accumulate(cells[_BUCKETS:_SUM]))
            for bound, count in zip((*_SECONDS, "+Inf"), counts, strict=True):
                yield f'{name}_bucket{{route="{route}",le="{bound}"}} {count:.0f}'
            yield f'{name}_sum{{route="{route}"}} {cells[_SUM]:.6f}'
            yield f'{name}_count{{route="{route}"}} {counts[-1]:.0f}'


def _heading(name: str, kind: str, meaning: str) -> tuple[str, str]:
    return f"# HELP {name} {meaning}", f"# TYPE {name} {kind}"
