"""Linear and modular rules in several variables.

From the smallest losing state not yet explained, find steps that stay on losing states. They span
a cone of a lattice, which is a few comparisons. Loosen those as far as the table allows; repeat.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, product
from math import gcd, lcm

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.discover.guess.cover import Cover
from lastmatch.discover.guess.table import Numbers, OutcomeTable
from lastmatch.discover.logic.conditions import Formula, at_least, at_most, equal, leaves
from lastmatch.discover.logic.linear import Linear
from lastmatch.discover.logic.winning_rule import WinningRule

MOST_CELLS = 400_000
MOST_CASES = 250
REPEATS = 3
STEPS_TRIED = 14
FIRST_STEPS_TRIED = 3

Vector = tuple[int, ...]


def cone_rule(whole: OutcomeTable, any_slope: bool, budget: Budget) -> WinningRule | None:
    """A rule that explains the whole table from its small losing states.

    Without `any_slope`, steps follow axes and diagonals: a steep one can fit a strip by chance.
    """
    table = whole.cropped(MOST_CELLS)
    cover = Cover(table)
    seeds = table.points[table.is_inner(table.points)]
    for seed in seeds.tolist():
        if cover.has(seed):
            continue
        budget.check()
        if len(cover.cases) == MOST_CASES:
            return None
        steps = _widest_cone(table, np.array(seed), any_slope)
        cover.add(list(dict.fromkeys(_facts(table.variables, tuple(seed), steps))))
    return cover.rule(budget) if cover.is_complete else None


def _rays(table: OutcomeTable, seed: Numbers, any_slope: bool) -> list[Vector]:
    """Steps that meet only losing states up to the table's edge: short ones, and along axes."""
    room = np.array(table.shape) - 1 - seed
    near = table.losing[tuple(map(slice, seed, seed + room // REPEATS + 1))]
    steps = np.argwhere(near)[1:]
    if not any_slope:
        steps = steps[((steps == 0) | (steps == steps.max(axis=1, keepdims=True))).all(axis=1)]
    for times in range(2, REPEATS + 1):
        steps = steps[table.losing[tuple((seed + times * steps).T)]]
    on_axis = np.count_nonzero(steps, axis=1) == 1
    found: dict[Vector, Vector] = {}
    for group, most in ((steps[on_axis], len(seed)), (steps[~on_axis], STEPS_TRIED)):
        for step in map(tuple, group[np.argsort(group.sum(axis=1), kind="stable")][:200].tolist()):
            direction = tuple(n // gcd(*step) for n in step)
            if len(found) < most and direction not in found and _size(table, seed, [step]):
                found[direction] = step
    return list(found.values())


def _size(table: OutcomeTable, seed: Numbers, steps: list[Vector]) -> int:
    """How many states of the table the cone has, or 0 if one of them does not lose."""
    points, last = seed[None, :], np.array(table.shape) - 1
    for step in map(np.array, steps):
        moving = step > 0
        counts = ((last - points)[:, moving] // step[moving]).min(axis=1) + 1
        times = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
        points = points.repeat(counts, axis=0) + times[:, None] * step
        if not table.losing[tuple(points.T)].all():
            return 0
    return len(points)


def _widest_cone(table: OutcomeTable, seed: Numbers, any_slope: bool) -> list[Vector]:
    rays = _rays(table, seed, any_slope)
    best: tuple[int, list[Vector]] = (1, [])
    for first in rays[: len(seed) + FIRST_STEPS_TRIED]:
        cone = (_size(table, seed, [first]), [first])
        while len(cone[1]) < len(seed):
            wider = ([*cone[1], ray] for ray in rays)
            sized = ((_size(table, seed, steps), steps) for steps in wider if _independent(steps))
            widest = max(sized, key=lambda pair: pair[0], default=cone)
            if widest[0] <= cone[0]:
                break
            cone = widest
        best = max(best, cone, key=lambda pair: pair[0])
    return best[1]


def _independent(steps: list[Vector]) -> bool:
    matrix = np.array(steps, float)
    return bool(abs(np.linalg.det(matrix @ matrix.T)) > 0.5)


def _dual(steps: list[Vector], size: int) -> Iterator[Vector]:
    """Sums that each count one step and ignore the rest, once unit steps complete the basis."""
    basis = list(steps)
    for unit in map(tuple, np.eye(size, dtype=int).tolist()):
        if len(basis) < size and _independent([*basis, unit]):
            basis.append(unit)
    for row in np.linalg.inv(np.array(basis, float).T):
        exact = [Fraction(x).limit_denominator(10**6) for x in row / abs(row).max()]
        scale = lcm(*(x.denominator for x in exact))
        yield tuple(int(x * scale) for x in exact)


def _simple_forms(size: int) -> Iterator[Vector]:
    """Sums and differences of one, two or three variables, and the sum of all."""
    for count in range(1, min(size, 3 if size == 3 else 2) + 1):
        for chosen, signs in product(
            combinations(range(size), count), product((1, -1), repeat=count - 1)
        ):
            factors = dict(zip(chosen, (1, *signs), strict=True))
            yield tuple(factors.get(i, 0) for i in range(size))
    yield (1,) * size


def _facts(names: tuple[str, ...], seed: Vector, steps: list[Vector]) -> Iterator[Formula]:
    """Comparisons that hold throughout the cone, simplest first. Together they define it."""
    for form in (*_simple_forms(len(names)), *_dual(steps, len(names))):
        total = Linear.of(zip(names, form, strict=True))
        start = total.at(dict(zip(names, seed, strict=True)))
        changes = [total.at(dict(zip(names, step, strict=True))) for step in steps]
        if not any(changes):
            yield equal(total, start)
            if len(total.terms) > 1 and len(names) > 2:
                continue
        if (modulus := gcd(*changes)) > 1:
            yield leaves(total, modulus, [start % modulus])
        if min(changes, default=0) >= 0:
            yield at_least(total, start)
        if max(changes, default=0) <= 0:
            yield at_most(total, start)
