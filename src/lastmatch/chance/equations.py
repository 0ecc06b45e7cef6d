"""Linear equations, solved exactly."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm


def solve(matrix: Sequence[Sequence[int]], right: Sequence[Fraction | int]) -> list[Fraction]:
    """The x with `matrix` x = `right`, by Bareiss's elimination, whose divisions are all exact."""
    scale = lcm(*(value.denominator for value in right))
    rows = [[*row, int(value * scale)] for row, value in zip(matrix, right, strict=True)]
    triangle: list[list[int]] = []
    determinant = 1
    while rows:
        pivot = rows.pop(next(index for index, row in enumerate(rows) if row[0]))
        rows = [
            [
                (pivot[0] * own - row[0] * above) // determinant
                for own, above in zip(row[1:], pivot[1:], strict=True)
            ]
            for row in rows
        ]
        determinant = pivot[0]
        triangle.append(pivot)
    numerators: list[int] = []
    for first, *others, value in reversed(triangle):
        known = sum(a * x for a, x in zip(others, numerators, strict=True))
        numerators.insert(0, (value * determinant - known) // first)
    return [Fraction(numerator, determinant * scale) for numerator in numerators]
