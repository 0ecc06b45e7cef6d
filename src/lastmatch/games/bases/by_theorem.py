"""Games whose theorem builds one winning move, among options that may be too many to walk."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from lastmatch.core.budget import Budget
from lastmatch.core.heap_game import HeapGame, Heaps
from lastmatch.core.steps import Step, advise
from lastmatch.core.text.messages import Message
from lastmatch.core.theory import too_many_to_list
from lastmatch.core.verdict import Claim, Verdict, win_if

MOST_HEAPS_WALKED = 80_000  # options, times the heaps in each
SMALL_TOTAL = 60


@dataclass(frozen=True)
class ByTheorem(HeapGame):
    """A subclass says which positions lose, and builds a move to one of them."""

    @abstractmethod
    def loses(self, heaps: Heaps) -> bool | None:
        """Whether the player to move loses; None where no theorem says.

        A theorem that covers a position must cover its options too.
        """

    @abstractmethod
    def winning_option(self, heaps: Heaps) -> Heaps:
        """One winning move from a position that the theorem calls won."""

    @abstractmethod
    def source(self, heaps: Heaps) -> Message:
        """The theorem that answers for this position."""

    @abstractmethod
    def lost_because(self, heaps: Heaps) -> Message:
        """One sentence on why the theorem calls this position lost."""

    @abstractmethod
    def reasoning(self, heaps: Heaps, left: Heaps | None) -> Iterable[Step]:
        """The theorem at work on a position. `left` is what the winning move leaves, if any."""

    def value(self, heaps: Heaps) -> int | None:
        """The Grundy value of a won position, where a formula gives it."""
        return None

    def theorem(self, position: Heaps, budget: Budget) -> Claim | None:
        lost = self.loses(position)
        if lost is None:
            return None
        grundy = None if self.misere else 0 if lost else self.value(position)
        return Claim(win_if(not lost), grundy, source=self.source(position))

    def is_small(self, position: Heaps) -> bool:
        return sum(position) <= SMALL_TOTAL

    def winning_options(self, position: Heaps, budget: Budget) -> Iterator[Heaps]:
        if self.is_over(position):
            return
        found = {built := self.winning_option(position)}
        yield built
        most = MOST_HEAPS_WALKED // len(position)
        if max(position) > most:
            raise too_many_to_list()
        options = iter(self.options(position))
        for option in islice(options, most):
            budget.check()
            if option not in found and self.loses(option):
                found.add(option)
                yield option
        if next(options, None) is not None:
            raise too_many_to_list()

    def why_lost(self, position: Heaps) -> Message:
        return self.lost_because(position) if self.loses(position) else super().why_lost(position)

    def explain(self, position: Heaps, verdict: Verdict[Heaps]) -> list[Step] | None:
        if self.loses(position) is None:
            return None
        left = next((move.to for move in verdict.winning_moves), None)
        return [*self.reasoning(position, left), *advise(verdict)]


def lazy_product(ranges: Sequence[range]) -> Iterator[tuple[int, ...]]:
    """Like itertools.product, which would first copy out each range. None may be empty."""
    picks = [choices.start for choices in ranges]
    while True:
        yield tuple(picks)
        for index, choices in enumerate(ranges):
            picks[index] += choices.step
            if picks[index] in choices:
                break
            picks[index] = choices.start
        else:
            return
