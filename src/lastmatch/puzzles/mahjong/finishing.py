"""The exact chance to finish within k changes. A change is a discard, then a draw."""

from fractions import Fraction
from functools import cache
from math import perm

from lastmatch.core.budget import Budget
from lastmatch.core.text.messages import Message, say
from lastmatch.puzzles.mahjong.lookup import lacking
from lastmatch.puzzles.mahjong.tiles import COPIES, changed


class Finishing:
    """A search that counts the ordered draws that finish, with the best discard at each step.

    It prunes by the deficiency with all tiles available, which is never more than the true one.
    """

    def __init__(self, wall: bytes, seven_pairs: bool, orphans: bool, budget: Budget) -> None:
        self._wall = wall
        self._tiles = [tile for tile, left in enumerate(wall) if left]
        self._budget = budget
        self._lacking = cache(lambda hand: lacking(hand, seven_pairs, orphans))
        self._draws = cache(self._hopeful_draws)
        self._keeps = cache(self._hopeful_keeps)
        self._ways = cache(self._count_ways)

    def chance(self, waiting: bytes, draws: int) -> Fraction:
        """The chance that a hand that is about to draw becomes complete within so many draws."""
        size = sum(self._wall)
        draws = min(draws, size)
        if self._lacking(waiting) > draws:
            return Fraction(0)
        return Fraction(self._ways(waiting, self._wall, draws), perm(size, draws))

    def _count_ways(self, waiting: bytes, wall: bytes, draws: int) -> int:
        self._budget.check(self._status)
        ways = 0
        for tile, hand in self._draws(waiting, draws - 1):
            if not wall[tile]:
                continue
            if not self._lacking(hand):
                ways += wall[tile] * perm(sum(wall) - 1, draws - 1)
            else:
                ways += wall[tile] * self._after_discard(hand, changed(wall, tile, -1), draws - 1)
        return ways

    def _after_discard(self, hand: bytes, wall: bytes, draws: int) -> int:
        keeps = self._keeps(hand, draws)
        if draws == 1:
            return max(sum([wall[tile] for tile, _ in self._draws(kept, 0)]) for kept in keeps)
        return max(self._ways(kept, wall, draws) for kept in keeps)

    def _hopeful_draws(self, waiting: bytes, most: int) -> list[tuple[int, bytes]]:
        """Each draw that leaves a deficiency of `most` or less, and the hand with it."""
        drawn = [(t, changed(waiting, t, 1)) for t in self._tiles if waiting[t] < COPIES]
        return [(tile, hand) for tile, hand in drawn if self._lacking(hand) <= most]

    def _hopeful_keeps(self, hand: bytes, most: int) -> list[bytes]:
        """What is left after each discard that leaves a deficiency of `most` or less."""
        keeps = [changed(hand, tile, -1) for tile, count in enumerate(hand) if count]
        return [kept for kept in keeps if self._lacking(kept) <= most]

    def _status(self) -> Message:
        return say("Hands examined: {count}.", count=self._lacking.cache_info().currsize)
