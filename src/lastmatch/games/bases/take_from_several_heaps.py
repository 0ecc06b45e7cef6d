"""What Moore's Nim and Exact k-Nim share: a move lowers several heaps, each by any amount."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from itertools import combinations
from random import Random

from lastmatch.core.budget import Budget
from lastmatch.core.heap_game import Heaps, changes, filled
from lastmatch.core.text.messages import Message, say
from lastmatch.games.bases.by_theorem import ByTheorem, lazy_product


def lowered(heaps: Heaps, sizes: dict[int, int]) -> Heaps:
    """The heaps, with new sizes at some indexes."""
    return tuple(sizes.get(index, size) for index, size in enumerate(heaps))


def jenkyns_mayberry(heaps: Heaps, height: Callable[[Heaps], int]) -> int:
    """The formula that gives Grundy values in both games from the length of the longest play."""
    least = min(heaps)
    above = height(tuple(size - least for size in heaps))
    threshold = above * (above + 1) // 2 + 1
    if least < threshold:
        return height(heaps)
    return threshold - 1 + (least - threshold) % (above + 1)


@dataclass(frozen=True)
class TakingFromSeveral(ByTheorem):
    """Lower from `fewest` to `k` heaps."""

    k: int

    @property
    @abstractmethod
    def fewest(self) -> int:
        """The fewest heaps that a move must lower."""

    def _choices(self, heaps: Heaps) -> tuple[list[int], range]:
        """The heaps that can be lowered, and how many of them may be."""
        indexes = [index for index, size in enumerate(heaps) if size]
        return indexes, range(self.fewest, min(self.k, len(indexes)) + 1)

    def options(self, position: Heaps) -> Iterator[Heaps]:
        indexes, counts = self._choices(position)
        for count in counts:
            for chosen in combinations(indexes, count):
                for sizes in lazy_product([range(position[index]) for index in chosen]):
                    yield lowered(position, dict(zip(chosen, sizes, strict=True)))

    def allows(self, position: Heaps, option: Heaps, budget: Budget) -> bool:
        amounts = [amount for _, amount in changes(position, option)]
        return self.fewest <= len(amounts) <= self.k and min(amounts) > 0

    def canonical(self, position: Heaps) -> Hashable:
        return filled(position)

    def random_option(self, position: Heaps, rng: Random) -> Heaps:
        indexes, counts = self._choices(position)
        chosen = rng.sample(indexes, rng.choice(counts))
        return lowered(position, {index: rng.randrange(position[index]) for index in chosen})

    def describe(self, position: Heaps, option: Heaps) -> Message:
        takes = [
            say("{amount} from heap {heap}", amount=amount, heap=index + 1)
            for index, amount in changes(position, option)
        ]
        return say("take {takes}", takes=takes)

    def why_over(self, position: Heaps) -> Message:
        if not any(position):
            return say("The last match has been taken.")
        return say("Too few heaps have matches left: a move takes from {k}.", k=self.fewest)

    def why_illegal(self, position: Heaps, option: Heaps) -> Message:
        if len(option) != len(position):
            return say("Keep every heap in its place, and write an empty one as 0.")
        if any(amount < 0 for _, amount in changes(position, option)):
            return say("A heap cannot grow.")
        return self.rules()
