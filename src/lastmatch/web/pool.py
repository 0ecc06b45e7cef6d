"""Work that could last runs in other processes, never on the event loop.

A job is a module-level function with picklable arguments, in a module that does not import
FastAPI. It should keep to a Budget; one that overruns is killed. Equal jobs that overlap in time
are done once, so a result must not be changed in place. There are two lanes, so that long jobs
never make a game wait.
"""

import asyncio
import atexit
import pickle
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from typing import Any, TypeVar, TypeVarTuple

import anyio
import anyio.to_process
from anyio.from_thread import BlockingPortal, start_blocking_portal
from anyio.lowlevel import RunVar

from lastmatch.core.errors import OutOfBudgetError
from lastmatch.core.text.messages import say

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

MOST_WAIT_SECONDS = 120


class BusyError(OutOfBudgetError):
    """The job was not begun, since too many others came before it."""

    def __init__(self) -> None:
        super().__init__(say("The server is busy. Try again in a moment."))


class Lane:
    """A bounded number of workers, a bounded queue, and a deadline for each job."""

    def __init__(self, workers: int, queue: int, seconds: float) -> None:
        self.workers = workers
        self.queue = queue
        self.seconds = seconds
        self._free_workers = RunVar[asyncio.Semaphore](f"lane-{id(self)}")
        self._jobs: dict[bytes, asyncio.Task[Any]] = {}

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """The job's result. Raises its error, BusyError, or OutOfBudgetError when it overruns."""
        key = pickle.dumps((job, arguments))
        if key not in self._jobs:
            if len(self._jobs) >= self.workers + self.queue:
                raise BusyError
            self._jobs[key] = asyncio.create_task(self._in_turn(job, arguments))
            self._jobs[key].add_done_callback(lambda _: self._jobs.pop(key))
        # One caller who gives up must not take the job away from the others.
        result: T = await asyncio.shield(self._jobs[key])
        return result

    async def _in_turn(self, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        free_workers = self._free_workers.get(None)
        if free_workers is None:
            free_workers = asyncio.Semaphore(self.workers)
            self._free_workers.set(free_workers)
        try:
            await asyncio.wait_for(free_workers.acquire(), MOST_WAIT_SECONDS)
        except TimeoutError:
            raise BusyError from None
        try:
            return await asyncio.wrap_future(
                _portal().start_task_soon(self._in_worker, job, arguments)
            )
        finally:
            free_workers.release()

    async def _in_worker(self, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        try:
            with anyio.fail_after(self.seconds):
                # The lane has admitted the job, so the deadline counts no time in a queue.
                admitted = anyio.CapacityLimiter(1)
                return await anyio.to_process.run_sync(
                    job, *arguments, cancellable=True, limiter=admitted
                )
        except (TimeoutError, MemoryError, anyio.BrokenWorkerProcess):
            raise OutOfBudgetError(say("That is too much work for this server.")) from None


quick = Lane(workers=4, queue=400, seconds=30)
heavy = Lane(workers=2, queue=400, seconds=90)

_opened = ExitStack()


@cache
def _portal() -> BlockingPortal:
    """The event loop that owns the worker processes, in a thread of its own.

    On Windows, servers that share a port must use the one kind of loop that cannot start a process.
    """
    portal = _opened.enter_context(start_blocking_portal())
    _opened.callback(portal.call, portal.stop, True)
    return portal


@atexit.register
def close() -> None:
    """End every worker process, even in the middle of a job."""
    _opened.close()
    _portal.cache_clear()
