"""How many documents a build can hold on this machine."""

import os
from contextlib import suppress
from pathlib import Path

DEFAULT_SAMPLE = 100_000
"""Enough to learn a field's phrases and latent space from, in under 2 GB."""

_USABLE_SHARE = 0.75
_FIXED_BYTES = 1_500_000_000
_BYTES_PER_DOCUMENT = 2_200  # with an abstract as long as PubMed's
_CONTAINER_LIMITS = (Path("/sys/fs/cgroup/memory.max"), Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"))


def most_documents() -> int:
    return max(int(_USABLE_SHARE * memory_bytes() - _FIXED_BYTES) // _BYTES_PER_DOCUMENT, DEFAULT_SAMPLE)


def memory_bytes() -> int:
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # the file is missing, or says `max`
            memory = min(memory, int(path.read_text("ascii")))
    return memory
