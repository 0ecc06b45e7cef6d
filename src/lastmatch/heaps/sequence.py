"""The values of heaps 0, 1, 2, ... of one rule, worked out as far as anyone has asked."""

import time
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from lastmatch.core.budget import Budget, usable_cores
from lastmatch.core.errors import OutOfBudgetError
from lastmatch.core.text.messages import Message, say
from lastmatch.core.text.numbers import check_numbers
from lastmatch.heaps.arrays import Array, fits
from lastmatch.heaps.checkpoints import Checkpoint
from lastmatch.heaps.cycles import Cycle, cycles_at_end
from lastmatch.heaps.engines.cut_sets import GATHER_SETS, CutSets
from lastmatch.heaps.engines.plain import Plain
from lastmatch.heaps.engines.sizes import TILE
from lastmatch.heaps.engines.tiles import FILL, Tiles
from lastmatch.heaps.rules.cut import Cut
from lastmatch.heaps.rules.heap_rule import Law, Rule, TakeAndBreak
from lastmatch.heaps.rules.own_game import Searched, Searcher

FIRST_LOOK = 256  # heaps computed before the first look for a period
ALWAYS_PLAIN = 1024  # so that a short period is found with no kernel, however long the table
MOST_PLAIN_SECONDS = 0.4
LIKELY_GROWTH = 2  # of a table that is grown until it shows a period
SLICE_SECONDS = 0.1  # between looks at the budget, the checkpoint and Ctrl-C
MOST_THREADS = 8


