"""All-but-one-delete Nim: keep one heap, and cut it into as many as there were."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, combinations

from lastmatch.core.boards.basic import Board
from lastmatch.core.boards.cut_heaps import CutsBoard, drawn_heaps, pieces
from lastmatch.core.budget import Budget
from lastmatch.core.heap_game import Heaps
from lastmatch.core.steps import Step
from lastmatch.core.text.messages import Message, say
from lastmatch.games.delete.base import Cutting
from lastmatch.games.delete.words import heap_table


def partitions(total: int, count: int, least: int = 1) -> Iterator[Heaps]:
    """Each way to write `total` as `count` rising parts of `least` or more."""
    if count == 1:
        yield (total,)
        return
    for first in range(least, total // count + 1):
        for rest in partitions(total - first, count - 1, first):
            yield (first, *rest)


def cycle(heaps: Heaps) -> int:
    """Only a heap's remainder on division by this matters."""
    return len(heaps) * (len(heaps) - 1)


def worth_cutting(heaps: Heaps) -> list[int]:
    """The heaps whose remainder is not from 1 to n - 1, where there are n heaps."""
    return [size for size in heaps if not 0 < size % cycle(heaps) < len(heaps)]


@dataclass(frozen=True)
class AllButOneDelete(Cutting):
    """With n heaps you lose when each leaves a remainder from 1 to n - 1, modulo n(n - 1)."""

    name = "all-but-one-delete"

    def options(self, position: Heaps) -> Iterator[Heaps]:
        for size in dict.fromkeys(position):
            yield from partitions(size, len(position))

    def allows(self, position: Heaps, option: Heaps, budget: Budget) -> bool:
        return len(option) == len(position) and sum(option) in position

    def loses(self, heaps: Heaps) -> bool | None:
        return None if self.misere else not worth_cutting(heaps)

    def winning_option(self, heaps: Heaps) -> Heaps:
        size, count = worth_cutting(heaps)[0], len(heaps)
        remainder = size % cycle(heaps) or cycle(heaps)
        parts = [(remainder + index) // count for index in range(count)]
        return (*parts[:-1], parts[-1] + size - remainder)

    def rules(self) -> Message:
        return say(
            "On your turn, keep one heap and throw the others away. "
            "Then cut it into as many heaps as there were."
        )

    def describe(self, position: Heaps, option: Heaps) -> Message:
        parts = " + ".join(map(str, reversed(option)))
        return say("keep only {size} and cut it into {parts}", size=sum(option), parts=parts)

    def board(self, position: Heaps) -> Board:
        return CutsBoard(position, throws=False)

    def taps(self, position: Heaps, option: Heaps) -> tuple[str, ...]:
        index = position.index(sum(option))
        return tuple(CutsBoard.cell(index, left) for left in accumulate(reversed(option[1:])))

    def all_taps(self, position: Heaps) -> Iterator[tuple[tuple[str, ...], Heaps]]:
        for index in drawn_heaps(position):
            size = position[index]
            for cuts in combinations(range(1, size), len(position) - 1):
                yield tuple(CutsBoard.cell(index, left) for left in cuts), pieces(size, cuts)

    def why_over(self, position: Heaps) -> Message:
        return say("No heap is large enough to be cut into {count}.", count=len(position))

    def start(self) -> Heaps:
        return (7, 11, 14)

    def lost_because(self, heaps: Heaps) -> Message:
        return say(
            "In {position} every heap leaves a remainder from 1 to {most} when divided by "
            "{cycle}, and any move spoils that.",
            position=self.format(heaps),
            most=len(heaps) - 1,
            cycle=cycle(heaps),
        )

    def reasoning(self, heaps: Heaps, left: Heaps | None) -> Iterator[Step]:
        yield say(
            "Divide each heap by {cycle}. The secret is to leave only remainders from 1 to {most}. "
            "Such a heap cannot be cut into parts that are all like that, and any other heap can.",
            cycle=cycle(heaps),
            most=len(heaps) - 1,
        )
        yield from heap_table(heaps, say("Remainder"), lambda size: size % cycle(heaps))
