"""Glickman's Glicko-2, with rating periods that may be fractional."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

SCALE = 173.7178
TAU = 0.75
MOST_DEVIATION = 350.0
# Without a floor, the rating of someone who plays often would all but stop moving.
LEAST_DEVIATION = 45.0
PRECISION = 1e-6


@dataclass(frozen=True)
class Rating:
    """A strength, how unsure it is, and how much it tends to swing."""

    value: float = 1500.0
    deviation: float = MOST_DEVIATION
    volatility: float = 0.06


def rate(
    player: Rating,
    results: Iterable[tuple[Rating, float]],
    *,
    periods: float = 1.0,
    tau: float = TAU,
) -> Rating:
    """The rating after some games, each an opponent and a score: 1, 0.5 or 0.

    The deviation first grows for the `periods` that have passed since the player was last rated.
    """
    information = surprise = 0.0
    for opponent, score in results:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(weight * (opponent.value - player.value) / SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    variance = (player.deviation / SCALE) ** 2
    volatility = player.volatility
    if information:
        volatility = _volatility(
            volatility, variance + 1 / information, surprise / information, tau
        )
    grown = min(variance + periods * volatility**2, (MOST_DEVIATION / SCALE) ** 2)
    variance = max(grown / (1 + grown * information), (LEAST_DEVIATION / SCALE) ** 2)
    return Rating(
        player.value + SCALE * variance * surprise, SCALE * math.sqrt(variance), volatility
    )


def periods_until(rating: Rating, deviation: float) -> float:
    """How long a player can stay away before their deviation grows to this."""
    return max(0.0, deviation**2 - rating.deviation**2) / (SCALE * rating.volatility) ** 2


def _volatility(old: float, spread: float, improvement: float, tau: float) -> float:
    """The paper's step 5, in which `spread` is phi squared plus v."""
    start = math.log(old**2)

    def slope(x: float) -> float:
        total = spread + math.exp(x)
        return math.exp(x) * (improvement**2 - total) / (2 * total**2) - (x - start) / tau**2

    if improvement**2 > spread:
        other = math.log(improvement**2 - spread)
    else:
        other = start - tau
        while slope(other) < 0:
            other -= tau
    return math.exp(_root(slope, start, other) / 2)


def _root(f: Callable[[float], float], a: float, b: float) -> float:
    """A zero of `f` between `a` and `b`, by the Illinois method."""
    at_a, at_b = f(a), f(b)
    while abs(b - a) > PRECISION:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = f(c)
        a, at_a = (b, at_b) if at_c * at_b <= 0 else (a, at_a / 2)
        b, at_b = c, at_c
    return a
