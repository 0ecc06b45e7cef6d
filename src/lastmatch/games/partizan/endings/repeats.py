"""Where a sequence starts to repeat, and how often."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Repeat:
    """From `preperiod` on, adding `period` to an index changes nothing."""

    preperiod: int
    period: int

    @classmethod
    def earliest(cls, values: Sequence[int], start: int, period: int) -> Repeat:
        """The least preperiod of values that are known to have this period from `start` on."""
        while start and values[start - 1] == values[start - 1 + period]:
            start -= 1
        return cls(start, period)

    def reduce(self, index: int) -> int:
        """The least index that is the same as this one."""
        return min(index, self.preperiod + (index - self.preperiod) % self.period)
