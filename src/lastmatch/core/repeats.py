"""Where a sequence starts to repeat, and how often. The caller proves that it goes on so."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import isqrt
from typing import Protocol

PIECE = 1 << 16  # items compared at a time, so that no copy is as long as the sequence


class Sliceable(Protocol):
    """A sequence whose slices compare with `==`, as those of bytes and lists do."""

    def __len__(self) -> int: ...

    def __getitem__(self, part: slice, /) -> object: ...


@dataclass(frozen=True)
class Repeat:
    """From `preperiod` on, adding `period` to an index changes nothing."""

    preperiod: int
    period: int

    def reduce(self, index: int) -> int:
        """The least index that is the same as this one."""
        return min(index, self.preperiod + (index - self.preperiod) % self.period)


def shift_of_end(data: bytes | bytearray, window: int) -> int:
    """How much earlier the last `window` bytes first occur, or 0 if they do not. In linear time."""
    tail = len(data) - window
    return tail - data.find(memoryview(data)[tail:]) if tail > 0 else 0


def least_repeat(values: Sliceable, shift: int) -> Repeat:
    """The longest end of the values that repeats by `shift`, with its least period."""

    def repeats(start: int, stop: int, by: int) -> bool:
        return values[start:stop] == values[start + by : stop + by]

    def last_break(first: int, by: int) -> tuple[int, int] | None:
        for stop in range(len(values) - by, first, -PIECE):
            if not repeats(start := max(first, stop - PIECE), stop, by):
                return start, stop
        return None

    low, high = last_break(0, shift) or (0, 0)
    while high - low > 1:  # the last item that does not repeat is in [low, high)
        middle = (low + high) // 2
        low, high = (low, middle) if repeats(middle, high, shift) else (middle, high)
    # Any period is a multiple of the least, so divide the shift while the end still repeats.
    period = shift
    for prime in _prime_factors(shift):
        if not last_break(high, period // prime):
            period //= prime
    return Repeat(high, period)


def _prime_factors(number: int) -> Iterator[int]:
    for divisor in range(2, isqrt(number) + 1):
        while number % divisor == 0:
            number //= divisor
            yield divisor
    if number > 1:
        yield number
