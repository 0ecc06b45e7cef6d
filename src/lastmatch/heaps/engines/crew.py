"""Threads that work in step, and stand down while the machine is too busy for that."""

import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

SHORTEST_REST, LONGEST_REST = 0.005, 1.0  # seconds


class Crew:
    """The calling thread and its helpers."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._rest = SHORTEST_REST
        self._rests_until = 0.0

    @property
    def available(self) -> int:
        """How many threads may work now."""
        return self._most if time.monotonic() >= self._rests_until else 1

    def run(self, work: Callable[[int], object], threads: int) -> None:
        """Call `work` with each thread's number, all at once."""
        helpers = [Thread(target=work, args=[thread]) for thread in range(1, threads)]
        try:
            # A helper that the system refuses is like a slow one: the others soon stop waiting.
            with suppress(RuntimeError):
                for helper in helpers:
                    helper.start()
            work(0)
        finally:
            for helper in filter(Thread.is_alive, helpers):
                helper.join()

    def note(self, stalled: bool) -> None:
        """After a run in which a thread was kept waiting the helpers rest, longer each time."""
        if stalled:
            self._rests_until = time.monotonic() + self._rest
        self._rest = min(max(self._rest * (4 if stalled else 0.25), SHORTEST_REST), LONGEST_REST)
