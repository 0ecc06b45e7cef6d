"""The cheap guesses among the outsiders, the codes that cannot be the secret.

The guesses of a mix are scored together, a class at a time, and only their blacks are counted.
"""

from __future__ import annotations

from lastmatch.mastermind.kernels.costs import demands
from lastmatch.mastermind.kernels.mixes import class_size, classify, count_marks, least_cost
from lastmatch.mastermind.kernels.scoring import add_sizes, arrange, block_of
from lastmatch.mastermind.kernels.symmetry import (
    has_lowest,
    has_symmetry,
    keep_lowest,
    unplayed_colours,
)
from lastmatch.mastermind.kernels.work import CHUNK, GUESS, TOTAL_SHIFT, WORTH_SYMMETRY, Work
from lastmatch.native.compiling import typed_kernel
from lastmatch.native.kernels import LANES, Bytes, Ints, Longs
from lastmatch.native.vectors import (
    advance,
    at_most,
    byte_lanes,
    count_above,
    count_equal,
    equal_to,
    load,
    lowest_bit,
    store,
    watch,
)


@typed_kernel
def find_hits(w: Work, members: Bytes, n: int, guess: int) -> None:
    """Fill `hits` for some packed secrets. The lanes after the last have none."""
    for first in range(0, n, LANES):
        block, hits = block_of(w, members, first), byte_lanes(0)
        for peg in range(guess * w.pegs, (guess + 1) * w.pegs):
            hits = count_above(hits, load(block, (w.pegs + w.codes[peg]) * LANES), w.earlier[peg])
        store(w.hits, first, hits)


@typed_kernel
def split_class(
    w: Work, columns: Bytes, pitch: int, alive: int, members: Bytes, n: int, hits: int, most: int
) -> int:
    """Fill `sizes` by blacks for one class and 64 guesses, whose columns are `pitch` apart.

    Give the bits of `alive` without the members, and without some that have a part above `most`.
    """
    count = flushed = 0
    for first in range(0, n, LANES):
        block, chosen = block_of(w, members, first), equal_to(load(w.hits, first), hits)
        while chosen:
            secret = advance(block, lowest_bit(chosen))
            chosen &= chosen - 1
            marks = byte_lanes(0)
            for peg in range(w.pegs):
                marks = count_equal(marks, load(columns, peg * pitch), secret[peg * LANES])
            store(w.marks, count * LANES, marks)
            count += 1
        if count > CHUNK - LANES or first + LANES >= n:
            count_marks(w, count, hits)
            for blacks in range(hits + 1):
                allowed = min(CHUNK, most) if blacks < w.pegs else 0
                alive &= at_most(load(w.counts, blacks * LANES), allowed)
            for blacks in range(hits + 1 if alive else 0):
                sizes = add_sizes(w, blacks, load(w.counts, blacks * LANES), flushed)
                if flushed:
                    alive &= at_most(sizes, most)
            if not alive:
                break
            count, flushed = 0, 1
    return alive


@typed_kernel
def add_class(w: Work, weights: Longs, alive: int, hits: int, bar: int) -> int:
    """Let a class's parts replace its share in `prices`. Give the bits still below a bar."""
    lanes = alive
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        price = w.prices[lane] - w.shares[hits]
        for blacks in range(hits + 1):
            size = w.sizes[blacks * LANES + lane]
            price = max(price, size) if w.minmax else price + weights[size]
        w.prices[lane] = price
        alive ^= (price >= bar) << lane
    return alive


@typed_kernel
def fullest_class(w: Work, mix: int, classes: int) -> int:
    """Of some classes, given as bits, the one likeliest to have a large part; 0 for none."""
    best = 0
    for hits in range(1, w.pegs + 1):
        crowd = class_size(w, mix, hits) * (2 + (hits == 1)) * (classes >> hits & 1)
        best = max(best, (crowd << 4 | hits) * (crowd > 0))
    return best & 15


