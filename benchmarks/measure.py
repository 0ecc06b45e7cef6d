"""What the benchmarks share: measuring a whole process, and reporting against a target."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

LASTMATCH = str(Path(sys.executable).with_name("lastmatch"))


@dataclass(frozen=True)
class Cost:
    """What one process took: wall and CPU seconds, and its peak memory."""

    seconds: float
    cpu: float
    megabytes: float


def measure(
    command: Sequence[object], stdin: Path | None = None, stdout: Path | None = None
) -> Cost:
    """Run a command to its end. Its output goes to `stdout`, or nowhere."""
    arguments = [str(word) for word in command]
    with (
        (stdin or Path(os.devnull)).open("rb") as source,
        (stdout or Path(os.devnull)).open("wb") as sink,
    ):
        began = time.perf_counter()
        process = subprocess.Popen(arguments, stdin=source, stdout=sink)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, arguments)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    """Pin this process, and so all that it starts. An inner block may have more than an outer."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores_at_start()[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


@cache
def cores_at_start() -> list[int]:
    """The cores that this process had before it was first pinned."""
    return sorted(os.sched_getaffinity(0))


def median(costs: Sequence[Cost]) -> Cost:
    """The median of each figure."""
    return Cost(
        *map(statistics.median, zip(*((c.seconds, c.cpu, c.megabytes) for c in costs), strict=True))
    )


class Report:
    """Prints each figure beside its target, and remembers whether all were met."""

    def __init__(self) -> None:
        self.all_met = True

    def figure(
        self,
        name: str,
        value: float,
        *,
        at_most: float | None = None,
        at_least: float | None = None,
        detail: str = "",
    ) -> None:
        """Print one figure."""
        met = (at_most is None or value <= at_most) and (at_least is None or value >= at_least)
        self.all_met &= met
        targets = [
            f"{words} {bound:g}"
            for words, bound in (("at most", at_most), ("at least", at_least))
            if bound is not None
        ]
        verdict = f"[{', '.join(targets)}: {'met' if met else 'MISSED'}]" if targets else ""
        print(f"{name}: {value:.4g} {verdict} {detail}".rstrip(), flush=True)

    def finish(self) -> None:
        """Exit with 1 if a target was missed."""
        sys.exit(0 if self.all_met else 1)
