"""The six chances for any number of chips, from a smaller game in the same proportions."""

from fractions import Fraction
from math import floor, gamma, pi, sqrt

from lastmatch.chance.ruin import fourier
from lastmatch.chance.ruin.stacks import ORDERS, PLAYERS, Stacks

SCALED_TOTAL = 50_000
FEWEST_SHORT_CHIPS = 500
LEAST_ERROR = 1e-10

# Diaconis and Ethier: the limit of N^3 P(321) from (1, 1, N - 2).
UPSET = sqrt(pi / 27) * (gamma(1 / 3) / gamma(5 / 6)) ** 3


def orders(stacks: Stacks) -> tuple[dict[str, float], float]:
    """The chance of each order, and an estimate of the largest error."""
    total = sum(stacks)
    short = Fraction((total - max(stacks)) * SCALED_TOTAL, total)
    if short < FEWEST_SHORT_CHIPS:
        return _against_a_giant(stacks)
    shares = [Fraction(stack * SCALED_TOTAL, total) for stack in stacks]
    return _interpolated(shares), _error(short)


def _error(short: Fraction | int) -> float:
    """Interpolation errs by the curvature, which grows as the two short stacks shrink."""
    return max(LEAST_ERROR, float(1 / short**2))


def _interpolated(shares: list[Fraction]) -> dict[str, float]:
    """The weighted mean over the three nearest games with whole stacks."""
    whole = [floor(share) for share in shares]
    parts = [share - floor(share) for share in shares]
    if not any(parts):
        return fourier.orders(tuple(whole))
    if sum(parts) == 1:
        corners = [(parts[i], [whole[j] + (i == j) for j in PLAYERS]) for i in PLAYERS]
    else:
        corners = [(1 - parts[i], [whole[j] + (i != j) for j in PLAYERS]) for i in PLAYERS]
    found = [(weight, fourier.orders(tuple(corner))) for weight, corner in corners if weight]
    return {name: sum(float(w) * chances[name] for w, chances in found) for name in ORDERS}


def _against_a_giant(stacks: Stacks) -> tuple[dict[str, float], float]:
    """Scaling would blur two tiny stacks, but which goes out first hardly depends on the giant."""
    one, other, giant = sorted(PLAYERS, key=stacks.__getitem__)
    a, b, total = stacks[one], stacks[other], sum(stacks)
    short = min(a + b, FEWEST_SHORT_CHIPS)
    near = _interpolated(
        [Fraction(a * short, a + b), Fraction(b * short, a + b), Fraction(SCALED_TOTAL - short)]
    )
    lead = near["123"] + near["132"] - near["213"] - near["231"]
    upset = UPSET * (a * b * (a + b) / (2 * total**3))
    chances = {(giant, one, other): upset, (giant, other, one): upset}
    for out, left, sign in ((one, other, 1), (other, one, -1)):
        chances[out, giant, left] = stacks[left] / total - upset
        first_out = (1 + sign * lead) / 2 - upset
        chances[out, left, giant] = max(0.0, first_out - chances[out, giant, left])
    error = LEAST_ERROR if short == a + b else _error(short)
    return {name: chances[order] for name, order in ORDERS.items()}, error
