"""The strategies that look one guess ahead: one choice, or the whole tree below a set."""

from __future__ import annotations

from numba import int64

from lastmatch.mastermind.kernels.costs import NO_BAR, cheapest
from lastmatch.mastermind.kernels.outsiders import sift
from lastmatch.mastermind.kernels.scoring import pack, part_among, part_size, split
from lastmatch.mastermind.kernels.symmetry import (
    absent_colours,
    has_symmetry,
    keep_lowest,
    narrow,
    start_symmetries,
    symmetries_at,
)
from lastmatch.mastermind.kernels.work import (
    DONE,
    GROW,
    GUESS,
    LEVELS,
    NODE_INTS,
    NODES,
    SPLIT,
    WORTH_SYMMETRY,
    Work,
)
from lastmatch.native.compiling import typed_kernel
from lastmatch.native.kernels import Ints
from lastmatch.native.vectors import advance, watch


@typed_kernel
def choose(w: Work, level: int, secrets: Ints, n: int) -> int:
    """The cheapest guess for a level's packed secrets: a member if it can be, then the lowest."""
    w.state[GUESS] = secrets[0]
    if n <= 2 or w.lowest:
        lowest: int = secrets[0]
        return lowest
    absent = absent_colours(w, secrets, n)
    guesses, blocks, count = secrets, w.members, n
    if n >= WORTH_SYMMETRY and has_symmetry(w, level, absent):
        guesses, blocks = w.short_list, w.short_table
        count = keep_lowest(w, level, absent, secrets, n)
        pack(w, guesses, count, blocks)
    best = cheapest(w, w.weights, guesses, blocks, count, True, secrets, n, NO_BAR)
    if not w.consistent:
        sift(w, w.weights, secrets, w.members, n, best, level, absent, w.candidates, False)
    chosen: int = w.state[GUESS]
    return chosen


@typed_kernel
def grow(w: Work, level: int, key: int, secrets: Ints, n: int) -> None:
    """Write the tree of a part of the opening to `nodes`, each node before those below it."""
    node = advance(w.nodes, w.state[NODES] * NODE_INTS)
    w.state[NODES] += 1
    node[0], node[1], node[2], node[3], node[4] = level + 1, key, secrets[0], n, 1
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
        if n > 2 and not w.lowest:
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
    start_symmetries(w)
    if job == GROW:
        w.state[NODES] = 0
        grow(w, 0, 0, w.secrets, n)
        nodes: int = w.state[NODES]
        return nodes
    pack(w, w.secrets, n, w.members)
    guess = choose(w, 0, w.secrets, n) if w.opening < 0 else w.opening
    if job == SPLIT:
        split(w, 0, w.secrets, w.members, n, guess, advance(w.secrets, w.room))
    return guess
