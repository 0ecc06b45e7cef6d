"""The fast engine for games that take from a heap or split it in two: it feeds tile_kernel.py."""

from __future__ import annotations

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.heaps.arrays import Array
from lastmatch.heaps.engines.crew import Crew
from lastmatch.heaps.engines.plain import Plain
from lastmatch.heaps.engines.plan import Plan
from lastmatch.heaps.engines.planner import Planner
from lastmatch.heaps.engines.repeating import Repeating
from lastmatch.heaps.engines.sizes import WIDE_FLAG
from lastmatch.heaps.engines.tile_records import Desk, Halt, Job, Net, Shared
from lastmatch.heaps.rules.heap_rule import TakeAndBreak
from lastmatch.native.kernels import Kernel

FILL = Kernel("lastmatch.heaps.engines.tile_kernel", "fill")


class Tiles:
    """Fills values of one or two bytes, from heap TILE on.

    If it `may_copy`, it does that once the values must go on repeating.
    """

    def __init__(self, rule: TakeAndBreak, threads: int, may_copy: bool) -> None:
        self._planner = Planner(rule)
        self._plain = Plain(rule)
        self._crew = Crew(threads)
        self._repeating = Repeating(rule.reach)
        self._may_copy = may_copy
        self._hotspots = np.array(rule.hotspots, np.int64)

    def fill(self, values: Array, start: int, stop: int, budget: Budget) -> int:
        """Fill values[start:stop], and return the first heap whose value did not fit."""
        FILL.load(budget, Job, Net, Net, Desk)
        while start < stop:
            if self._repeats(values[:start]):
                self._repeating.fill(values, start, stop)
                return stop
            if self._planner.largest >= WIDE_FLAG:
                return self._plain.fill(values, start, stop, budget)
            shared = self._run(values, start, stop).shared.tolist()
            done = shared[Shared.DONE]
            last_rare = done if shared[Shared.ADDED] else self._planner.last_rare
            self._repeating.note(start, done, max(shared[Shared.DEEPEST], last_rare))
            start = done
            if shared[Shared.HALT] == Halt.MISFIT:
                if self._plain.fill(values, start, start + 1, budget) == start:
                    break
                start += 1
        return start

    def _repeats(self, known: Array) -> bool:
        if not self._repeating.period:
            self._planner.catch_up(known)
            if self._may_copy and self._planner.space.mask:
                self._repeating.look(known, self._planner.last_rare)
        return bool(self._repeating.period)

    def _run(self, values: Array, start: int, stop: int) -> Plan:
        # While the kernel runs a hotspot holds a value too large to matter: no move counts it.
        hidden = self._hotspots[self._hotspots < start]
        true_values = values[hidden]
        try:
            values[hidden] = min(np.iinfo(values.dtype).max, WIDE_FLAG)
            plan = self._planner.plan(values, start, stop, self._crew.available)
            self._crew.run(lambda thread: FILL(None, *plan.arguments(thread)), plan.job.threads)
        finally:
            values[hidden] = true_values
        if plan.job.threads > 1:
            self._crew.note(stalled=plan.shared[Shared.HALT] == Halt.STALLED)
        self._planner.review(plan)
        return plan
