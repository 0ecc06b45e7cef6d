"""How many of some numbers leave each remainder, for any divisor and any size of range."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, pairwise

from lastmatch.games.partizan.divisible.number_sets import Numbers


class Remainders:
    """The counts, kept by *bands*: ranges of remainders that are alike, as are their mates.

    A remainder's *mate* is the one that adds up with it to a multiple of the divisor.
    """

    def __init__(self, numbers: Numbers, divisor: int) -> None:
        self.numbers = numbers
        self.divisor = divisor
        self.own_mates = [0] if divisor % 2 else [0, divisor // 2]
        steps: Counter[int] = Counter()
        for first, last, copies in numbers.runs:
            steps[0] += ((last + 1) // divisor - first // divisor) * copies
            steps[first % divisor] += copies
            steps[(last + 1) % divisor] -= copies
        edges = {0, 1, divisor // 2 + 1, *steps}
        edges |= {divisor + 1 - edge for edge in edges}
        self._starts = sorted(edge for edge in edges if edge < divisor)
        self._counts = list(accumulate(steps[start] for start in self._starts))

    def count(self, number: int) -> int:
        """How many numbers leave the same remainder as this one."""
        return self._counts[self._band(number)]

    def _band(self, number: int) -> int:
        return bisect_right(self._starts, number % self.divisor) - 1

    def _paired_bands(self) -> Iterator[tuple[int, int]]:
        """The first remainder and the width of each band that lies below its mates."""
        for start, stop in pairwise([*self._starts, self.divisor]):
            if 0 < 2 * start < self.divisor:
                yield start, stop - start

    def cover(self) -> int:
        """The fewest numbers to erase so that no two of the rest add up to a multiple."""
        paired = sum(
            width * min(self.count(r), self.count(-r)) for r, width in self._paired_bands()
        )
        return paired + sum(max(0, self.count(r) - 1) for r in self.own_mates)

    def lowers_cover(self, number: int) -> bool:
        """Whether erasing this number lowers the cover, which it can do only by one."""
        if number % self.divisor in self.own_mates:
            return self.count(number) > 1
        return self.count(number) <= self.count(-number)

    def outsiders(self, erased: int | None = None) -> int:
        """The fewest numbers to erase, after `erased`, so that any two left make a multiple."""
        gone = [] if erased is None else [erased % self.divisor]
        kept = max(self.count(r) - gone.count(r) for r in self.own_mates)
        return self.numbers.size - len(gone) - kept

    def pair_off(self) -> bool:
        """Whether all the numbers split into pairs that add up to multiples."""
        matched = all(self.count(r) == self.count(-r) for r, _ in self._paired_bands())
        return matched and all(self.count(r) % 2 == 0 for r in self.own_mates)

    def descending(self, wanted: Callable[[int], bool]) -> Iterator[int]:
        """The different numbers that pass a test, which must treat a whole band alike."""
        for first, last, _ in reversed(self.numbers.runs):
            top = last
            while top >= first:
                bottom = max(first, top - top % self.divisor + self._starts[self._band(top)])
                if wanted(top):
                    yield from range(top, bottom - 1, -1)
                top = bottom - 1

    def largest_of_each(self) -> list[int]:
        """The largest number of each remainder, from the largest down. For a small divisor."""
        found: dict[int, int] = {}
        for first, last, _ in reversed(self.numbers.runs):
            for number in range(last, max(first - 1, last - self.divisor), -1):
                found.setdefault(number % self.divisor, number)
        return list(found.values())


@lru_cache(maxsize=16)
def remainders_of(numbers: Numbers, divisor: int) -> Remainders:
    """The counts of a position, kept while its moves are looked at."""
    return Remainders(numbers, divisor)
