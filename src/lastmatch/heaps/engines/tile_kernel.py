"""The compiled loop for subtraction games, octal games and Grundy's game.

A *probe* (back, xor) stands for the option of value values[heap - back] ^ xor. Taking k is the
probe (k, 0). Taking k and splitting off a heap of a is (k + a, values[a]). Probes are sorted by
back. Those that reach behind a tile are gathered for all its heaps at once, a page at a time.

The probes include every rare heap, so a value that they miss can only come from two common heaps,
which makes it rare. Only such values are searched for among all splits (see sparse_space.py).
"""

from __future__ import annotations

import numpy as np

from lastmatch.heaps.arrays import Array
from lastmatch.heaps.engines.gathering import gather_page
from lastmatch.heaps.engines.sizes import ROWS_A_PAGE, TILE, WORD
from lastmatch.native.compiling import kernel
from lastmatch.native.kernels import LANES
from lastmatch.native.vectors import equal_to, load, lowest_bit, parity, reverse

PROBES_A_PASS = 128  # few enough streams to stay in the first-level cache


@kernel
def _some_split(values: Array, splits: Array, heap: int, unequal: int, value: int) -> bool:
    for take in splits:
        rest = heap - take
        last = (rest - unequal) // 2
        part = 1
        while part + LANES - 1 <= last:
            others = reverse(load(values, rest - part - (LANES - 1)))
            if equal_to(load(values, part) ^ others, value):
                return True
            part += LANES
        for small in range(part, last + 1):
            # Without the cast, Numba compares an unsigned number with a signed one as floats.
            if np.int64(values[small] ^ values[rest - small]) == value:
                return True
    return False


@kernel
def _some_probe(
    values: Array, heap: int, backs: Array, xors: Array, start: int, stop: int, value: int
) -> bool:
    for index in range(np.uint64(start), np.uint64(stop)):
        if np.int64(values[np.uint64(heap - backs[index])] ^ xors[index]) == value:
            return True
    return False


@kernel
def _insert(backs: Array, xors: Array, count: int, back: int, xor: int) -> None:
    while count and backs[count - 1] > back:
        backs[count], xors[count] = backs[count - 1], xors[count - 1]
        count -= 1
    backs[count], xors[count] = back, xor


@kernel
def gather_ahead(ahead: Array, values: Array, start: int, backs: Array) -> int:
    """Gather ahead[tile, row] for the tiles from `start` on, from takes that reach behind them."""
    for first in range(0, len(backs), PROBES_A_PASS):
        some = backs[first : first + PROBES_A_PASS]
        for tile in range(ahead.shape[0]):
            for row in range(0, ahead.shape[1], ROWS_A_PAGE):
                gather_page(ahead[tile, row], values, start + tile * TILE, some, None, row * WORD)
    return 0


@kernel
def fill(
    values: Array,
    start: int,
    stop: int,
    backs: Array,
    xors: Array,
    used: Array,
    wholes: Array,
    splits: Array,
    unequal: int,
    mask: int,
    odd_heaps: int,
    ahead: Array,
    ahead_from: int,
    ahead_to: int,
    seen: Array,
) -> int:
    """Fill values[start:stop], for a start of TILE or more, and return the first heap not filled.

    It stops early at a value that `seen`, scratch space with a row for each word, has no row for.
    `used[0]` counts the probes, which need room for one more for each heap and split. The first
    rows of each tile may have been gathered `ahead` for the probes in [ahead_from, ahead_to).
    """
    first_split = splits[0] if len(splits) else 0
    count = used[0]
    near = far = live = whole = 0
    while near < count and backs[near] < TILE:
        near += 1
    for tile, base in enumerate(range(start, stop, TILE)):
        while far < count and backs[far] < base:
            far += 1
        gathered = 0
        for heap in range(base, min(base + TILE, stop)):
            while live < count and backs[live] < heap:
                live += 1
            while whole < len(wholes) and wholes[whole] < heap:
                whole += 1
            rare_parity = odd_heaps & (heap - first_split)
            value = -1
            row = 0
            while value < 0:
                if row == len(seen):
                    return heap
                lowest = row * WORD
                if row == gathered:
                    early = row < ahead.shape[1]
                    gathered += ROWS_A_PAGE
                    for each in range(row, gathered):
                        for lane in range(TILE):
                            seen[each, lane] = ahead[tile, each, lane] if early else 0
                    skip, resume = (ahead_from, ahead_to) if early else (far, far)
                    gather_page(seen[row], values, base, backs[near:skip], xors[near:], lowest)
                    if resume < far:
                        rest = backs[resume:far]
                        gather_page(seen[row], values, base, rest, xors[resume:], lowest)
                missing = ~seen[row, heap - base]
                # A probe may be the forbidden split into equal halves, which has the value 0.
                doubted = 0 if row == 0 and unequal and heap % 2 == 0 else -1
                missing |= doubted + 1
                if row == 0 and whole < len(wholes) and wholes[whole] == heap:
                    missing &= ~1
                while missing and value < 0:
                    candidate = lowest + lowest_bit(missing)
                    missing &= missing - 1
                    if candidate != doubted and (
                        _some_probe(values, heap, backs, xors, 0, near, candidate)
                        or _some_probe(values, heap, backs, xors, far, live, candidate)
                    ):
                        continue
                    common = parity(candidate & mask) != rare_parity
                    if common or not _some_split(values, splits, heap, unequal, candidate):
                        value = candidate
                row += 1
            values[heap] = value
            if mask and parity(value & mask) == rare_parity:
                for take in splits:
                    _insert(backs, xors, count, heap + take, value)
                    count += 1
                used[0] = count
    return stop
