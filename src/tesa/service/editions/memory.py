"""Keeping each worker's private memory small."""

import ctypes
import gc
from importlib import import_module

_ARENA_MAX = -8  # M_ARENA_MAX in glibc's malloc.h
# Imported on first use elsewhere, which here would mean once in every worker.
_LATE_IMPORTS = ("rapidfuzz.process", "tesa.graph.algorithms", "tesa.graph.completion")


def prepare_to_fork() -> None:
    """Keep workers from copying the parent's pages, and from growing one heap for each thread."""
    for name in _LATE_IMPORTS:
        import_module(name)
    gc.unfreeze()  # after a reload, the old edition is among the frozen objects
    give_back()
    gc.freeze()  # a collection writes to every object that it visits
    _call_glibc("mallopt", _ARENA_MAX, 1)


def give_back() -> None:
    """Return to the system what an old edition, and the making of a new one, left behind."""
    gc.collect()
    _call_glibc("malloc_trim", 0)


def _call_glibc(name: str, *arguments: int) -> None:
    """Other C libraries lack these calls."""
    if function := getattr(ctypes.CDLL(None), name, None):
        function(*arguments)
