"""The independent chip model, and our regression that corrects it.

With stacks a <= b <= c, each order's chance is the model's times a polynomial in a/b and b/c.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache

import numpy as np

from lastmatch.chance.ruin import fourier
from lastmatch.chance.ruin.stacks import ORDERS, Stacks
from lastmatch.core.reports import Number

FITTED_TOTAL = 60
# A prime, so that no game held out has the proportions of one in the fit.
HELD_OUT_TOTAL = 101
DEGREE = 4
POWERS = [(i, j) for i in range(DEGREE + 1) for j in range(DEGREE + 1 - i)]


def icm(stacks: Stacks) -> dict[str, Fraction]:
    """The model's chances: each place in turn is drawn in proportion to the stacks left."""
    total = sum(stacks)
    return {
        name: Fraction(stacks[winner] * stacks[second], total * (total - stacks[winner]))
        for name, (_, second, winner) in ORDERS.items()
    }


def corrected_icm(stacks: Stacks) -> dict[str, float]:
    """The model's chances after our correction. They are estimates."""
    rising = tuple(sorted(stacks))
    model, terms = icm(rising), _terms(rising)
    # Equal stacks can be ranked in several ways, and must come out alike.
    rankings = [ranks for ranks in ORDERS.values() if tuple(stacks[i] for i in ranks) == rising]
    chances = dict.fromkeys(ORDERS.values(), 0.0)
    for name, order in ORDERS.items():
        chance = model[name] * max(0.0, float(np.dot(coefficients()[name], terms)))
        for ranks in rankings:
            chances[ranks[order[0]], ranks[order[1]], ranks[order[2]]] += chance
    return {name: chances[order] / sum(chances.values()) for name, order in ORDERS.items()}


@cache
def coefficients() -> dict[str, list[float]]:
    """By order, the least-squares coefficient of each of POWERS."""
    games = [(_terms(s), icm(s), fourier.orders(s)) for s in rising_stacks(FITTED_TOTAL)]
    return {
        name: np.linalg.lstsq(
            np.array([np.multiply(terms, float(model[name])) for terms, model, _ in games]),
            np.array([truth[name] for _, _, truth in games]),
            rcond=None,
        )[0].tolist()
        for name in ORDERS
    }


def held_out_errors() -> dict[str, dict[str, float]]:
    """The mean and the largest error in a chance, over games that the fit never saw."""
    games = {stacks: fourier.orders(stacks) for stacks in rising_stacks(HELD_OUT_TOTAL)}

    def summary(model: Callable[[Stacks], Mapping[str, Number]]) -> dict[str, float]:
        errors = [
            abs(float(chance) - truth[name])
            for stacks, truth in games.items()
            for name, chance in model(stacks).items()
        ]
        return {"mean": sum(errors) / len(errors), "largest": max(errors)}

    return {"icm": summary(icm), "corrected": summary(corrected_icm)}


def rising_stacks(total: int) -> list[Stacks]:
    """Every a <= b <= c with this total."""
    return [
        (a, b, total - a - b)
        for a in range(1, total // 3 + 1)
        for b in range(a, (total - a) // 2 + 1)
    ]


def _terms(rising: Stacks) -> list[float]:
    a, b, c = rising
    return [(a / b) ** i * (b / c) ** j for i, j in POWERS]
