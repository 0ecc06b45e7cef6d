"""What the colours of a guess say about its cost, whatever their order.

A secret's hits, its blacks and whites together, depend only on the mix of the guess. So a mix
sorts the secrets into classes by their hits, and the order of its pegs can only split each class
by its blacks. Most mixes have a class that is too large, however evenly it is split.
"""

from __future__ import annotations

from lastmatch.mastermind.kernels.costs import even_cost
from lastmatch.mastermind.kernels.scoring import add_sizes
from lastmatch.mastermind.kernels.work import CHUNK, Work
from lastmatch.native.compiling import typed_kernel
from lastmatch.native.kernels import LANES, Ints, Longs
from lastmatch.native.vectors import (
    advance,
    at_most,
    byte_lanes,
    count_equal,
    larger,
    load,
    store,
)

CLASSES = 16  # the first row of `sizes` for the classes of 64 mixes; their parts use those before


@typed_kernel
def count_marks(w: Work, count: int, highest: int) -> None:
    """Fill a row of `counts` for each value up to the highest: how many marks have it."""
    zeros = byte_lanes(count)
    for value in range(1, highest + 1, 4):
        a = b = c = d = byte_lanes(0)
        for i in range(count):
            marks = load(w.marks, i * LANES)
            a = count_equal(a, marks, value)
            b = count_equal(b, marks, value + 1)
            c = count_equal(c, marks, value + 2)
            d = count_equal(d, marks, value + 3)
        rows = advance(w.counts, value * LANES)
        store(rows, 0, a)
        store(rows, LANES, b)
        store(rows, 2 * LANES, c)
        store(rows, 3 * LANES, d)
        zeros = zeros - (a + b + c + d)
    store(w.counts, 0, zeros)


@typed_kernel
def most_parts(w: Work, hits: int) -> int:
    """Into how many parts an outsider can split a class. With every hit, two pegs are white."""
    return hits + 1 if hits < w.pegs else max(1, hits - 1)


@typed_kernel
def classify(w: Work, first: int, alive: int, secrets: Ints, n: int, most: int, fewest: int) -> int:
    """Find the classes of 64 mixes. Keep the bit in `alive` of each that may have an outsider
    with `fewest` parts or more, none above `most`.
    """
    rows = advance(w.mix_table, first * w.pegs * w.colours)
    for start in range(0, n, CHUNK):
        count = min(CHUNK, n - start)
        for i in range(count):
            marks, code = byte_lanes(0), secrets[start + i] * w.pegs
            for peg in range(code, code + w.pegs):
                marks = marks + load(rows, (w.codes[peg] * w.pegs + w.earlier[peg]) * LANES)
            store(w.marks, i * LANES, marks)
        count_marks(w, count, w.pegs)
        crowding = byte_lanes(0)
        for hits in range(w.pegs + 1):
            sizes, parts = load(w.counts, hits * LANES), most_parts(w, hits)
            alive &= at_most(sizes, min(CHUNK, most * parts))
            crowding = crowding + larger(sizes, parts) - parts
        alive &= at_most(crowding, min(CHUNK, n - fewest))
        if not alive:
            break
        for hits in range(w.pegs + 1):
            add_sizes(w, CLASSES + hits, load(w.counts, hits * LANES), start)
    return alive


@typed_kernel
def class_size(w: Work, mix: int, hits: int) -> int:
    """How many secrets have so many hits, after `classify`."""
    size: int = w.sizes[(CLASSES + hits) * LANES + (mix & LANES - 1)]
    return size


@typed_kernel
def least_cost(w: Work, weights: Longs, mix: int) -> int:
    """The least that an outsider of a mix can cost. Each class's share goes to `shares`."""
    least = 0
    for hits in range(w.pegs + 1):
        size, parts = class_size(w, mix, hits), most_parts(w, hits)
        if w.minmax:
            least = max(least, (size + parts - 1) // parts)
        else:
            w.shares[hits] = even_cost(weights, size, parts)
            least += w.shares[hits]
    return least
