"""Feeding games to workers through a bounded window."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import Protocol

from lastmatch.core.verdict import Json
from lastmatch.sweep.jobs import Job

LARGEST_BATCH = 64
TICK_SECONDS = 0.25


class Workers(Protocol):
    """This machine, or a cluster."""

    def window(self) -> int:
        """How many batches may be out at once: 0 while there is no worker."""

    def submit(self, batch: list[Job]) -> Future[list[Json]]:
        """Start a batch."""

    def collect(self, batch: list[Job], finished: Future[list[Json]]) -> list[Json]:
        """The rows of the batch's first games. The other games are submitted again."""


def dispatch(jobs: Iterator[Job], count: int, workers: Workers) -> Iterator[list[Json]]:
    """The rows of `count` jobs as they come, and an empty list at each tick with none.

    Batches grow while games are quick, so that sending them costs little, and shrink when games
    are slow or few, so that no worker is left with a pile of them.
    """
    returned: deque[Job] = deque()
    running: dict[Future[list[Json]], list[Job]] = {}
    size = 1
    while count:
        window = workers.window()
        while len(running) < max(1, window):
            batch = _next_batch(returned, jobs, min(size, count // max(1, window) or 1))
            if not batch:
                break
            running[workers.submit(batch)] = batch
        rows = []
        for finished in wait(running, TICK_SECONDS, FIRST_COMPLETED).done:
            batch = running.pop(finished)
            answered = workers.collect(batch, finished)
            returned.extend(batch[len(answered) :])
            size = min(2 * len(answered), LARGEST_BATCH) or 1
            rows += answered
        count -= len(rows)
        yield rows


def _next_batch(returned: deque[Job], jobs: Iterator[Job], size: int) -> list[Job]:
    batch = [returned.popleft() for _ in range(min(size, len(returned)))]
    return [*batch, *islice(jobs, size - len(batch))]
