"""The definition, one heap at a time in NumPy. Small tables need nothing more."""

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.heaps.arrays import Array, first_missing
from lastmatch.heaps.rules.heap_rule import TakeAndBreak

SECONDS_A_HEAP = 7e-6
SECONDS_AN_OPTION = 2e-9


class Plain:
    """Fills values of any width."""

    def __init__(self, rule: TakeAndBreak) -> None:
        self._rule = rule
        self._hotspots = np.array(rule.hotspots, np.int64)
        self._listed_to = 0

    def seconds(self, stop: int) -> float:
        """Roughly how long the heaps below `stop` would take."""
        takes = len(self._rule.takes(min(stop, 1 << 16)))
        options = takes + len(self._rule.splits) * stop / 4
        return stop * (SECONDS_A_HEAP + options * SECONDS_AN_OPTION)

    def fill(self, values: Array, start: int, stop: int, budget: Budget) -> int:
        """Fill values[start:stop], and return the first heap whose value did not fit."""
        largest = np.iinfo(values.dtype).max
        for heap in range(start, stop):
            value = self.value(values, heap)
            if value > largest:
                return heap
            values[heap] = value
        return stop

    def value(self, values: Array, heap: int) -> int:
        """The least value that no option of the heap has."""
        rule = self._rule
        if heap >= self._listed_to:
            self._listed_to = 2 * heap + 64
            self._takes, self._wholes = rule.takes(self._listed_to), rule.wholes(self._listed_to)
        left = heap - self._takes[: self._takes.searchsorted(heap)]
        if rule.hotspots:
            left = left[~np.isin(left, self._hotspots)]
        whole = self._wholes.searchsorted(heap)
        options = [values[left]]
        if whole < len(self._wholes) and self._wholes[whole] == heap:
            options.append(values[:1] * 0)
        for take in rule.splits:
            rest = heap - take
            last = rule.last_part(rest)
            options.append(values[1 : last + 1] ^ values[rest - last : max(rest, 0)][::-1][:last])
        return first_missing(np.concatenate(options))
