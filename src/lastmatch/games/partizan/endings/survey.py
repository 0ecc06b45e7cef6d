"""How ending-partizan subtraction ends, over many subtraction sets."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from random import Random

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError, OutOfBudgetError
from lastmatch.core.text.messages import Message, say
from lastmatch.core.verdict import Json
from lastmatch.games.partizan.endings.outcomes import Endings, OutcomePattern

MOST_AMOUNTS_IN_FULL = 24

Amounts = tuple[int, ...]


def all_subsets(amounts: Amounts) -> Iterator[Amounts]:
    """Every subset but the empty one, the smallest first."""
    if len(amounts) > MOST_AMOUNTS_IN_FULL:
        raise NotAllowedError(
            say(
                "More than {most} amounts have too many subsets to try all: take a sample.",
                most=MOST_AMOUNTS_IN_FULL,
            )
        )
    return (subset for n in range(len(amounts)) for subset in combinations(amounts, n + 1))


def random_subsets(amounts: Amounts, count: int, rng: Random) -> Iterator[Amounts]:
    """Subsets drawn independently, with each but the empty one as likely as any other."""
    for _ in range(count):
        bits = rng.randrange(1, 1 << len(amounts))
        yield tuple(amount for place, amount in enumerate(amounts) if bits >> place & 1)


@dataclass
class Survey:
    """Counts over the sets whose period was proved. `stopped` says why others were not reached."""

    sets: int = 0
    eventually_left: int = 0
    longest: OutcomePattern | None = None
    stopped: Message | None = None

    def to_json(self) -> Json:
        """The survey as the command line gives it."""
        return {
            "sets": self.sets,
            "eventually_left": self.eventually_left,
            "longest_period": self.longest and self.longest.to_json(),
            "complete": self.stopped is None,
        }


def survey(sets: Iterable[Amounts], budget: Budget) -> Survey:
    """How many of these sets end in L for ever, as far as the budget reaches."""
    found = Survey()
    try:
        for amounts in sets:
            pattern = Endings(amounts).pattern(budget)
            found.sets += 1
            found.eventually_left += pattern.cycle == "L"
            if found.longest is None or len(pattern.cycle) > len(found.longest.cycle):
                found.longest = pattern
    except OutOfBudgetError as spent:
        found.stopped = spent.message
    return found
