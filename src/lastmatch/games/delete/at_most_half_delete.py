"""No-more-than-half-delete Nim: throw up to half of the heaps away and split as many others."""

from collections.abc import Iterator
from dataclasses import dataclass

from lastmatch.core.heap_game import Heaps
from lastmatch.core.steps import Step
from lastmatch.core.text.messages import Message, say
from lastmatch.games.delete import words
from lastmatch.games.delete.base import Deleting, after_splits, twos


def wanted_twos(heaps: Heaps) -> int:
    """How often 2 must divide every heap of a lost position."""
    return min(map(twos, heaps)) if len(heaps) % 2 else 0


@dataclass(frozen=True)
class AtMostHalfDelete(Deleting):
    """An even number of heaps loses when all are odd; an odd number, when 2 divides all alike."""

    name = "at-most-half-delete"

    def counts(self, heaps: Heaps) -> range:
        return range(1, len(heaps) // 2 + 1)

    def loses(self, heaps: Heaps) -> bool | None:
        return None if self.misere else set(map(twos, heaps)) == {wanted_twos(heaps)}

    def winning_option(self, heaps: Heaps) -> Heaps:
        wanted = wanted_twos(heaps)
        right = [size for size in heaps if twos(size) == wanted]
        split = [size for size in heaps if twos(size) != wanted][: len(heaps) // 2]
        kept = right[: len(heaps) - 2 * len(split)]
        return after_splits(kept, [(size - (1 << wanted), 1 << wanted) for size in split])

    def rules(self) -> Message:
        return say(
            "On your turn, throw away at least one heap and at most half of them. "
            "Then split just as many other heaps, each into two."
        )

    def start(self) -> Heaps:
        return (4, 5, 6, 9)

    def lost_because(self, heaps: Heaps) -> Message:
        return (words.same_twos if len(heaps) % 2 else words.all_odd)(self.format(heaps))

    def reasoning(self, heaps: Heaps, left: Heaps | None) -> Iterator[Step]:
        if len(heaps) % 2:
            yield say("The number of heaps is odd, and that decides which rule holds.")
            yield words.twos_secret()
            yield from words.twos_table(heaps)
        else:
            yield say("The number of heaps is even, and that decides which rule holds.")
            yield words.odd_secret()
