"""Timing whole processes."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]
SAVECARDS = Path(sys.executable).with_name("savecards")


class Timing(NamedTuple):
    seconds: float
    megabytes: float


def run(command: Command) -> Timing:
    """The peak memory is never less than this process's own, from which the command is forked."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Timing(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def medians(cases: Mapping[str, Callable[[], Command]], rounds: int) -> dict[str, Timing]:
    """The cases take turns, so that a busy spell slows them alike. The first round only warms up."""
    timings = [{name: run(command()) for name, command in cases.items()} for _ in range(rounds + 1)][1:]
    return {
        name: Timing(
            statistics.median(one[name].seconds for one in timings), max(one[name].megabytes for one in timings)
        )
        for name in cases
    }
