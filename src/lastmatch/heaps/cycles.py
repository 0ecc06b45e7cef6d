"""Values that repeat: g(n + period) = g(n) + saltus for every n from the preperiod on."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from lastmatch.core.repeats import least_repeat, shift_of_end
from lastmatch.heaps.arrays import Array, chunks


@dataclass(frozen=True)
class Cycle:
    """`head` holds the values before the preperiod and one period after it."""

    preperiod: int
    period: int
    saltus: int
    head: Array = field(repr=False, compare=False)

    def value(self, heap: int) -> int:
        """The value of a heap of any size."""
        rounds = max(0, (heap - self.preperiod) // self.period)
        return int(self.head[heap - rounds * self.period]) + rounds * self.saltus

    def kind(self, count: int) -> np.dtype[np.unsignedinteger]:
        """An integer type wide enough for the first `count` values."""
        return np.min_scalar_type(int(self.head.max()) + count // self.period * self.saltus)

    def values(self, count: int) -> Array:
        """The first `count` values."""
        values = np.empty(count, self.kind(count))
        for first, chunk in chunks(values):
            heaps = np.arange(first, first + len(chunk))
            rounds = np.maximum(0, (heaps - self.preperiod) // self.period)
            chunk[:] = self.head[heaps - rounds * self.period] + rounds * self.saltus
        return values


class _Steps:
    """The differences between neighbouring values, which repeat whatever the saltus is."""

    def __init__(self, values: Array) -> None:
        self._later, self._earlier = values[1:], values[:-1]
        self._signed = np.promote_types(values.dtype, np.int8)

    def __len__(self) -> int:
        return len(self._later)

    def __getitem__(self, part: slice) -> bytes:
        return np.subtract(self._later[part], self._earlier[part], dtype=self._signed).tobytes()


def cycles_at_end(values: Array, windows: list[int]) -> Iterator[Cycle]:
    """For each window, the least cycle by which the last that many steps have occurred before.

    The steps are cut to a byte for the search, and what it finds is checked against the true ones.
    """
    steps = bytearray(max(0, len(values) - 1))
    np.subtract(values[1:], values[:-1], out=np.frombuffer(steps, np.uint8), casting="unsafe")
    for window in windows:
        if window > 0 and (shift := shift_of_end(steps, window)):
            found = least_repeat(_Steps(values), shift)
            head = values[: found.preperiod + found.period]
            saltus = int(values[-1]) - int(values[-1 - found.period])
            yield Cycle(found.preperiod, found.period, saltus, head)
