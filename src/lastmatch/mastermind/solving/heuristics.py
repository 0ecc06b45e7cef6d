"""The strategies that judge a guess by the sizes of the parts that it splits the secrets into.

Among the cheapest guesses they prefer one that can win, and then the lowest.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from math import inf, log

from lastmatch.mastermind.rules.codes import Codes, CodeSet


@dataclass(frozen=True)
class Heuristic:
    """A guess costs the sum of its parts' weights; with no `weight`, its largest part."""

    weight: Callable[[int], int] | None
    margin: int = 0  # costs this close are equal

    def cost(self, sizes: Iterable[int]) -> int:
        """The cost of a guess whose parts have these sizes."""
        return sum(map(self.weight, sizes)) if self.weight else max(sizes)


HEURISTICS = {
    "minmax": Heuristic(None),
    "expected": Heuristic(lambda size: size * size),
    # In fixed point, with room for each part's rounding, so that equal sums compare equal.
    "entropy": Heuristic(lambda size: round(size * log(size) * 2**24), margin=48),
    "parts": Heuristic(lambda size: -1),
}


def cheapest_guess(codes: Codes, secrets: CodeSet, heuristic: Heuristic, consistent: bool) -> str:
    """A heuristic's choice, in plain Python. For boards too small to be worth a kernel."""
    outsiders = 0 if consistent else codes.guesses ^ secrets
    perfect = heuristic.cost([1] * secrets.bit_count())
    best, lowest_cost = "", inf
    for guess in chain(codes.listed(secrets), codes.listed(outsiders)):
        cost = heuristic.cost(map(int.bit_count, codes.split(secrets, guess).values()))
        if cost < lowest_cost - heuristic.margin:
            best, lowest_cost = guess, cost
            if cost == perfect:
                break
    return best


def told_apart(one: float, other: float, places: int) -> tuple[str, str]:
    """Two measures to so many places, or to more if they differ and would look the same."""
    while one != other and round(one, places) == round(other, places):
        places += 1
    return f"{one:.{places}f}", f"{other:.{places}f}"