class ValueSequence:
    """Grows on request, and stops growing once a `law` is proved for all heaps.

    `method` is "tiles" for the kernels, "plain" for NumPy alone, or None for whichever is faster.
    """

    def __init__(self, rule: Rule, method: str | None = None, threads: int | None = None) -> None:
        self.rule = rule
        self.count = 0
        self.law: Law | None = None if method else rule.closed_form()
        self._method = method
        self._threads = check_numbers([threads or min(usable_cores(), MOST_THREADS)])[0]
        self._array: Array = np.zeros(0, np.uint8)
        self._next_look = FIRST_LOOK
        self._slice = TILE
        self._checkpoint: Checkpoint | None = None
        self._goal: int | None = None
        self._start_engines()

    def _start_engines(self) -> None:
        if isinstance(self.rule, Cut):
            self.cut_sets = CutSets(self.rule)
        elif isinstance(self.rule, TakeAndBreak):
            self._plain = Plain(self.rule)
            self._tiles = Tiles(self.rule, self._threads, may_copy=not self._method)
        elif isinstance(self.rule, Searched):
            self._searcher = Searcher(self.rule)

    @property
    def values(self) -> Array:
        """The values computed so far."""
        return self._array[: self.count]

    @contextmanager
    def kept_in(self, checkpoint: Checkpoint | None, most: int, budget: Budget) -> Iterator[None]:
        """Take at most so many values from the checkpoint, and save to it as work goes on."""
        if checkpoint is None or self.law:
            yield
            return
        if (saved := checkpoint.load(most, budget)) is not None:
            self._array = saved[:most]
            self.count = len(self._array)
        self._checkpoint = checkpoint
        try:
            yield
        except BaseException:
            checkpoint.pause(self.values, budget)
            raise
        checkpoint.finish(self.values, budget)

    def extend(self, count: int, budget: Budget, *, expected: bool = True) -> None:
        """Compute the first `count` values, or fewer if they prove a law.

        Pass `expected=False` when `count` is only a bound, which the work may never come near.
        """
        self._goal = count if expected else None
        while self.law is None:
            if self.count >= self._next_look:
                self._look_if_provable()
            elif self.count >= count:
                return
            else:
                stop = min(count, self._next_look)
                self._compute(stop, self._goal or min(count, LIKELY_GROWTH * stop), budget)

    def _look_if_provable(self) -> None:
        self._next_look = self.count + self.count // 2
        if self.rule.has_criterion and not self._method:
            self.look_for_law()

    def look_for_law(self) -> Cycle | None:
        """Prove a cycle if the values allow it; else return the one that they suggest, if any."""
        suggested = None
        windows = [self.count // 4, self.count // 2 - 1, self.rule.reach - 1]
        for cycle in cycles_at_end(self.values, windows):
            needed = self.rule.proof_length(cycle)
            if needed is not None and needed <= self.count:
                self.law = self.rule.proof(cycle)
                return cycle
            if needed is not None:
                self._next_look = min(self._next_look, needed)
            if self._is_convincing(cycle):
                suggested = suggested or cycle
        return suggested

    def _is_convincing(self, cycle: Cycle) -> bool:
        span = self.count - cycle.preperiod
        long_enough = span >= max(self.count // 2, 3 * cycle.period, 2 * self.rule.reach, TILE)
        return long_enough and cycle.saltus >= 0

    def _compute(self, stop: int, likely: int, budget: Budget) -> None:
        if len(self._array) < stop:
            # One more byte for each heap is needed while a period is looked for.
            if not self._goal and not fits(2 * stop * (self._kind.itemsize + 1), budget):
                raise OutOfBudgetError(say("The memory ran out."))
            self._move_to(np.zeros(self._goal or 2 * stop, self._kind))
        while self.count < stop:
            budget.check(self.status)
            started = time.perf_counter()
            end = self._end_of_slice(stop)
            reached = self._fill(end, likely, budget)
            self.count = reached
            if reached < end:
                self._move_to(np.zeros(len(self._array), f"u{2 * self._kind.itemsize}"))
            quick = time.perf_counter() - started < SLICE_SECONDS
            self._slice = min(2 * self._slice, self.count + TILE) if quick else self._slice // 2 + 1
            if self._checkpoint:
                self._checkpoint.save_if_due(self.values, budget)

    @property
    def _kind(self) -> np.dtype[np.unsignedinteger]:
        return self._array.dtype

    def _move_to(self, array: Array) -> None:
        array[: self.count] = self.values
        self._array = array

    def _end_of_slice(self, stop: int) -> int:
        """A slice ends on a hotspot, so that the engine can hide it from the next one."""
        hotspots = self.rule.hotspots if isinstance(self.rule, TakeAndBreak) else ()
        upcoming = hotspots[bisect_left(hotspots, self.count) :][:1]
        # The kernel takes as long for one heap as for a tile of them.
        size = max(self._slice, TILE) if isinstance(self.rule, TakeAndBreak) else self._slice
        return min(stop, self.count + size, *(hotspot + 1 for hotspot in upcoming))

    def _fill(self, stop: int, goal: int, budget: Budget) -> int:
        try:
            return self._engine(goal).fill(self._array, self.count, stop, budget)
        except KeyboardInterrupt:
            self._start_engines()  # their own records may be half written
            raise

    def _engine(self, goal: int) -> Plain | Tiles | CutSets | Searcher:
        if isinstance(self.rule, Searched):
            return self._searcher
        if isinstance(self.rule, Cut):
            slow = self.cut_sets.seconds(goal) > MOST_PLAIN_SECONDS or GATHER_SETS.ready
            self.cut_sets.compiled = self._method == "tiles" if self._method else slow
            return self.cut_sets
        if self._method == "plain" or self.count < TILE or self._kind.itemsize > 2:
            return self._plain
        if self._method or FILL.ready:
            return self._tiles
        slow = self.count >= ALWAYS_PLAIN and self._plain.seconds(goal) > MOST_PLAIN_SECONDS
        return self._tiles if slow else self._plain

    def status(self) -> Message:
        """How far the work has come."""
        if self._goal:
            return say("Heaps done: {done} of {total}.", done=self.count, total=self._goal)
        return say("Heaps done: {done}. No period is proved yet.", done=self.count)
