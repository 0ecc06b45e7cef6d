"""A good tree for a set, by a branch and bound that tries only the most promising guesses.

The guesses go through a knockout. All are estimated from the sizes of their parts, the best of
those by looking one guess further, the best of those by a quick tree, and the last few in full.
A finding is "exact" here if it is the total of a tree, and otherwise says that none was found.
"""

from __future__ import annotations

from numba import int64

from lastmatch.mastermind.improving.beam import (
    BLIND,
    HASTY,
    LOOKED_AT,
    PLAYED_OUT,
    RANK,
    REHEARSAL,
    REHEARSED,
    SCALE,
    STAGES,
    Beam,
)
from lastmatch.mastermind.kernels.costs import can_win, cheapest, cost, demands
from lastmatch.mastermind.kernels.memo import (
    EXACT,
    GUESS_BITS,
    finding,
    name_of,
    name_with,
    recall,
    remember,
    scramble,
)
from lastmatch.mastermind.kernels.scoring import block_of, pack, part_among, part_size, split, tally
from lastmatch.mastermind.kernels.symmetry import (
    absent_colours,
    has_symmetry,
    is_lowest,
    keep_lowest,
    narrow,
    start_symmetries,
    symmetries_at,
)
from lastmatch.mastermind.kernels.work import (
    NEVER,
    NODE_INTS,
    NODES,
    TOTAL_SHIFT,
    WORTH_SYMMETRY,
    Work,
)
from lastmatch.native.compiling import typed_kernel
from lastmatch.native.kernels import LANES, Ints, Longs
from lastmatch.native.vectors import advance, lowest_bit, watch

HASTY_SAMPLE = 512  # guesses


@typed_kernel
def insert(entries: Longs, place: int, entry: int) -> None:
    """Put an entry among the sorted ones before a place."""
    while place and entries[place - 1] > entry:
        entries[place] = entries[place - 1]
        place -= 1
    entries[place] = entry


@typed_kernel
def row(w: Work, table: Longs, level: int) -> Longs:
    """A table's numbers, by size, for the sets of a level."""
    return advance(table, (w.question[0] - level) * w.stride)


@typed_kernel
def divide(w: Work, level: int, secrets: Ints, n: int, guess: int) -> Ints:
    """The parts of a level's packed secrets."""
    parts = advance(w.secrets, (level + 1) * w.room)
    split(w, level, secrets, block_of(w, w.members, level * w.room), n, guess, parts)
    return parts


