"""Games that take 1 up to some most from one heap, and the theory that Nim and Limit share."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random

from lastmatch.core.budget import Budget
from lastmatch.core.heap_game import Heaps, OneHeapAtATime, changes, replaced
from lastmatch.core.steps import Advice, Step
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Claim, Verdict
from lastmatch.games.bases.nim_sum import nim_claim, nim_sum, targets


@dataclass(frozen=True)
class TakingUpTo(OneHeapAtATime):
    """Take from one heap any amount from 1 up to its `most`."""

    @abstractmethod
    def most(self, heaps: Heaps, index: int) -> int:
        """The most that can be taken from that heap."""

    def options(self, position: Heaps) -> Iterator[Heaps]:
        for index, size in enumerate(position):
            for amount in range(1, self.most(position, index) + 1):
                yield replaced(position, index, size - amount)

    def allows(self, position: Heaps, option: Heaps, budget: Budget) -> bool:
        match changes(position, option):
            case [(index, amount)]:
                return 1 <= amount <= self.most(position, index)
        return False

    def random_option(self, position: Heaps, rng: Random) -> Heaps:
        index = rng.choice([i for i in range(len(position)) if self.most(position, i)])
        amount = rng.randint(1, self.most(position, index))
        return replaced(position, index, position[index] - amount)

    def why_over(self, position: Heaps) -> Message:
        return say("The last match has been taken.")


@dataclass(frozen=True)
class Taking(TakingUpTo):
    """Each heap plays like a Nim heap of its `value`, in misère play too
    (docs/explanations/proofs.md)."""

    @abstractmethod
    def value(self, size: int) -> int:
        """The Nim heap that a heap of this size equals."""

    @abstractmethod
    def amount_to(self, size: int, value: int) -> int:
        """What to take so that the heap gets that value; anything illegal if nothing does."""

    @abstractmethod
    def source(self) -> Message:
        """The theorem that answers for this game."""

    def length(self, heaps: Heaps) -> int | None:
        """The length of best play, where it is cheap."""
        return None

    def values(self, heaps: Heaps) -> list[int]:
        """The Nim heaps that these heaps equal."""
        return [self.value(size) for size in heaps]

    def theorem(self, position: Heaps, budget: Budget) -> Claim:
        return nim_claim(self.values(position), self.misere, self.source(), self.length(position))

    def winning_options(self, position: Heaps, budget: Budget) -> Iterator[Heaps]:
        return self._moves_to(position, targets(self.values(position), self.misere))

    def options_of_value(self, heaps: Heaps, value: int, budget: Budget) -> Iterator[Heaps]:
        values = self.values(heaps)
        change = nim_sum(values) ^ value
        return self._moves_to(heaps, (own ^ change for own in values))

    def _moves_to(self, heaps: Heaps, wanted: Iterable[int]) -> Iterator[Heaps]:
        """The moves that give a heap the value that is wanted of it."""
        for index, (size, value) in enumerate(zip(heaps, wanted, strict=True)):
            amount = self.amount_to(size, value)
            if 1 <= amount <= self.most(heaps, index):
                yield replaced(heaps, index, size - amount)

    def stall(self, position: Heaps) -> Heaps:
        return replaced(position, position.index(max(position)), max(position) - 1)

    def winning_change(self, heaps: Heaps, verdict: Verdict[Heaps]) -> tuple[int, int] | None:
        """The heap that the first winning move changes, and its new value."""
        if not verdict.winning_moves:
            return None
        option = verdict.winning_moves[0].to
        [(index, _)] = changes(heaps, option)
        return index, self.value(option[index])

    def advise(self, heaps: Heaps, verdict: Verdict[Heaps]) -> Iterator[Step]:
        """The move to make, whether the position is won or lost."""
        if verdict.winning_moves:
            move = verdict.winning_moves[0]
        elif sum(heaps) == 1:
            move = self.move(heaps, self.stall(heaps))
            yield say("Only the last move is left, and you must make it.")
        else:
            move = self.move(heaps, self.stall(heaps))
            yield say(
                "No move wins. Take just one and wait for a slip: "
                "a long game gives the other player more chances to go wrong."
            )
        yield Advice(move.message, move.notation)
