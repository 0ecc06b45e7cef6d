"""Time. A moment is whole milliseconds since 1970, and so is every length of time."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import NamedTuple

Now = Callable[[], int]

DAY_MS = 86_400_000

# The allowance for lag, at lichess's figures for a game of one minute.
FIRST_ALLOWANCE_MS = 1170
ALLOWANCE_GAIN_MS = 390
MOST_ALLOWANCE_MS = 2730


def wall_clock() -> int:
    """The present moment."""
    return time.time_ns() // 1_000_000


class Clock(NamedTuple):
    """One player's time at the start of a turn, and the most lag that can be refunded."""

    left_ms: int
    allowance_ms: int = FIRST_ALLOWANCE_MS

    def after_move(self, elapsed_ms: int, thought_ms: int | None) -> Clock:
        """The clock after a turn, of which the player says that only `thought_ms` was not lag."""
        lag = 0 if thought_ms is None else max(0, elapsed_ms - thought_ms)
        refund = min(lag, self.allowance_ms)
        allowance = min(self.allowance_ms - refund + ALLOWANCE_GAIN_MS, MOST_ALLOWANCE_MS)
        return Clock(max(0, self.left_ms - elapsed_ms + refund), allowance)