@typed_kernel
def price_block(
    w: Work,
    weights: Longs,
    mix: int,
    columns: Bytes,
    pitch: int,
    lanes: int,
    members: Bytes,
    n: int,
    least: int,
    most: int,
    bar: int,
) -> int:
    """Give a bit for each outsider below a bar, of the next 64 of a mix, with its cost in `prices`.

    None can cost less than `least`, or be below the bar with a part above `most`.
    """
    alive, classes = -1 if lanes >= LANES else (1 << lanes) - 1, -1
    for lane in range(min(lanes, LANES)):
        w.prices[lane] = least
    if w.minmax:
        most = bar - 1
    while alive:
        hits = fullest_class(w, mix, classes)
        if not hits:
            break
        classes ^= 1 << hits
        alive = split_class(w, columns, pitch, alive, members, n, hits, most)
        alive = add_class(w, weights, alive, hits, bar)
    return alive


@typed_kernel
def bar_for(w: Work, guess: int, chosen: int, best: int) -> int:
    """What a guess must cost less than. One below the chosen guess need only match its cost."""
    bar: int = best + w.margin + 1 if guess < chosen else best - w.margin
    return bar


@typed_kernel
def sift(
    w: Work,
    weights: Longs,
    secrets: Ints,
    members: Bytes,
    n: int,
    bar: int,
    level: int,
    absent: int,
    listed: Longs,
    listing: bool,
) -> int:
    """List the outsiders that cost less than a bar, each with its cost, and count them. Or, unless
    `listing`, give the least cost below the bar, or the bar, with the lowest such guess in `state`.

    Guesses may be left out by the symmetries of a level, unless that is -1.
    """
    unplayed = unplayed_colours(w, level, absent) if level >= 0 else 0
    shorten = n >= WORTH_SYMMETRY and level >= 0 and has_symmetry(w, level, absent)
    count, chosen = 0, -1
    most = fewest = demanded = 0
    for first in range(0, w.mixes if n < w.guesses else 0, LANES):
        wanted = bar_for(w, w.by_mix[w.mix_starts[first]], chosen, bar)
        if not first or wanted != demanded:
            demanded = wanted
            most, fewest = demands(w, weights, n, wanted, False)
        if not most or watch(w.stop):
            break
        mixes = -1 if w.mixes - first >= LANES else (1 << w.mixes - first) - 1
        for lane in range(min(LANES, w.mixes - first) if level >= 0 else 0):
            mixes ^= (not has_lowest(w, w.mix_colours[first + lane], absent, unplayed)) << lane
        if mixes:
            mixes = classify(w, first, mixes, secrets, n, most, fewest)
        while mixes:
            mix = first + lowest_bit(mixes)
            mixes &= mixes - 1
            start, least = w.mix_starts[mix], least_cost(w, weights, mix)
            guesses, columns = advance(w.by_mix, start), advance(w.columns, start * w.pegs)
            size = w.mix_starts[mix + 1] - start
            if least >= bar_for(w, guesses[0], chosen, bar):
                continue
            find_hits(w, members, n, guesses[0])
            if shorten:
                size = keep_lowest(w, level, absent, guesses, size)
                guesses, columns = w.short_list, w.short_table
                arrange(w, guesses, size, columns)
            for place in range(0, size, LANES):
                wanted = bar_for(w, guesses[place], chosen, bar)
                if least >= wanted or watch(w.stop):
                    break
                block, lanes = advance(columns, place), size - place
                alive = price_block(
                    w, weights, mix, block, size, lanes, members, n, least, most, wanted
                )
                while alive:
                    lane = lowest_bit(alive)
                    alive &= alive - 1
                    price, guess = w.prices[lane], guesses[place + lane]
                    if listing:
                        listed[count] = price << TOTAL_SHIFT | guess
                        count += 1
                    elif price < bar_for(w, guess, chosen, bar):
                        bar, chosen = price, guess
                        w.state[GUESS] = guess
    return count if listing else bar