@typed_kernel
def shortlist(
    w: Work, level: int, secrets: Ints, n: int, width: int, hasty: bool, bar: int, entries: Longs
) -> int:
    """List the guesses with the best estimates below a bar, in order; count them."""
    weights, absent = row(w, w.weights, level + 1), absent_colours(w, secrets, n)
    symmetric = has_symmetry(w, level, absent)
    shorten = symmetric and n >= WORTH_SYMMETRY
    guesses, blocks, count = secrets, block_of(w, w.members, level * w.room), n
    listed = 0
    for outsiders in range(1 if w.consistent or hasty else 2):
        if shorten:
            count = keep_lowest(w, level, absent, guesses, count)
            guesses, blocks = w.short_list, w.short_table
            pack(w, guesses, count, blocks)
        most, fewest = demands(w, weights, n, bar, not outsiders)
        for first in range(0, count, LANES * (1 + hasty * count // HASTY_SAMPLE)):
            if not most or watch(w.stop):
                break
            block, before = block_of(w, blocks, first), bar
            alive = tally(w, block, count - first, secrets, n, most, max(fewest, 2))
            while alive:
                lane = lowest_bit(alive)
                alive &= alive - 1
                estimate, guess = cost(w, weights, lane), guesses[first + lane]
                if estimate >= bar or (outsiders and can_win(w, lane)):
                    continue
                if shorten or not symmetric or width == 1 or is_lowest(w, level, absent, guess):
                    listed = min(listed + 1, width)
                    insert(entries, listed - 1, estimate << TOTAL_SHIFT | guess)
                    if listed == width:
                        bar = entries[width - 1] >> TOTAL_SHIFT
            if bar < before:
                most, fewest = demands(w, weights, n, bar, not outsiders)
        guesses, blocks, count = w.everything, w.table, w.guesses
    return listed


@typed_kernel
def look_ahead(w: Work, level: int, secrets: Ints, n: int, guess: int) -> int:
    """A guess's estimate from the best member of each part, and in its low byte a hash of them."""
    parts = divide(w, level, secrets, n, guess)
    weights, next_weights = row(w, w.weights, level + 1), row(w, w.weights, level + 2)
    members = block_of(w, w.members, (level + 1) * w.room)
    estimate = shape = 0
    for slot in range(w.replies - 1):
        part, size = part_among(w, level, slot, parts), part_size(w, level, slot)
        weight = weights[size]
        if size > 2:
            pack(w, part, size, members)
            weight = cheapest(w, next_weights, part, members, size, True, part, size, 2 * weight)
            weight += size * SCALE
        if size:
            shape += scramble(part[0] * n + size)
        estimate += weight
    return min(estimate, NEVER - 1) << 8 | shape & 255


@typed_kernel
def rank(w: Work, b: Beam, level: int, secrets: Ints, n: int, effort: int, limit: int) -> int:
    """Pack a set, and list its promising guesses as the level's candidates; count them."""
    pack(w, secrets, n, block_of(w, w.members, level * w.room))
    entries = advance(w.candidates, level * b.widest)
    width, bar = b.widths[effort * STAGES + LOOKED_AT], NEVER
    if n <= b.small:
        width = 1
        if not w.stride:  # with no limit on guesses, a small set's estimate is about its total
            bar = min(NEVER, (limit - n) * SCALE)
    count = shortlist(w, level, secrets, n, width, effort == HASTY, bar, entries)
    if count < 2:
        return count
    for i in range(count):
        guess = entries[i] & GUESS_BITS
        insert(entries, i, look_ahead(w, level, secrets, n, guess) << TOTAL_SHIFT | guess)
    kept = 1
    for i in range(1, count):  # of guesses that make the same parts, one is enough
        entries[kept] = entries[i]
        kept += entries[i] >> TOTAL_SHIFT != entries[kept - 1] >> TOTAL_SHIFT
    return kept


@typed_kernel
def search(w: Work, b: Beam, level: int, secrets: Ints, n: int, effort: int, limit: int) -> int:
    """The total and first guess of the best tree found below a limit, or else the limit."""
    if level >= w.question[0] - 1:
        return finding(limit, False, 0)
    if n <= b.small:
        effort = min(effort, REHEARSAL)
    name = name_with(w, name_of(w, level, secrets, n), effort)
    found = recall(w, name)
    if found & EXACT or found >> TOTAL_SHIFT >= limit:
        return found
    count = rank(w, b, level, secrets, n, effort, limit)
    entries, floors = advance(w.candidates, level * b.widest), row(w, b.floors, level + 1)
    widths = advance(b.widths, effort * STAGES)
    rehearse = n > b.large and widths[REHEARSED] > widths[PLAYED_OUT]
    found = finding(limit, False, 0)
    for stage in range(REHEARSED if rehearse else PLAYED_OUT, STAGES):
        below = effort if stage == PLAYED_OUT else int64(REHEARSAL)
        for i in range(min(count, widths[stage])):
            guess = entries[i] & GUESS_BITS
            bar = limit if stage == PLAYED_OUT else NEVER
            parts = divide(w, level, secrets, n, guess)
            total = n
            for slot in range(w.replies - 1):
                total += floors[part_size(w, level, slot)]
            if total < bar:
                narrow(w, symmetries_at(w, level), level, level + 1, guess)
            for slot in range(w.replies - 1):
                size = part_size(w, level, slot)
                if size > 2 and total < bar and not watch(w.stop):
                    total -= floors[size]
                    part = part_among(w, level, slot, parts)
                    allowed = NEVER if bar == NEVER else bar - total
                    total += search(w, b, level + 1, part, size, below, allowed) >> TOTAL_SHIFT
            if stage == REHEARSED:
                insert(entries, i, finding(total, False, guess))
            elif total < limit:
                limit, found = total, finding(total, True, guess)
    remember(w, name, found)
    return found


@typed_kernel
def write(w: Work, b: Beam, level: int, key: int, secrets: Ints, n: int) -> int:
    """Write a set's tree to `nodes`, by the plan while it lasts; give its total, or NEVER."""
    if level + min(n, 2) > w.question[0] or watch(w.stop):
        return NEVER
    guess = int64(secrets[0])
    if n > 2 and b.plan[b.plan[0] + 1] >= 0:
        b.plan[0] += 1
        guess = int64(b.plan[b.plan[0]])
    elif n > 2 and b.effort == BLIND:
        guess = int64(secrets[n // 3])  # the lowest would have few colours
    elif n > 2:
        found = search(w, b, level, secrets, n, b.effort, NEVER)
        if not found & EXACT:
            return NEVER
        guess = found & GUESS_BITS
    pack(w, secrets, n, block_of(w, w.members, level * w.room))
    parts = divide(w, level, secrets, n, guess)
    node = advance(w.nodes, w.state[NODES] * NODE_INTS)
    w.state[NODES] += 1
    node[0], node[1], node[2], node[3] = level + 1, key, guess, n
    node[4] = part_size(w, level, w.replies - 1)
    if n > 2:
        narrow(w, symmetries_at(w, level), level, level + 1, guess)
    total = n
    for reply in range(int64(w.keys[w.replies - 1])):  # in rising order, as plans are
        slot = w.slots[reply]
        if w.keys[slot] == reply and part_size(w, level, slot) and total < NEVER:
            part = part_among(w, level, slot, parts)
            total += write(w, b, level + 1, reply, part, part_size(w, level, slot))
    return min(total, NEVER)


@typed_kernel
def do_job(w: Work, b: Beam, job: int, n: int) -> int:
    """Rank the guesses for the n secrets of level 0, or write their tree."""
    start_symmetries(w)
    if job == RANK:
        count: int = rank(w, b, 0, w.secrets, n, b.effort, NEVER)
        for i in range(count):
            w.candidates[i] &= GUESS_BITS
        return count
    return write(w, b, 0, b.key, w.secrets, n)
