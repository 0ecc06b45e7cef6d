"""Playing games at random, to set beside the computed odds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from lastmatch.core.budget import Budget, as_budget
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.reports import Findings, check_range, percent
from lastmatch.core.steps import Table
from lastmatch.core.text.messages import Message, say

MOST_ROUNDS = 20_000_000
ROUNDS_A_CHECK = 4096

# Given a source of random numbers from 0 to 1, one game's result. Each round takes one number.
Play = Callable[[Callable[[], float]], str]


@dataclass(frozen=True)
class Simulation:
    """How often each result came up in so many games, and their tosses or rolls in all."""

    games: int
    counts: dict[str, int]
    rounds: int


def simulate(
    play: Play,
    results: Iterable[str],
    mean_rounds: Fraction | int,
    games: int,
    seed: int | None,
    budget: Budget | float | None,
) -> Simulation:
    """Play so many games, unless they would take too many rounds on average."""
    if mean_rounds > MOST_ROUNDS:
        raise NotAllowedError(say("These games last too long to simulate."))
    check_range(say("The number of games"), games, 1, MOST_ROUNDS // mean_rounds)
    budget, source = as_budget(budget), Random(seed).random
    counts, rounds = dict.fromkeys(results, 0), 0

    def random() -> float:
        # The budget is checked here, since one game can be millions of rounds long.
        nonlocal rounds
        if not rounds % ROUNDS_A_CHECK:
            budget.check(lambda: say("Games played: {count}.", count=sum(counts.values())))
        rounds += 1
        return source()

    for _ in range(games):
        counts[play(random)] += 1
    return Simulation(games, counts, rounds)


def simulated(played: Simulation, names: Mapping[str, Message] | None = None) -> Findings:
    """A simulation as a table. `names` puts its results in words."""
    rows = tuple(
        (names[result] if names else result, count, percent(Fraction(count, played.games), 2))
        for result, count in played.counts.items()
    )
    table = Table((say("Result"), say("Simulated games"), say("Frequency")), rows)
    return Findings({"simulation": vars(played)}, (table,))
