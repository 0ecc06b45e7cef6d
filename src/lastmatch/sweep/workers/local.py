"""This machine as the workers of a sweep."""

from __future__ import annotations

from concurrent.futures import Future, ThreadPoolExecutor

from lastmatch.core.budget import usable_cores
from lastmatch.core.verdict import Json
from lastmatch.sweep.jobs import Job
from lastmatch.sweep.settings import Settings
from lastmatch.sweep.workers.crew import SolverPool


class LocalWorkers:
    """One thread for each worker, which only waits on a solver's process."""

    def __init__(self, settings: Settings, count: int | None) -> None:
        self._settings = settings
        self._count = count or usable_cores()
        self._threads = ThreadPoolExecutor(self._count)
        self._crew = SolverPool()

    def window(self) -> int:
        return 2 * self._count

    def submit(self, batch: list[Job]) -> Future[list[Json]]:
        return self._threads.submit(self._crew.run, batch, self._settings)

    def collect(self, batch: list[Job], finished: Future[list[Json]]) -> list[Json]:
        return finished.result()

    def close(self) -> None:
        """Leave no process behind."""
        self._crew.dismiss()
        self._threads.shutdown(cancel_futures=True)
