"""Wythoff's game: take any number from one heap, or the same number from both (1907)."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from math import isqrt
from random import Random
from typing import ClassVar

from lastmatch.core.budget import Budget
from lastmatch.core.heap_game import Heaps
from lastmatch.core.steps import Step, Table, advise
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Claim, Verdict, win_if
from lastmatch.games.bases.two_heaps import TwoHeaps

Pair = tuple[int, int]

PAIRS_SHOWN = 7
SMALL_HEAP = 40
# Misère play changes only the pairs with gaps 0 and 1, which use up the same numbers.
MISERE_PAIRS = ((2, 2), (0, 1))


def times_phi(number: int) -> int:
    """The number times the golden ratio, rounded down. Exact at any size, unlike a float."""
    return (number + isqrt(5 * number * number)) // 2


def losing_pair(gap: int, misere: bool = False) -> Pair:
    """The one lost position whose second heap is larger by `gap`."""
    if misere and gap < len(MISERE_PAIRS):
        return MISERE_PAIRS[gap]
    low = times_phi(gap)
    return low, low + gap


def partner(heap: int, misere: bool = False) -> int:
    """The one other heap that makes a lost position with this one."""
    if misere and heap <= 2:
        return (1, 0, 2)[heap]
    over_phi = times_phi(heap) - heap
    low, high = losing_pair(over_phi + 1)
    return high if low == heap else over_phi


def queen_moves(x: int, y: int) -> Iterator[Pair]:
    """Left, down, or along the diagonal between them."""
    yield from ((smaller, y) for smaller in range(x))
    yield from ((x, smaller) for smaller in range(y))
    yield from ((x - step, y - step) for step in range(1, min(x, y) + 1))


def is_queen_move(heaps: Heaps, option: Heaps) -> bool:
    """Whether the first two heaps of each are one move apart."""
    least, most = sorted((heaps[0] - option[0], heaps[1] - option[1]))
    return most > 0 and least in (0, most)


@dataclass(frozen=True)
class Wythoff(TwoHeaps):
    """You lose when the smaller heap is the gap between the heaps times the golden ratio."""

    piece: ClassVar[str] = "♛"

    def options(self, position: Heaps) -> Iterator[Heaps]:
        return queen_moves(*position)

    def allows(self, position: Heaps, option: Heaps, budget: Budget) -> bool:
        return is_queen_move(position, option)

    def canonical(self, position: Heaps) -> Hashable:
        return (*sorted(position[:2]), *position[2:])

    def is_small(self, position: Heaps) -> bool:
        return max(position) <= SMALL_HEAP

    def theorem(self, position: Heaps, budget: Budget) -> Claim | None:
        lost = partner(position[0], self.misere) == position[1]
        return Claim(
            win_if(not lost),
            grundy=0 if lost and not self.misere else None,
            source=say("It is Wythoff's theorem (1907), with a changed corner for misère play.")
            if self.misere
            else say("It is Wythoff's theorem (1907)."),
        )

    def winning_options(self, position: Heaps, budget: Budget) -> Iterator[Heaps]:
        x, y = position
        low, high = losing_pair(abs(x - y), self.misere)
        along = (low, high) if x <= y else (high, low)
        lost = dict.fromkeys([(partner(y, self.misere), y), (x, partner(x, self.misere)), along])
        return (option for option in lost if is_queen_move(position, option))

    def stall(self, position: Heaps) -> Heaps:
        x, y, *rest = position
        return (x - 1, y, *rest) if x > y else (x, y - 1, *rest)

    def rules(self) -> Message:
        return say(
            "On your turn, take any number from one heap, or the same number from both. "
            "On the board, the queen moves left, down or diagonally towards the corner."
        )

    def start(self) -> Heaps:
        return (7, 5)

    def random_start(self, rng: Random) -> Heaps:
        return (*rng.sample(range(3, 8), 2), *self.start()[2:])

    def why_lost(self, position: Heaps) -> Message:
        return say(
            "{position} is one of the losing pairs, and no move leads from one to another.",
            position=self.format(position),
        )

    def explain(self, position: Heaps, verdict: Verdict[Heaps]) -> Iterator[Step]:
        yield say(
            "There is one losing pair for each gap between the heaps. Its smaller heap is the gap "
            "times the golden ratio 1.618…, rounded down. Every number is in just one pair."
        )
        if self.misere:
            yield say("The last move loses, so the first two pairs are 2 2 and 0 1 instead.")
        gap = abs(position[0] - position[1])
        gaps = sorted({*range(PAIRS_SHOWN), gap})
        yield Table(
            (say("Gap"), say("Smaller"), say("Larger")),
            tuple((shown, *losing_pair(shown, self.misere)) for shown in gaps),
        )
        yield say(
            "Here the gap is {gap}, and the losing pair with that gap is {pair}.",
            gap=gap,
            pair=self.format(losing_pair(gap, self.misere)),
        )
        for move in verdict.winning_moves[:1]:
            yield self.why_lost(move.to)
        yield from advise(verdict)
