"""Starting servers that cannot outlive this process, even if it is killed."""

from __future__ import annotations

import os
import re
import signal
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

GRACE_SECONDS = 3
STOP_SECONDS = 30
# It reads until our end of its input closes, and then stops its whole group.
WATCHDOG = f"trap '' INT; echo; read _; kill -INT 0; sleep {GRACE_SECONDS}; kill -KILL 0"


@contextmanager
def tethered(command: Sequence[object], **options: Any) -> Iterator[subprocess.Popen[Any]]:
    """A process that ends with this block, as do all that it starts. It gets SIGINT first."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["sh", "-c", WATCHDOG], process_group=0, **pipes) as watchdog:
        try:
            watchdog.stdout.readline()
            options = {"stdin": subprocess.DEVNULL, "process_group": watchdog.pid, **options}
            process = subprocess.Popen(list(map(str, command)), **options)
            try:
                yield process
            finally:
                process.send_signal(signal.SIGINT)
                with suppress(subprocess.TimeoutExpired):
                    process.wait(STOP_SECONDS)
                process.kill()
                process.wait()
        finally:
            os.killpg(watchdog.pid, signal.SIGKILL)


@contextmanager
def serving(*command: object, **options: Any) -> Iterator[tuple[int, int]]:
    """The port and the process id of a server that prints its address."""
    with tethered(command, stdout=subprocess.PIPE, text=True, **options) as server:
        yield int(re.search(r"http://\S+:(\d+)", server.stdout.readline())[1]), server.pid
