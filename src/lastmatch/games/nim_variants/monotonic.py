"""Monotonic Nim: the heaps must stay in rising order (Ahn and others 2017)."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.heap_game import Heaps, replaced
from lastmatch.core.steps import Step, advise
from lastmatch.core.text.messages import Message, say
from lastmatch.core.text.numbers import read_positive
from lastmatch.core.verdict import Claim, Verdict
from lastmatch.games.bases.nim_sum import (
    column_table,
    fits_a_table,
    nim_claim,
    targets,
)
from lastmatch.games.bases.take_from_one_heap import TakingUpTo


def pair_ends(heaps: Heaps) -> range:
    """The index of the larger heap of each pair, pairing from the right."""
    return range(1 - len(heaps) % 2, len(heaps), 2)


def before(heaps: Heaps, index: int) -> int:
    """The heap to the left of this one, with a 0 in front of the first."""
    return heaps[index - 1] if index else 0


@dataclass(frozen=True)
class Monotonic(TakingUpTo):
    """The gaps within pairs of heaps play like Nim. The slow form takes at most `limit`."""

    limit: int | None = None

    @property
    def name(self) -> str:
        return "monotonic" if self.limit is None else f"monotonic:{self.limit}"

    def check(self, heaps: Heaps) -> Heaps:
        for left, right in pairwise(heaps):
            if left > right:
                raise NotAllowedError(
                    say(
                        "The heaps must be in rising order, but {left} stands before {right}.",
                        left=left,
                        right=right,
                    )
                )
        return heaps

    def parts(self, position: Heaps) -> list[Heaps]:
        return [position]

    def canonical(self, position: Heaps) -> Hashable:
        return position

    def most(self, heaps: Heaps, index: int) -> int:
        room = heaps[index] - before(heaps, index)
        return min(room, self.limit or room)

    def _reduced(self, number: int) -> int:
        return number if self.limit is None else number % (self.limit + 1)

    def values(self, heaps: Heaps) -> list[int]:
        """The Nim heap that each pair equals."""
        return [self._reduced(heaps[end] - before(heaps, end)) for end in pair_ends(heaps)]

    def theorem(self, position: Heaps, budget: Budget) -> Claim:
        source = say("See Ahn and others, “On Variations of Nim and Chomp” (2017).")
        return nim_claim(self.values(position), self.misere, source)

    def winning_options(self, position: Heaps, budget: Budget) -> Iterator[Heaps]:
        values = self.values(position)
        wanted = targets(values, self.misere)
        for end, value, target in zip(pair_ends(position), values, wanted, strict=True):
            if self._reduced(target) != target:
                continue  # no gap has so large a remainder
            for index, change in ((end, value - target), (end - 1, target - value)):
                amount = self._reduced(change)
                if index >= 0 and 1 <= amount <= self.most(position, index):
                    yield replaced(position, index, position[index] - amount)

    def stall(self, position: Heaps) -> Heaps:
        return next(self.options(position))

    def rules(self) -> Message:
        if self.limit is None:
            return say(
                "On your turn, take matches from one heap. "
                "No heap may become smaller than the one before it."
            )
        return say(
            "On your turn, take from 1 to {limit} from one heap. "
            "No heap may become smaller than the one before it.",
            limit=self.limit,
        )

    def start(self) -> Heaps:
        return (2, 3, 5, 7)

    def random_start(self, rng: Random) -> Heaps:
        return tuple(sorted(rng.sample(range(1, 9), rng.randint(3, 4))))

    def why_lost(self, position: Heaps) -> Message:
        return say(
            "The gaps in {position} play like the Nim heaps {values}, which lose.",
            position=self.format(position),
            values=self.values(position),
        )

    def explain(self, position: Heaps, verdict: Verdict[Heaps]) -> Iterator[Step]:
        yield say(
            "Pair the heaps from the last one back, with a 0 in front if one is left over. "
            "Only the gap within each pair matters: a move narrows or widens exactly one gap, "
            "and whatever widens a gap can be undone. So the gaps play like heaps of Nim."
        )
        if self.limit:
            yield say(
                "Count each gap as its remainder on division by {cycle}.", cycle=self.limit + 1
            )
        yield from self._tables(position)
        yield say("The secret is to leave every column of 1s, 2s, 4s and so on even.")
        if self.misere:
            yield say(
                "The last match loses, so there is one twist. When your move would leave nothing "
                "larger than 1, leave an odd number of 1s instead."
            )
        yield self.why_lost(next((move.to for move in verdict.winning_moves), position))
        yield from advise(verdict)

    def _tables(self, heaps: Heaps) -> Iterator[Step]:
        values = self.values(heaps)
        if fits_a_table(values):
            table = column_table(values, say("Gap"))
            pairs = (f"{before(heaps, end)}, {heaps[end]}" for end in pair_ends(heaps))
            yield replace(
                table,
                header=(say("Pair"), *table.header[1:]),
                rows=tuple((pair, *row[1:]) for pair, row in zip(pairs, table.rows, strict=True)),
            )


def monotonic(limit: str | None = None) -> Monotonic:
    """The game `monotonic[:K]`."""
    return Monotonic(None if limit is None else read_positive(limit))
