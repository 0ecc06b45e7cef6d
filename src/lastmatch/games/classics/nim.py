"""Nim: take any number of matches from one heap."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from lastmatch.core.heap_game import Heaps
from lastmatch.core.steps import Step
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Verdict
from lastmatch.games.bases.nim_sum import explain_columns
from lastmatch.games.bases.take_from_one_heap import Taking


@dataclass(frozen=True)
class Nim(Taking):
    """Take any number from one heap. Solved by Bouton (1901)."""

    def most(self, heaps: Heaps, index: int) -> int:
        return heaps[index]

    def value(self, size: int) -> int:
        return size

    def amount_to(self, size: int, value: int) -> int:
        return size - value

    def source(self) -> Message:
        return say("It is Bouton's theorem (1901).")

    def rules(self) -> Message:
        return say("On your turn, take as many matches as you like from one heap.")

    def start(self) -> Heaps:
        return (3, 5, 7)

    def random_start(self, rng: Random) -> Heaps:
        return tuple(sorted(rng.sample(range(1, 8), rng.randint(3, 4))))

    def why_lost(self, position: Heaps) -> Message:
        if self.misere and max(position) <= 1:
            return say("That leaves an odd number of single matches, so the last one is theirs.")
        return say(
            "In {position} every column of 1s, 2s, 4s and so on is even, and any move spoils that.",
            position=self.format(position),
        )

    def explain(self, position: Heaps, verdict: Verdict[Heaps]) -> Iterator[Step]:
        if not self.misere and sum(map(bool, position)) == 1:
            yield say("Only one heap is left, so take all of it.")
        else:
            change = self.winning_change(position, verdict)
            yield from explain_columns(position, change, self.misere, say("Matches"))
        yield from self.advise(position, verdict)
