"""The whole table of a subtraction-transfer game, as infinite columns that repeat.

Column x holds the values of (x, y) for every y. It is fixed by a few columns before it, and is
itself periodic in the end, so it is known exactly. A repeated window of columns proves a period.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import lcm
from threading import Lock

from lastmatch.core.budget import Budget
from lastmatch.core.repeats import Repeat, least_repeat
from lastmatch.core.search import mex
from lastmatch.core.text.messages import say

Vector = tuple[int, int]

MOST_STEPS = 5_000_000
STEPS_BETWEEN_CHECKS = 256


@dataclass(frozen=True)
class Column:
    """An infinite sequence: its values up to the end of its first least period."""

    values: tuple[int, ...]
    repeat: Repeat

    def __getitem__(self, y: int) -> int:
        return self.values[self.repeat.reduce(y)]


class ValueColumns:
    """The columns found so far. They hold Grundy values; in misère play, 1 for a win, else 0."""

    def __init__(self, vectors: tuple[Vector, ...], misere: bool) -> None:
        self._vectors = vectors
        self._misere = misere
        self._columns: list[Column] = []
        self._steps = 0
        self._work = self._fill()
        self._lock = Lock()
        self.across: Repeat | None = None

    def __len__(self) -> int:
        return len(self._columns)

    @property
    def up(self) -> Repeat:
        """How all the columns found so far repeat."""
        repeats = {column.repeat for column in self._columns}
        return Repeat(max(r.preperiod for r in repeats), lcm(*(r.period for r in repeats)))

    def column(self, x: int) -> Column | None:
        """Column x, if it is known."""
        if self.across:
            return self._columns[self.across.reduce(x)]
        return self._columns[x] if x < len(self) else None

    def extend(self, steps: int, budget: Budget, until: int | None = None) -> None:
        """Work until the period or column `until` is found, or `steps` are spent in all."""
        while self.across is None and self._steps < min(steps, MOST_STEPS):
            if until is not None and until < len(self):
                return
            budget.check(lambda: say("Columns found: {count}.", count=len(self)))
            with self._lock:
                self._resume(self._steps + STEPS_BETWEEN_CHECKS)

    def _resume(self, stop: int) -> None:
        for cost in self._work:
            self._steps += cost
            if self._steps >= stop:
                return
        if self.across is None:  # an interrupt ended the work, so it starts again
            self._columns, self._steps, self._work = [], 0, self._fill()

    def _fill(self) -> Iterator[int]:
        """Add columns until a window repeats, yielding the cost so that the work can pause."""
        width = max(1, *(-dx for dx, _ in self._vectors))
        numbers: dict[Column, int] = {}
        order: list[int] = []
        windows: dict[tuple[int, ...], int] = {}
        while True:
            column = yield from self._next_column()
            self._columns.append(column)
            order.append(numbers.setdefault(column, len(numbers)))
            if (start := len(self) - width) >= 0:
                first = windows.setdefault(tuple(order[start:]), start)
                if first != start:
                    self.across = Repeat(first, start - first)
                    return
            yield width

    def _next_column(self) -> Generator[int, None, Column]:
        x = len(self)
        earlier = [(self._columns[x + dx], dy) for dx, dy in self._vectors if dx and x + dx >= 0]
        drops = [-dy for dx, dy in self._vectors if not dx]
        depth = max(drops, default=0)
        # From `settled` on, what the earlier columns offer repeats every `beat` rows.
        settled = max([depth, *(column.repeat.preperiod - dy for column, dy in earlier)])
        beat = lcm(*(column.repeat.period for column, _ in earlier))
        values: list[int] = []
        windows: dict[tuple[int, ...], int] = {}
        while True:
            y = len(values)
            if y >= settled and (y - settled) % beat == 0:
                first = windows.setdefault(tuple(values[y - depth :]), y)
                if first != y:
                    repeat = least_repeat(values, y - first)
                    return Column(tuple(values[: repeat.preperiod + repeat.period]), repeat)
                yield depth // 8
            options = [column[y + dy] for column, dy in earlier if y + dy >= 0]
            options += [values[y - drop] for drop in drops if drop <= y]
            values.append(int(not options or 0 in options) if self._misere else mex(options))
            yield 1


@lru_cache(maxsize=8)
def columns_of(vectors: tuple[Vector, ...], misere: bool) -> ValueColumns:
    """The columns of a game, kept between questions."""
    return ValueColumns(vectors, misere)
