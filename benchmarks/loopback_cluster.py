"""A real Dask scheduler and its workers, as processes that listen on 127.0.0.1 only."""

from __future__ import annotations

import json
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.tether import tethered

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
PATIENCE_SECONDS = 180


class LoopbackCluster:
    """Starts with no workers. It keeps its files and its log in `folder`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._processes: list[subprocess.Popen[bytes]] = []
        self._tethers = ExitStack()

    def __enter__(self) -> LoopbackCluster:
        card = self._folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", card)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (card.exists() and card.read_text().rstrip().endswith("\n}")):
            if time.monotonic() > deadline or self.scheduler.poll() is not None:
                self.__exit__()
                raise RuntimeError(f"no scheduler: see {self._folder / 'dask.log'}")
            time.sleep(0.05)
        self.address: str = json.loads(card.read_text())["address"]
        return self

    def __exit__(self, *error: object) -> None:
        for process in self._processes:
            process.kill()
        self._tethers.close()

    def add_workers(self, count: int) -> list[subprocess.Popen[bytes]]:
        """Start workers of one thread each, and wait until the scheduler has that many."""
        from distributed import Client

        flags = ("--nthreads", "1", "--no-nanny", "--local-directory", self._folder)
        workers = [self._start("worker", self.address, *flags) for _ in range(count)]
        with Client(self.address, timeout=PATIENCE_SECONDS, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=PATIENCE_SECONDS)
        return workers

    def _start(self, role: str, *arguments: object) -> subprocess.Popen[bytes]:
        command = [sys.executable, "-m", "dask", role, *map(str, arguments), *LOOPBACK]
        with (self._folder / "dask.log").open("ab") as log:
            options = {"stdout": log, "stderr": log, "cwd": self._folder}
            process = self._tethers.enter_context(tethered(command, **options))
        self._processes.append(process)
        return process
