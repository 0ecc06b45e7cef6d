"""How this process is coping: whether it has room for more games, and when it kept them waiting."""

import math
import time
from collections.abc import Callable, Sequence

from lastmatch.arena.matches.clocks import Now
from lastmatch.arena.serving.outages import OUTAGE_MS

#: From when until when the server was too slow.
Stall = tuple[int, int]

PROBE_SECONDS = 0.05
STALL_MS = 150
MOST_STALLS = 50
#: The averages have about this long a memory, and no one probe counts for more than a tenth of it.
MEMORY_SECONDS = 2.0
#: Any of these averages makes a process full: its share of a core, and two kinds of waiting.
FULL_CPU, FULL_LATE_SECONDS, FULL_WRITE_SECONDS = 0.95, 0.02, 0.06
#: With fewer games than this, slowness is not of their making, and nobody is turned away.
FEW_GAMES = 200
#: Once slow, a process takes so many requests for new games a second, for each game that it
#: has. That doubles every so often. A crowd that was let in at once would swamp it before it knew.
FIRST_INTAKE, DOUBLING_SECONDS, CAUTIOUS_SECONDS = 0.03, 8, 60
#: The most that it takes while it is so nearly full.
NEARLY_FULL, INTAKE_WHEN_NEARLY_FULL = 0.7, 0.07
SAVED_UP_SECONDS = 0.5


def overlap(stalls: Sequence[Stall], since: int, until: int) -> int:
    """How many milliseconds of a time lie in these stalls, which are in order."""
    ms = 0
    for start, end in reversed(stalls):
        if end <= since:
            break
        ms += max(0, min(end, until) - max(start, since))
    return ms


class Pulse:
    """It is felt every PROBE_SECONDS. A probe that comes late shows what every message suffers."""

    def __init__(
        self,
        now: Now,
        seconds: Callable[[], float] = time.perf_counter,
        cpu_seconds: Callable[[], float] = time.process_time,
    ) -> None:
        self._now, self._seconds, self._cpu_seconds = now, seconds, cpu_seconds
        self._probed = self.mark()
        self._cpu = cpu_seconds()
        self._slowest_write = 0.0
        self._strains = [0.0, 0.0, 0.0]
        self._stalls: tuple[Stall, ...] = ()
        self._full_at = self._next_intake = -math.inf
        self._failing_since: tuple[float, int] | None = None

    def mark(self) -> tuple[float, int]:
        """This moment, by the stopwatch and by the games' clock."""
        return self._seconds(), self._now()

    @property
    def is_strained(self) -> bool:
        """Whether it is at least half full."""
        return max(self._strains) > 0.5

    @property
    def _waiting(self) -> float:
        """The strain without the share of a core, which is high long before the limit is near."""
        return max(self._strains[1:])

    def is_full(self, games: int) -> bool:
        return games >= FEW_GAMES and max(self._strains) > 1

    def admits(self, games: int) -> bool:
        """Whether to take one more request for a new game. If so, it is counted."""
        if self.is_full(games):
            return False
        now = self._seconds()
        intake = INTAKE_WHEN_NEARLY_FULL if self._waiting > NEARLY_FULL else math.inf
        if (since := now - self._full_at) < CAUTIOUS_SECONDS:
            intake = min(intake, FIRST_INTAKE * 2 ** (since / DOUBLING_SECONDS))
        if games < FEW_GAMES or intake == math.inf:
            return True
        if now < self._next_intake:
            return False
        self._next_intake = max(self._next_intake, now - SAVED_UP_SECONDS) + 1 / (games * intake)
        return True

    def feel(self) -> None:
        self._note(self._stall_since(self._probed))
        (then, _), self._probed = self._probed, self.mark()
        cpu_before, self._cpu = self._cpu, self._cpu_seconds()
        passed = max(self._probed[0] - then, PROBE_SECONDS)
        felt = (
            (self._cpu - cpu_before) / passed / FULL_CPU,
            (passed - PROBE_SECONDS) / FULL_LATE_SECONDS,
            self._slowest_write / FULL_WRITE_SECONDS,
        )
        weight = min(passed / MEMORY_SECONDS, 0.1)
        self._strains = [
            strain + weight * (min(latest, 3) - strain)
            for strain, latest in zip(self._strains, felt, strict=True)
        ]
        self._slowest_write = 0.0
        if self._waiting > 1:
            self._full_at = self._probed[0]

    def note_write(self, began: tuple[float, int]) -> None:
        """Count a write that has just ended."""
        self._slowest_write = max(self._slowest_write, self._seconds() - began[0])
        self._note(self._stall_since(began))

    def note_failure(self, began: tuple[float, int]) -> None:
        """The database takes no moves. That is a stall until it has recovered."""
        self._failing_since = self._failing_since or began

    def note_recovery(self) -> None:
        self._note(self._failure())
        self._failing_since = None

    def stalls(self) -> tuple[Stall, ...]:
        """When this process has lately been too slow, as it may still be. They do not overlap."""
        return _joined(_joined(self._stalls, self._failure()), self._stall_since(self._probed))

    def _failure(self) -> Stall | None:
        """A long one is an outage, which is made up for in another way."""
        stall = self._failing_since and self._stall_since(self._failing_since)
        return stall if stall and stall[1] - stall[0] <= OUTAGE_MS else None

    def _stall_since(self, mark: tuple[float, int]) -> Stall | None:
        ms = 1000 * (self._seconds() - mark[0])
        if ms < STALL_MS:
            return None
        now = self._now()
        # If the two disagree, the clock has been set or the machine has slept.
        return (mark[1], now) if abs(now - mark[1] - ms) < STALL_MS / 3 else None

    def _note(self, stall: Stall | None) -> None:
        self._stalls = _joined(self._stalls, stall)[-MOST_STALLS:]


def _joined(stalls: tuple[Stall, ...], latest: Stall | None) -> tuple[Stall, ...]:
    if latest is None:
        return stalls
    (start, end), apart = latest, len(stalls)
    while apart and stalls[apart - 1][1] >= start:
        apart -= 1
        start = min(start, stalls[apart][0])
    return (*stalls[:apart], (start, end))
