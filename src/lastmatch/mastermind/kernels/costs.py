"""The cheapest guess, where a guess costs its largest part or the sum of its parts' weights."""

from __future__ import annotations

from lastmatch.mastermind.kernels.scoring import block_of, tally
from lastmatch.mastermind.kernels.work import GUESS, LARGEST, Work
from lastmatch.native.compiling import typed_kernel
from lastmatch.native.kernels import LANES, Bytes, Ints, Longs
from lastmatch.native.vectors import lowest_bit, watch

NO_BAR = 1 << 60


@typed_kernel
def largest_part(w: Work, lane: int) -> int:
    """The largest part of one guess, after `tally`."""
    largest = 0
    for slot in range(w.replies):
        largest = max(largest, w.sizes[slot * LANES + lane])
    return largest


@typed_kernel
def can_win(w: Work, lane: int) -> bool:
    """Whether one guess is among the secrets, after `tally`."""
    wins: bool = w.sizes[(w.replies - 1) * LANES + lane] > 0
    return wins


@typed_kernel
def cost(w: Work, weights: Longs, lane: int) -> int:
    """The cost of one guess, after `tally`."""
    if w.minmax:
        return largest_part(w, lane)
    total = -w.win_bonus * can_win(w, lane)
    for slot in range(w.replies):
        total += weights[w.sizes[slot * LANES + lane]]
    return total


@typed_kernel
def even_cost(weights: Longs, n: int, parts: int) -> int:
    """The least that n secrets can cost in so many parts: that of an even split."""
    size, larger_parts = n // parts, n % parts
    total: int = (parts - larger_parts) * weights[size] + larger_parts * weights[size + 1]
    return total


@typed_kernel
def demands(w: Work, weights: Longs, n: int, bar: int, members: bool) -> tuple[int, int]:
    """The largest part and the fewest parts that a guess can have if it costs less than `bar`.

    The largest is 0 if there is no such guess. Only members of the set get the winning reply.
    """
    parts = min(n, w.replies - 1 + members)
    low = (n + parts - 1) // parts
    if w.minmax:
        return (min(n, bar - 1) if low < bar else 0), 1
    bar += w.win_bonus * members
    if weights[n] < bar:
        return n, 1
    if even_cost(weights, n, parts) >= bar:
        return 0, 1
    fewest = parts
    while fewest > 1 and even_cost(weights, n, fewest - 1) < bar:
        fewest -= 1
    high = n
    while low < high:
        middle = (low + high + 1) >> 1
        if weights[middle] + even_cost(weights, n - middle, parts - 1) < bar:
            low = middle
        else:
            high = middle - 1
    return low, fewest


@typed_kernel
def cheapest(
    w: Work,
    weights: Longs,
    guesses: Ints,
    blocks: Bytes,
    count: int,
    members: bool,
    secrets: Ints,
    n: int,
    best: int,
) -> int:
    """The least cost below `best` among some guesses, or `best`. The first such guess goes to
    `state`. Unless these are the `members` of the set, the members must have had their turn.
    """
    most = fewest = demanded = 0
    for first in range(0, count, LANES):
        if not first or best < demanded:
            demanded = best
            most, fewest = demands(w, weights, n, best - w.margin, members)
        if not most or watch(w.stop):
            break
        alive = tally(w, block_of(w, blocks, first), count - first, secrets, n, most, fewest)
        while alive:
            lane = lowest_bit(alive)
            alive &= alive - 1
            price = cost(w, weights, lane)
            if price < best - w.margin:
                best = price
                w.state[GUESS] = guesses[first + lane]
                w.state[LARGEST] = largest_part(w, lane)
    return best
