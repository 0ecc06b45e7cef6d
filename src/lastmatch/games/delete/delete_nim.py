"""Delete Nim: keep one of two heaps, take a match from it, and share out the rest."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from lastmatch.core.boards.cut_heaps import PartingBoard, drawn_heaps
from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.heap_game import Heaps
from lastmatch.core.steps import Step
from lastmatch.core.text.messages import Message, say
from lastmatch.games.delete.base import DeleteGame, twos


@dataclass(frozen=True)
class Delete(DeleteGame):
    """You lose when both heaps are even. Heaps may be empty, and are kept in rising order."""

    def check(self, heaps: Heaps) -> Heaps:
        if len(heaps) != 2:
            raise NotAllowedError(say("This game needs exactly two heaps."))
        return tuple(sorted(heaps))

    def options(self, position: Heaps) -> Iterator[Heaps]:
        for size in dict.fromkeys(position):
            yield from ((part, size - 1 - part) for part in range((size + 1) // 2))

    def allows(self, position: Heaps, option: Heaps, budget: Budget) -> bool:
        return sum(option) + 1 in position

    def loses(self, heaps: Heaps) -> bool | None:
        return None if self.misere else self.value(heaps) == 0

    def value(self, heaps: Heaps) -> int:
        return twos((heaps[0] | heaps[1]) + 1)

    def winning_option(self, heaps: Heaps) -> Heaps:
        return (0, next(size for size in heaps if size % 2) - 1)

    def rules(self) -> Message:
        return say(
            "On your turn, throw one heap away and take one match from the other. "
            "Then share the rest between two heaps, which may be empty."
        )

    def describe(self, position: Heaps, option: Heaps) -> Message:
        return say(
            "keep only {size}, take one and leave {large} + {small}",
            size=sum(option) + 1,
            large=option[1],
            small=option[0],
        )

    def board(self, position: Heaps) -> PartingBoard:
        return PartingBoard(position)

    def taps(self, position: Heaps, option: Heaps) -> tuple[str, ...]:
        return (PartingBoard.cell(position.index(sum(option) + 1), option[1]),)

    def all_taps(self, position: Heaps) -> Iterator[tuple[tuple[str, ...], Heaps]]:
        for index in drawn_heaps(position):
            for left in range(position[index]):
                option = self.check((left, position[index] - 1 - left))
                yield (PartingBoard.cell(index, left),), option

    def why_over(self, position: Heaps) -> Message:
        return say("Both heaps are empty.")

    def start(self) -> Heaps:
        return (10, 13)

    def random_start(self, rng: Random) -> Heaps:
        return tuple(sorted(rng.sample(range(7, 17), 2)))

    def lost_because(self, heaps: Heaps) -> Message:
        return say(
            "In {position} both heaps are even, and any move leaves an odd one.",
            position=self.format(heaps),
        )

    def reasoning(self, heaps: Heaps, left: Heaps | None) -> Iterator[Step]:
        yield say(
            "The secret is to leave both heaps even. An even heap less one match always has an "
            "odd part, and an odd heap less one match can be shared into two even parts."
        )
