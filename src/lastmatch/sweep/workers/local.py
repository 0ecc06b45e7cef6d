"""The solvers of one machine, which take work from its own threads or from Dask's."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager

from lastmatch.core.budget import usable_cores
from lastmatch.core.text.messages import say
from lastmatch.core.verdict import Json
from lastmatch.sweep.jobs import Job
from lastmatch.sweep.rows import Fault, fault_row
from lastmatch.sweep.settings import Settings
from lastmatch.sweep.workers.supervision import SolverEndedError, SolverProcess, crashed

SLICE_SECONDS = 1.0


class SolverPool:
    """Starts a solver whenever none is free, and keeps it for later games."""

    def __init__(self) -> None:
        self._free: list[SolverProcess] = []
        self._busy: set[SolverProcess] = set()
        self._dismissed = False
        self._lock = threading.Lock()

    def run(self, batch: list[Job], settings: Settings) -> list[Json]:
        """The rows of the first games of a batch: those begun within one slice of time."""
        rows = []
        end = time.monotonic() + SLICE_SECONDS
        for job in batch:
            rows.append(self._row(job, settings))
            if time.monotonic() > end:
                break
        return rows

    def dismiss(self) -> None:
        """End every solver, also in the middle of a game."""
        with self._lock:
            self._dismissed = True
            for solver in (*self._free, *self._busy):
                solver.stop()

    def _row(self, job: Job, settings: Settings) -> Json:
        if job.problem:
            return fault_row(job, settings, Fault.INPUT, job.problem)
        # One death may be no fault of the game's, so it gets a second try.
        for _ in range(2):
            try:
                with self._solver(settings.command) as solver:
                    return solver.run(job, settings)
            except SolverEndedError as ended:
                reason = say("exit code {code}", code=ended.args[0])
        return crashed(job, settings, reason)

    @contextmanager
    def _solver(self, command: str) -> Iterator[SolverProcess]:
        with self._lock:
            if self._dismissed:
                raise CancelledError
            solver = self._take_free(command) or SolverProcess(command)
            self._busy.add(solver)
        try:
            yield solver
        finally:
            with self._lock:
                self._busy.remove(solver)
                self._free.append(solver)

    def _take_free(self, command: str) -> SolverProcess | None:
        while self._free:
            solver = self._free.pop()
            if solver.command == command and solver.usable:
                return solver
            solver.stop()
        return None


class LocalWorkers:
    """One thread for each worker, which only waits on a solver's process."""

    def __init__(self, settings: Settings, count: int | None) -> None:
        self._settings = settings
        self._count = count or usable_cores()
        self._threads = ThreadPoolExecutor(self._count)
        self._pool = SolverPool()

    def window(self) -> int:
        return 2 * self._count

    def submit(self, batch: list[Job]) -> Future[list[Json]]:
        return self._threads.submit(self._pool.run, batch, self._settings)

    def collect(self, batch: list[Job], finished: Future[list[Json]]) -> list[Json]:
        return finished.result()

    def close(self) -> None:
        """Leave no process behind."""
        self._pool.dismiss()
        self._threads.shutdown(cancel_futures=True)
