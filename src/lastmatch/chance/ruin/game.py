"""A game for three, worked out by the best method that its size allows."""

from collections.abc import Callable
from fractions import Fraction
from itertools import permutations

from lastmatch.chance.ruin import chip_model, exact, fourier, scaling
from lastmatch.chance.ruin.finish import Finish, Odds
from lastmatch.chance.ruin.stacks import ORDERS, PLAYERS, Chips, read_stacks
from lastmatch.chance.simulation import Simulation, simulate
from lastmatch.core.budget import Budget

MOST_EXACT = 40
MOST_DIRECT = 100_000
DIRECT_ERROR = 1e-12

_PAIRS = list(permutations(PLAYERS, 2))


class Ruin:
    """Three stacks. Each round, a random pair of those left tosses a fair coin for one chip."""

    def __init__(self, stacks: Chips) -> None:
        self.stacks = a, b, c = read_stacks(stacks)
        self._mean_first_exit = Fraction(3 * a * b * c, a + b + c)
        self._mean_total = Fraction(a * b + a * c + b * c)

    def __repr__(self) -> str:
        return f"Ruin({self.stacks})"

    def odds(self) -> Odds:
        """The chance of each order, and the mean lengths."""
        stacks, total = self.stacks, sum(self.stacks)
        means = self._mean_first_exit, self._mean_total
        if total > MOST_DIRECT:
            orders, error = scaling.orders(stacks)
            return Odds(orders, "scaled", error, *means)
        if total > MOST_EXACT:
            return Odds(fourier.orders(stacks), "fourier", DIRECT_ERROR, *means)
        exits = exact.exits(stacks)
        wins = [
            (exact.rounds_in_wins(stacks, exits, i), Fraction(stacks[i], total)) for i in PLAYERS
        ]
        if_wins = tuple(rounds / chance for rounds, chance in wins)
        if_loses = tuple((self._mean_total - rounds) / (1 - chance) for rounds, chance in wins)
        return Odds(exact.orders(exits), "exact", 0.0, *means, if_wins, if_loses)

    def icm(self) -> Finish:
        """What the independent chip model says."""
        return Finish(chip_model.icm(self.stacks))

    def corrected_icm(self) -> Finish:
        """What that model says after our fitted correction. These chances are estimates."""
        return Finish(chip_model.corrected_icm(self.stacks))

    def simulate(
        self, games: int, seed: int | None = None, budget: Budget | float | None = None
    ) -> Simulation:
        """Play chip by chip, and count each order."""
        return simulate(self._play, ORDERS, self._mean_total, games, seed, budget)

    def _play(self, random: Callable[[], float]) -> str:
        held, pairs, order = list(self.stacks), _PAIRS, ""
        while pairs:
            winner, loser = pairs[int(random() * len(pairs))]
            held[winner] += 1
            held[loser] -= 1
            if not held[loser]:
                order += str(loser + 1)
                pairs = [pair for pair in pairs if loser not in pair]
        return f"{order}{winner + 1}"
