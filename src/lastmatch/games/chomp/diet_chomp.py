"""Diet Chomp: Chomp in which a move eats at most k squares (Ahn and others 2017)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from lastmatch.core.budget import Budget
from lastmatch.core.heap_game import Heaps
from lastmatch.core.repeats import Repeat
from lastmatch.core.steps import Step, advise
from lastmatch.core.text.messages import Message, say, say_n
from lastmatch.core.text.numbers import read_positive
from lastmatch.core.verdict import Basis, Claim, Verdict, win_if
from lastmatch.games.chomp.chocolate_bar import ChocolateBar, whole_rows

# Misère play with k = 2 and three rows: the preperiod and period of the step from the bottom row
# to the middle one, of the step from the middle row to the top one, and of the top row.
PERIODS = (Repeat(7, 3), Repeat(4, 2), Repeat(0, 12))


def reduced(rows: Heaps) -> Heaps:
    """A small bar with the same outcome as these three rows or fewer
    (docs/explanations/heap-proofs.md)."""
    bottom, middle, top = (*rows, 0, 0, 0)[:3]
    low, high, top = map(Repeat.reduce, PERIODS, (bottom - middle, middle - top, top))
    return (top + high + low, top + high, top)


@cache
def _loses_small(rows: Heaps) -> bool:
    options = list(DietChomp(2).options(rows))
    return bool(options) and not any(_loses_small(reduced(option)) for option in options)


@dataclass(frozen=True)
class DietChomp(ChocolateBar):
    """For k = 1, and k = 2 in normal play, only the number of squares matters."""

    k: int

    @property
    def name(self) -> str:
        return f"diet-chomp:{self.k}"

    def appetite(self, rows: Heaps) -> int:
        return self.k

    @property
    def _only_the_count_matters(self) -> bool:
        return self.k == 1 or (self.k == 2 and not self.misere)

    def _has_periods(self, rows: Heaps) -> bool:
        return self.k == 2 and self.misere and len(whole_rows(rows)) <= len(PERIODS)

    def theorem(self, position: Heaps, budget: Budget) -> Claim | None:
        if self._only_the_count_matters:
            remainder = sum(position) % (self.k + 1)
            return Claim(
                win_if(remainder != self.misere),
                grundy=None if self.misere else remainder,
                source=say("See Ahn and others, “On Variations of Nim and Chomp” (2017)."),
            )
        if self._has_periods(position):
            small = reduced(position)
            source = say("It plays like {position}.", position=self.format(small))
            return Claim(win_if(not _loses_small(small)), basis=Basis.PERIOD, source=source)
        return None

    def rules(self) -> Message:
        return say_n(
            "On your turn, eat a square together with all above it and to its right, "
            "but at most {n} square in all.",
            "On your turn, eat a square together with all above it and to its right, "
            "but at most {n} squares in all.",
            self.k,
        )

    def start(self) -> Heaps:
        return (4, 4, 4, 4)

    def why_lost(self, position: Heaps) -> Message:
        if self._only_the_count_matters and not self.misere:
            return say(
                "The number of squares is {count}, a multiple of {cycle}.",
                count=sum(position),
                cycle=self.k + 1,
            )
        return super().why_lost(position)

    def explain(self, position: Heaps, verdict: Verdict[Heaps]) -> Iterator[Step]:
        if not (self._only_the_count_matters or self._has_periods(position)):
            return
        if self.k == 1:
            yield say(
                "Each move eats one square, so only their number matters: {count}.",
                count=sum(position),
            )
        elif not self.misere:
            yield say(
                "The number of squares is {count}. The secret is to leave a multiple of 3. You can "
                "always eat one square, and two unless the bar is a perfect staircase; and a "
                "staircase never has two squares more than a multiple of 3.",
                count=sum(position),
            )
        elif len(whole_rows(position)) <= 2:
            yield say(
                "With two rows, the secret is to leave the bottom row longer than the other by "
                "1, 4, 7 or any other number that is one more than a multiple of 3."
            )
        else:
            yield say(
                "With three rows the outcomes repeat. Nothing changes if you remove 12 whole "
                "columns. You can also remove 2 columns of two squares if at least 4 remain, or 3 "
                "columns of one square if at least 7 remain. What is left is small enough to "
                "search."
            )
        yield from advise(verdict)


def diet_chomp(k: str) -> DietChomp:
    """The game `diet-chomp:K`."""
    return DietChomp(read_positive(k))
