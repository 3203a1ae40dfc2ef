"""The wall time and the peak memory of a command. Linux only."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

TESA = Path(sys.executable).with_name("tesa")


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    """The peak resident size, mapped files included. None of the commands starts another process."""

    def __str__(self) -> str:
        return f"{self.seconds:,.1f} s, {self.megabytes:,.0f} MB"


def cost_of(*command: str | Path) -> Cost:
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {' '.join(map(str, command))}")
    return Cost(time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6)
