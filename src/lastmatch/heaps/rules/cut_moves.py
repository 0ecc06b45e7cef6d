"""Moves in CUT at any size, from a closed form.

In every closed form a heap of 1 + r + period * q has the value block[r] + saltus * q, where the
saltus is 0, or a power of two above all of the block. So the XOR of several heaps falls into the
XOR of their block values and the XOR of their q, and the two can be arranged separately.
"""

from collections.abc import Iterator

from lastmatch.core.budget import Budget
from lastmatch.heaps.cycles import Cycle
from lastmatch.heaps.rules.cut import Cut
from lastmatch.heaps.rules.heap_rule import Leftover


def some_cuts(rule: Cut, cycle: Cycle, heap: int, value: int, budget: Budget) -> Iterator[Leftover]:
    """One leftover of this value for each number of pieces that has any."""
    block: list[int] = cycle.head[1:].tolist()
    high, low = divmod(value, cycle.saltus) if cycle.saltus else (None, value)
    # Bit t of sums[k][x]: k remainders can add up to t while their block values have the XOR x.
    sums = [{0: 1}]
    for pieces in (cuts + 1 for cuts in rule.cuts if cuts < heap):
        while len(sums) <= pieces:
            budget.check()
            sums.append(_one_more(sums[-1], block))
        spare = heap - pieces
        for total in range(
            spare % cycle.period, min(spare, pieces * cycle.period) + 1, cycle.period
        ):
            rounds = _shares((spare - total) // cycle.period, high, pieces)
            if rounds and sums[pieces].get(low, 0) >> total & 1:
                shares = zip(_remainders(sums[:pieces], block, total, low), rounds, strict=True)
                yield tuple(sorted(1 + r + cycle.period * q for r, q in shares))
                break


def _one_more(sums: dict[int, int], block: list[int]) -> dict[int, int]:
    more: dict[int, int] = {}
    for xor, totals in sums.items():
        for remainder, value in enumerate(block):
            more[xor ^ value] = more.get(xor ^ value, 0) | totals << remainder
    return more


def _remainders(
    sums: list[dict[int, int]], block: list[int], total: int, xor: int
) -> Iterator[int]:
    for fewer in reversed(sums):
        remainder = next(
            r for r, value in enumerate(block) if fewer.get(xor ^ value, 0) >> total - r & 1
        )
        yield remainder
        total, xor = total - remainder, xor ^ block[remainder]


def _shares(total: int, xor: int | None, count: int) -> list[int] | None:
    """Numbers with this total and this XOR (any, if None): the XOR, and twice half of the rest."""
    if xor is None:
        return [total] + [0] * (count - 1)
    half, odd = divmod(total - xor, 2)
    if half < 0 or odd:
        return None
    if count == 2:
        return None if half & xor else [xor + half, half]
    return [xor, half, half] + [0] * (count - 3)
