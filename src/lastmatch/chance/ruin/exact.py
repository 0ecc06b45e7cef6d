"""Where the first player goes out, in fractions.

The states form a triangle. The mean number of visits to each satisfies one linear equation, and
these give each row from the two before it. So only the first row is unknown.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from lastmatch.chance.equations import solve
from lastmatch.chance.ruin.stacks import ORDERS, Stacks

Exits = dict[Stacks, Fraction]


def exits(stacks: Stacks) -> Exits:
    """The chance of each set of stacks at the moment when the first player goes out."""
    total = sum(stacks)
    size = total - 2
    units = [[int(i == j) for i in range(size)] for j in range(size)]
    responses = [_overshoot(_sweep(stacks, unit, source=0)) for unit in units]
    forced = _overshoot(_sweep(stacks, [0] * size, source=1))
    first_row = solve(list(zip(*responses, strict=True)), [-value for value in forced])
    scale = lcm(*(value.denominator for value in first_row))
    visits = _sweep(stacks, [int(value * scale) for value in first_row], source=scale)
    found = {}
    for x in range(1, total):
        y = total - x
        found[0, x, y] = visits[1][x] + visits[1][x - 1]
        found[x, 0, y] = visits[x][1] + visits[x - 1][1]
        found[x, y, 0] = visits[x][y - 1] + visits[x - 1][y]
    return {state: Fraction(weight, scale) for state, weight in found.items()}


def _sweep(stacks: Stacks, first_row: Sequence[int], source: int) -> list[list[int]]:
    """A sixth of the visits to (a, b), as rows[a][b]. The last of a row should come out as 0."""
    total = sum(stacks)
    rows = [[0] * (total + 1), [0, *first_row, 0]]
    for a in range(1, total - 1):
        before, row, after = [*rows[a - 1][:-1], 0], [*rows[a][:-1], 0], [0]
        for b in range(1, total - a):
            neighbours = row[b - 1] + row[b + 1] + before[b] + before[b + 1] + after[b - 1]
            after.append(6 * row[b] - neighbours - source * ((a, b) == stacks[:2]))
        rows.append(after)
    return rows


def _overshoot(rows: list[list[int]]) -> list[int]:
    return [row[-1] for row in rows[2:]]


def orders(found: Exits) -> dict[str, Fraction]:
    """The six chances. Of the last two players, each wins in proportion to their stack."""
    return {
        name: sum(
            (p * Fraction(end[winner], sum(end)) for end, p in found.items() if not end[out]),
            Fraction(0),
        )
        for name, (out, _, winner) in ORDERS.items()
    }


def rounds_in_wins(stacks: Stacks, found: Exits, player: int) -> Fraction:
    """The mean length of the game, counting 0 when the player does not win.

    The cube of a stack x gains 2x a round on average among three players, and 3x among two.
    """
    total, stack = sum(stacks), stacks[player]
    cube = sum((p * end[player] ** 3 for end, p in found.items()), Fraction(0))
    return (cube + 2 * total**2 * stack - 3 * stack**3) / (6 * total)
