"""Half-delete Nim: throw half of the heaps away and split each of the others."""

from collections.abc import Iterator
from dataclasses import dataclass

from lastmatch.core.errors import NotAllowedError
from lastmatch.core.heap_game import Heaps
from lastmatch.core.steps import Step
from lastmatch.core.text.messages import Message, say
from lastmatch.games.delete.base import Deleting, after_splits, without


def bound(heaps: Heaps) -> int:
    """The least power of two that more than half of the heaps are below."""
    return 1 << heaps[len(heaps) // 2].bit_length()


def small_evens(heaps: Heaps) -> list[int]:
    """The even heaps below the bound."""
    below = bound(heaps)
    return [size for size in heaps if size < below and size % 2 == 0]


@dataclass(frozen=True)
class HalfDelete(Deleting):
    """You lose when every heap below the bound is odd."""

    name = "half-delete"

    def check(self, heaps: Heaps) -> Heaps:
        if len(heaps) % 2:
            raise NotAllowedError(say("This game needs an even number of heaps."))
        return super().check(heaps)

    def counts(self, heaps: Heaps) -> range:
        return range(len(heaps) // 2, len(heaps) // 2 + 1)

    def loses(self, heaps: Heaps) -> bool | None:
        return None if self.misere else not small_evens(heaps)

    def winning_option(self, heaps: Heaps) -> Heaps:
        even = small_evens(heaps)[0]
        odd_half = even // 2 | 1
        largest = without(heaps, [even])[len(heaps) // 2 :]
        return after_splits((), [(odd_half, even - odd_half), *((n - 1, 1) for n in largest)])

    def rules(self) -> Message:
        return say(
            "On your turn, throw half of the heaps away and split each of the others into two."
        )

    def start(self) -> Heaps:
        return (5, 7, 10, 11)

    def lost_because(self, heaps: Heaps) -> Message:
        return say(
            "In {position} every heap below {bound} is odd, and those are more than half.",
            position=self.format(heaps),
            bound=bound(heaps),
        )

    def reasoning(self, heaps: Heaps, left: Heaps | None) -> Iterator[Step]:
        yield say(
            "Put the heaps in rising order, and find the first heap of the larger half. The next "
            "power of two above it is {bound}. You lose exactly when every heap below {bound} "
            "is odd.",
            bound=bound(heaps),
        )
        for even in small_evens(heaps)[:1]:
            yield say(
                "The heap of {size} is even. Split it into two odd parts that are as equal as can "
                "be, and split 1 off the largest of the others.",
                size=even,
            )
        yield self.lost_because(left or heaps)
