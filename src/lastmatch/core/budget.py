"""The time and memory that a search may use."""

import math
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from weakref import ref

from lastmatch.core.errors import NotAllowedError, OutOfBudgetError
from lastmatch.core.text.messages import Message, say

DEFAULT_SECONDS = 10.0
DEFAULT_MEGABYTES = 1024
LOOK_AROUND_SECONDS = 0.25

Progress = Callable[[Message], None]


class _Clock:
    """The time and memory that budgets count: the process's, less what went on compiling."""

    def __init__(self) -> None:
        #: Hears why the clock stops. A face sets it, since not all work has a budget to tell.
        self.watcher: Progress | None = None
        self._stopped = (math.inf, 0.0)  # since when, and for how long before; set as one
        self._megabytes_set_aside = 0.0

    @property
    def running(self) -> bool:
        return self._stopped[0] == math.inf

    def seconds(self) -> float:
        since, before = self._stopped
        return min(time.monotonic(), since) - before

    def megabytes(self) -> float:
        import psutil

        return psutil.Process().memory_info().rss / 2**20 - self._megabytes_set_aside

    @contextmanager
    def stopped(self, why: Message) -> Iterator[None]:
        """Charge this to no budget, in any thread. One thread at a time may ask."""
        began, before = time.monotonic(), self._stopped[1]
        self._stopped = (began, before)
        megabytes = self.megabytes()
        try:
            if self.watcher:
                self.watcher(why)
            yield
        finally:
            self._megabytes_set_aside += self.megabytes() - megabytes
            self._stopped = (math.inf, before + time.monotonic() - began)


CLOCK = _Clock()


class Budget:
    """A deadline and a cap on memory growth, both counted from when the budget is made.

    `progress` hears from work that lasts, a few times a second.
    """

    def __init__(
        self,
        seconds: float = DEFAULT_SECONDS,
        megabytes: int = DEFAULT_MEGABYTES,
        progress: Progress | None = None,
    ) -> None:
        if math.isnan(seconds) or seconds <= 0 or megabytes <= 0:
            raise NotAllowedError(say("A budget must be more than zero."))
        self.seconds = seconds
        self._asked = seconds  # what the user gave, of which this may be a share
        self.megabytes = megabytes
        self.progress = progress
        self._deadline = CLOCK.seconds() + seconds
        self._next_look = time.monotonic() + LOOK_AROUND_SECONDS
        self._memory_at_start: float | None = None
        self._steps: list[ref[Budget]] = []

    @property
    def seconds_left(self) -> float:
        """The time until the deadline, and 0 after it."""
        return max(0.0, self._deadline - CLOCK.seconds())

    def within(self, seconds: float) -> "Budget":
        """A budget for one step, which ends after these seconds or with this one."""
        step = Budget(max(1e-3, min(seconds, self.seconds_left)), self.megabytes, self.progress)
        step._asked = self._asked
        self._steps = [*(each for each in self._steps if each()), ref(step)]
        return step

    def shorten(self, seconds: float) -> None:
        """Leave no more than these seconds to the work that is under way."""
        self._deadline = min(self._deadline, CLOCK.seconds() + seconds)
        for each in self._steps:
            if step := each():
                step.shorten(seconds)

    def check(self, status: Callable[[], Message] | None = None) -> None:
        """Raise OutOfBudgetError once the budget is spent. Cheap enough for an inner loop."""
        now = time.monotonic()  # never behind CLOCK, and quicker to read
        if now >= self._deadline and not self.seconds_left:
            raise OutOfBudgetError(
                say("The budget of {seconds} s ran out.", seconds=f"{self._asked:g}")
            )
        if now >= self._next_look and CLOCK.running:
            self._check_memory()
            self._next_look = now + LOOK_AROUND_SECONDS
            if self.progress and status:
                self.progress(status())

    def _check_memory(self) -> None:
        # The baseline is taken at the first look, so quick answers never import psutil.
        in_use = CLOCK.megabytes()
        if self._memory_at_start is None:
            self._memory_at_start = in_use
        if in_use - self._memory_at_start > self.megabytes:
            raise OutOfBudgetError(
                say("The budget of {megabytes} MB of memory ran out.", megabytes=self.megabytes)
            )


def as_budget(budget: Budget | float | None) -> Budget:
    """A budget from seconds, or the default one."""
    if isinstance(budget, Budget):
        return budget
    return Budget() if budget is None else Budget(budget)


def usable_cores() -> int:
    """The cores that this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
