"""The lost positions of Exact k-Nim, for the cases that no theorem covers.

A position has thousands of options, but few positions are lost. So each lost one is filed under
the heaps that a move to it would leave alone, and a position is won if it finds one there.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from operator import le, lt

from lastmatch.core.budget import Budget
from lastmatch.core.heap_game import Heaps
from lastmatch.core.text.messages import say


def rising_below(bound: Heaps, least: int = 0) -> Iterator[Heaps]:
    """All rising heaps that are nowhere above the bound, each after all of its options."""
    for first in range(least, bound[0] + 1):
        for rest in rising_below(bound[1:], first) if bound[1:] else [()]:
            yield (first, *rest)


class Sieve:
    """The lost positions below the last one that had to be worked out."""

    def __init__(self, k: int, misere: bool) -> None:
        self._k = k
        self._misere = misere
        self._known: tuple[Heaps, set[Heaps]] = ((), set())

    def loses(self, heaps: Heaps, budget: Budget) -> bool:
        """Whether the player to move loses these rising heaps, of which there are k or more."""
        bound, lost = self._known
        padded = (0,) * (len(bound) - len(heaps)) + heaps
        if len(padded) == len(bound) and all(map(le, padded, bound)):
            return padded in lost
        lost = self._sift(heaps, budget)
        self._known = (heaps, lost)
        return heaps in lost

    def _sift(self, bound: Heaps, budget: Budget) -> set[Heaps]:
        lost: set[Heaps] = set()
        filed: defaultdict[Heaps, list[Heaps]] = defaultdict(list)
        for heaps in rising_below(bound):
            budget.check(lambda: say("Lost positions found: {count}.", count=len(lost)))
            # Combinations of one size, reversed, are the complements of those of the other.
            chosen = reversed(list(combinations(heaps, self._k)))
            ways = dict(zip(combinations(heaps, len(heaps) - self._k), chosen, strict=True))
            wins = any(
                all(map(lt, smaller, lowered))
                for kept, lowered in ways.items()
                for smaller in filed.get(kept, ())
            )
            if not wins and (heaps[-self._k] or not self._misere):
                lost.add(heaps)
                for kept, lowered in ways.items():
                    filed[kept].append(lowered)
        return lost


@lru_cache(maxsize=4)
def sieve_of(k: int, misere: bool) -> Sieve:
    """The sieve of a game, kept between questions."""
    return Sieve(k, misere)
