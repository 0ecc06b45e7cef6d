"""Scoring 64 codes at once, and what follows from it: the sizes of parts, and the parts."""

from __future__ import annotations

from lastmatch.mastermind.kernels.work import CHUNK, SLOTS, Work
from lastmatch.native.compiling import typed_kernel
from lastmatch.native.kernels import LANES, Bytes, Ints
from lastmatch.native.vectors import (
    ByteLanes,
    IntLanes,
    advance,
    at_most,
    byte_lanes,
    count_above,
    count_equal,
    int_lanes,
    larger,
    load,
    store,
    widen,
)


@typed_kernel
def block_of(w: Work, blocks: Bytes, first: int) -> Bytes:
    """The block that starts with the code in place `first`, a multiple of 64."""
    return advance(blocks, first * (w.pegs + w.colours))


@typed_kernel
def pack(w: Work, codes: Ints, count: int, blocks: Bytes) -> None:
    """Lay codes out in blocks."""
    for first in range(0, count, LANES):
        block = block_of(w, blocks, first)
        for colour in range(w.colours):
            store(block, (w.pegs + colour) * LANES, byte_lanes(0))
        for lane in range(min(LANES, count - first)):
            code = advance(w.codes, codes[first + lane] * w.pegs)
            for peg in range(w.pegs):
                block[peg * LANES + lane] = code[peg]
                block[(w.pegs + code[peg]) * LANES + lane] += 1


@typed_kernel
def arrange(w: Work, codes: Ints, count: int, columns: Bytes) -> None:
    """Lay codes out with a column of `count` colours for each peg."""
    for i in range(count):
        for peg in range(w.pegs):
            columns[peg * count + i] = w.codes[codes[i] * w.pegs + peg]


@typed_kernel
def score_block(w: Work, block: Bytes, code: int) -> ByteLanes:
    """The keys of the replies between one code and the 64 of a block."""
    black = hits = byte_lanes(0)
    for peg in range(w.pegs):
        colour = w.codes[code * w.pegs + peg]
        black = count_equal(black, load(block, peg * LANES), colour)
        # The k-th peg of a colour earns a mark if the other code has k of that colour.
        counts = load(block, (w.pegs + colour) * LANES)
        hits = count_above(hits, counts, w.earlier[code * w.pegs + peg])
    return (black << 4) + hits


@typed_kernel
def add_sizes(w: Work, slot: int, counts: ByteLanes, start: int) -> IntLanes:
    """Add a chunk's counts to the sizes of one reply's parts."""
    sizes = widen(counts)
    if start:
        sizes = sizes + load(w.sizes, slot * LANES)
    store(w.sizes, slot * LANES, sizes)
    return sizes


@typed_kernel
def tally(w: Work, block: Bytes, lanes: int, secrets: Ints, n: int, most: int, fewest: int) -> int:
    """Fill `sizes` for the first `lanes` guesses of a block, and give a bit for each that is
    still worth a look: it has `fewest` parts or more, none above `most`. Stops once none is.
    """
    alive = -1 if lanes >= LANES else (1 << lanes) - 1
    for start in range(0, n, CHUNK):
        count = min(CHUNK, n - start)
        for i in range(count):
            store(w.marks, i * LANES, score_block(w, block, secrets[start + i]))
        largest = crowding = int_lanes(0)
        for slot in range(0, w.replies, 4):
            a = b = c = d = byte_lanes(0)
            for i in range(count):
                keys = load(w.marks, i * LANES)
                a = count_equal(a, keys, w.keys[slot])
                b = count_equal(b, keys, w.keys[slot + 1])
                c = count_equal(c, keys, w.keys[slot + 2])
                d = count_equal(d, keys, w.keys[slot + 3])
            p, q = add_sizes(w, slot, a, start), add_sizes(w, slot + 1, b, start)
            r, s = add_sizes(w, slot + 2, c, start), add_sizes(w, slot + 3, d, start)
            if most >= n and fewest <= 1:
                continue
            largest = larger(larger(largest, larger(p, q)), larger(r, s))
            # These are the secrets that are not first in their part.
            crowding = crowding + larger(p, 1) + larger(q, 1) + larger(r, 1) + larger(s, 1) - 4
            alive &= at_most(largest, most) & at_most(crowding, n - fewest)
            if not alive:
                return 0
    return alive


@typed_kernel
def split(
    w: Work, level: int, secrets: Ints, members: Bytes, n: int, guess: int, parts: Ints
) -> None:
    """Sort a level's secrets, packed as `members`, into `parts` by their reply to a guess."""
    for first in range(0, n, LANES):
        store(w.marks, first, score_block(w, block_of(w, members, first), guess))
    edges = advance(w.edges, level * SLOTS)
    for slot in range(w.replies + 1):
        edges[slot] = 0
    for i in range(n):
        edges[w.slots[w.marks[i]]] += 1
    for slot in range(w.replies):
        edges[slot + 1] += edges[slot]
    for i in range(n - 1, -1, -1):
        slot = w.slots[w.marks[i]]
        edges[slot] -= 1
        parts[edges[slot]] = secrets[i]


@typed_kernel
def part_among(w: Work, level: int, slot: int, parts: Ints) -> Ints:
    """The secrets of one reply, after `split`."""
    return advance(parts, w.edges[level * SLOTS + slot])


@typed_kernel
def part_size(w: Work, level: int, slot: int) -> int:
    """How many secrets one reply has, after `split`."""
    size: int = w.edges[level * SLOTS + slot + 1] - w.edges[level * SLOTS + slot]
    return size
