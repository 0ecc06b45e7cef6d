"""Numbers kept as runs, so that `1..2017`, or a range of 10^100, is as cheap as a short list."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from lastmatch.core.errors import NotAllowedError
from lastmatch.core.text.messages import say
from lastmatch.core.text.ranges import lone_dashes, read_ranges, unbracketed

MOST_SPELLED_OUT = 30
MOST_PIECES = 10_000


class Run(NamedTuple):
    """Each number from `first` to `last`, `copies` times."""

    first: int
    last: int
    copies: int = 1


def merged(runs: Iterable[Run]) -> tuple[Run, ...]:
    """The one way to write all these numbers as the fewest rising runs."""
    steps: Counter[int] = Counter()
    for first, last, copies in runs:
        steps[first] += copies
        steps[last + 1] -= copies
    result, copies = [], 0
    for first, stop in pairwise(sorted(number for number, step in steps.items() if step)):
        copies += steps[first]
        if copies:
            result.append(Run(first, stop - 1, copies))
    return tuple(result)


@dataclass(frozen=True)
class Numbers:
    """Whole numbers in no order. One may occur more than once."""

    runs: tuple[Run, ...]

    @classmethod
    def of(cls, numbers: Iterable[int]) -> Numbers:
        """These numbers, given one by one."""
        return cls(merged(Run(number, number) for number in numbers))

    @cached_property
    def size(self) -> int:
        """How many numbers there are."""
        return sum((last - first + 1) * copies for first, last, copies in self.runs)

    @cached_property
    def total(self) -> int:
        """Their sum."""
        return sum((a + b) * (b - a + 1) // 2 * copies for a, b, copies in self.runs)

    def _place(self, number: int) -> int:
        return bisect_right(self.runs, number, key=lambda run: run.first) - 1

    def copies(self, number: int) -> int:
        """How often this number occurs."""
        first, last, copies = self.runs[self._place(number)]
        return copies if first <= number <= last else 0

    def descending(self) -> Iterator[int]:
        """Each different number, lazily, from the largest down."""
        for first, last, _ in reversed(self.runs):
            yield from range(last, first - 1, -1)

    def without(self, number: int) -> Numbers:
        """The rest, after one copy of a number that occurs is erased."""
        start, stop = max(0, self._place(number) - 1), self._place(number) + 2
        nearby = merged([*self.runs[start:stop], Run(number, number, -1)])
        return Numbers((*self.runs[:start], *nearby, *self.runs[stop:]))

    def __str__(self) -> str:
        words = []
        for first, last, copies in self.runs:
            if last - first > 1 and self.size > MOST_SPELLED_OUT:
                words += [f"{first}..{last}"] * copies
            else:
                words += [str(n) for n in range(first, last + 1) for _ in range(copies)]
        return " ".join(words)


def read_set(text: str) -> Numbers:
    """Numbers and ranges, such as `1..20 25 30`, `1-20` or `1, 3, ..., 99`."""
    body = unbracketed(text)
    dashes = {dash.start() + dash.group().index("-") for dash in lone_dashes(body)}
    runs: list[Run] = []
    for numbers in read_ranges("".join(".." if i in dashes else c for i, c in enumerate(body))):
        if numbers.step == 1:
            runs.append(Run(numbers[0], numbers[-1]))
        else:
            runs += [Run(number, number) for number in numbers[: MOST_PIECES + 1]]
        _check_count(len(runs))
    return Numbers(merged(runs))


def _check_count(count: int) -> None:
    if count > MOST_PIECES:
        raise NotAllowedError(
            say("Write at most {most} numbers; a range such as 1..99 is two.", most=MOST_PIECES)
        )
