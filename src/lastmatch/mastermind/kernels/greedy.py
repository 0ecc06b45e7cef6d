"""The strategies that look one guess ahead: one choice, or the whole tree below a set."""

from __future__ import annotations

from numba import int64

from lastmatch.mastermind.kernels.costs import NO_BAR, cheapest
from lastmatch.mastermind.kernels.scoring import pack, part_among, part_size, split
from lastmatch.mastermind.kernels.symmetry import (
    absent_colours,
    has_symmetry,
    is_lowest,
    narrow,
    start_symmetries,
    symmetries_at,
)
from lastmatch.mastermind.kernels.work import (
    CHOOSE,
    DONE,
    GUESS,
    LEVELS,
    NODE_INTS,
    NODES,
    PREPARE,
    Work,
)
from lastmatch.native.compiling import typed_kernel
from lastmatch.native.kernels import Ints
from lastmatch.native.vectors import advance, watch

# Against fewer secrets, scoring a guess takes less time than asking whether it is needed.
WORTH_SYMMETRY = 150


@typed_kernel
def prepare(w: Work) -> None:
    """Fill the tables of a board from its list of codes."""
    for code in range(w.guesses):
        w.everything[code] = code
        start = code * w.pegs
        for peg in range(start, start + w.pegs):
            for other in range(start, peg):
                w.earlier[peg] += w.codes[other] == w.codes[peg]
    pack(w, w.everything, w.guesses, w.table)


@typed_kernel
def choose(w: Work, level: int, secrets: Ints, n: int) -> int:
    """The cheapest guess for a level's packed secrets: a member if it can be, then the lowest."""
    w.state[GUESS] = secrets[0]
    if n <= 2 or w.lowest:
        lowest: int = secrets[0]
        return lowest
    absent = absent_colours(w, secrets, n)
    shorten = n >= WORTH_SYMMETRY and has_symmetry(w, level, absent)
    guesses, blocks, count = secrets, w.members, n
    best = NO_BAR
    for turn in range(2 - w.consistent):
        if shorten:
            kept = 0
            for i in range(count):
                w.short_list[kept] = guesses[i]
                kept += is_lowest(w, level, absent, guesses[i])
            guesses, blocks, count = w.short_list, w.short_table, kept
            pack(w, guesses, count, blocks)
        best = cheapest(w, w.weights, guesses, blocks, count, turn == 0, secrets, n, best)
        guesses, blocks, count = w.everything, w.table, w.guesses
    chosen: int = w.state[GUESS]
    return chosen


@typed_kernel
def grow(w: Work, level: int, key: int, secrets: Ints, n: int) -> None:
    """Write the tree of a set to `nodes`, each node before those below it."""
    node = advance(w.nodes, w.state[NODES] * NODE_INTS)
    w.state[NODES] += 1
    node[0], node[1], node[2], node[3], node[4] = level, key, secrets[0], n, 1
    if level == LEVELS - 1:
        w.stop[0] = 1
    if n > 1 and not watch(w.stop):
        pack(w, secrets, n, w.members)
        guess = choose(w, level, secrets, n)
        # The parts take the place of their set, so a deep tree needs no more room than a flat one.
        parts = advance(w.secrets, w.room)
        split(w, level, secrets, w.members, n, guess, parts)
        for i in range(n):
            secrets[i] = parts[i]
        node[2], node[4] = guess, part_size(w, level, w.replies - 1)
        if n >= WORTH_SYMMETRY:
            narrow(w, symmetries_at(w, level), level, level + 1, guess)
        for slot in range(w.replies - 1):
            if part_size(w, level, slot):
                key = int64(w.keys[slot])  # a recursive call must have the very same types
                part = part_among(w, level, slot, secrets)
                grow(w, level + 1, key, part, part_size(w, level, slot))
    w.state[DONE] += node[4]


@typed_kernel
def do_job(w: Work, job: int, n: int) -> int:
    """Do a job on the n secrets of level 0."""
    if job == PREPARE:
        prepare(w)
        return 0
    start_symmetries(w)
    if job == CHOOSE:
        pack(w, w.secrets, n, w.members)
        return choose(w, 0, w.secrets, n)
    w.state[NODES] = 0
    grow(w, 0, 0, w.secrets, n)
    nodes: int = w.state[NODES]
    return nodes
