"""The least total number of guesses for a set, by branch and bound.

A guess is dropped as soon as the bounds on its parts add up to the best total so far. They are
tightened in three rounds: from a part's size or the memo, from looking one guess ahead, and by
solving the part. The weight of a part is the bound from its size, which is exact up to 2.
"""

from __future__ import annotations

from lastmatch.mastermind.kernels.costs import can_win, cheapest, cost, demands
from lastmatch.mastermind.kernels.memo import (
    EXACT,
    GUESS_BITS,
    TOTAL_SHIFT,
    finding,
    name_of,
    recall,
    remember,
)
from lastmatch.mastermind.kernels.scoring import (
    block_of,
    pack,
    part_among,
    part_size,
    split,
    tally,
)
from lastmatch.mastermind.kernels.symmetry import (
    absent_colours,
    has_symmetry,
    is_lowest,
    narrow,
    start_symmetries,
    symmetries_at,
)
from lastmatch.mastermind.kernels.work import DONE, GUESS, LARGEST, NEVER, SHARING, SLOTS, Work
from lastmatch.native.compiling import typed_kernel
from lastmatch.native.kernels import LANES, Bytes, Ints, Longs
from lastmatch.native.vectors import advance, lowest_bit, watch

OUTSIDER = EXACT  # in a candidate, the bit that sorts it after the guesses that can win
WORTH_SHARING = 16  # threads share out the candidates of the first set that has this many


@typed_kernel
def members_at(w: Work, level: int) -> Bytes:
    """Where a level keeps its secrets in blocks."""
    return block_of(w, w.members, level * w.room)


@typed_kernel
def parts_at(w: Work, level: int) -> Ints:
    """Where a level's secrets go when they are split."""
    return advance(w.secrets, (level + 1) * w.room)


@typed_kernel
def part(w: Work, level: int, slot: int) -> Ints:
    """The secrets of one reply to the guess that a level is trying."""
    return part_among(w, level, slot, parts_at(w, level))


@typed_kernel
def part_weights(w: Work, level: int) -> Longs:
    """By size, a lower bound on the total of a part that a guess on this level leaves."""
    return advance(w.weights, (w.question[0] - level - 1) * w.stride)


@typed_kernel
def look_ahead(w: Work, level: int, secrets: Ints, n: int) -> int:
    """A finding about a set: from the memo, or else the least bound of any guess."""
    name = name_of(w, level, secrets, n)
    found = recall(w, name)
    if found:
        return found
    weights, members = part_weights(w, level), members_at(w, level)
    pack(w, secrets, n, members)
    best = cheapest(w, weights, secrets, members, n, True, secrets, n, NEVER)
    if not w.consistent:
        best = cheapest(w, weights, w.everything, w.table, w.guesses, False, secrets, n, best)
    found = finding(n + best, w.state[LARGEST] <= 2, w.state[GUESS])
    remember(w, name, found)
    w.state[DONE] += 1
    return found


@typed_kernel
def list_candidates(w: Work, level: int, secrets: Ints, n: int, limit: int) -> int:
    """List the guesses whose bound is below a limit, as numbers that sort by it; count them."""
    weights, candidates = part_weights(w, level), advance(w.candidates, level * w.guesses)
    absent = absent_colours(w, secrets, n)
    symmetric = has_symmetry(w, level, absent)
    guesses, blocks, count = secrets, members_at(w, level), n
    listed = 0
    for outsiders in range(2 - w.consistent):
        most, fewest = demands(w, weights, n, limit - n, not outsiders)
        for first in range(0, count if most else 0, LANES):
            if watch(w.stop):
                return 0
            block = block_of(w, blocks, first)
            alive = tally(w, block, count - first, secrets, n, most, max(fewest, 2))
            while alive:
                lane = lowest_bit(alive)
                alive &= alive - 1
                bound, guess = n + cost(w, weights, lane), guesses[first + lane]
                if bound >= limit or (outsiders and can_win(w, lane)):
                    continue
                if not symmetric or is_lowest(w, level, absent, guess):
                    candidates[listed] = bound << TOTAL_SHIFT | outsiders * OUTSIDER | guess
                    listed += 1
        guesses, blocks, count = w.everything, w.table, w.guesses
    return listed


@typed_kernel
def sort(numbers: Longs, count: int) -> None:
    """Shell sort."""
    gap = count
    while gap > 1:
        gap = max(1, gap * 5 // 13) | 1
        for i in range(gap, count):
            number, place = numbers[i], i
            while place >= gap and numbers[place - gap] > number:
                numbers[place] = numbers[place - gap]
                place -= gap
            numbers[place] = number


@typed_kernel
def bound_guess(w: Work, level: int, secrets: Ints, n: int, guess: int, limit: int) -> int:
    """Split a set and bound the guess's total, short of solving a part. Fills `known`."""
    split(w, level, secrets, members_at(w, level), n, guess, parts_at(w, level))
    weights, known = part_weights(w, level), advance(w.known, level * SLOTS)
    total = n
    for slot in range(w.replies - 1):
        size = part_size(w, level, slot)
        known[slot] = finding(weights[size], size <= 2, 0)
        if size > 2:
            name = name_of(w, level + 1, part(w, level, slot), size)
            known[slot] = max(known[slot], recall(w, name))
        total += known[slot] >> TOTAL_SHIFT
    for slot in range(w.replies - 1):
        if total < limit and not known[slot] & EXACT:
            found = look_ahead(w, level + 1, part(w, level, slot), part_size(w, level, slot))
            total += (found >> TOTAL_SHIFT) - (known[slot] >> TOTAL_SHIFT)
            known[slot] = found
    return total


@typed_kernel
def solve(w: Work, level: int, secrets: Ints, n: int, limit: int) -> int:
    """The exact finding about a set if its total is below `limit`, else a bound that is not."""
    if level == w.levels - 2:
        w.stop[0] = 1
    found = look_ahead(w, level, secrets, n)
    if found & EXACT or found >> TOTAL_SHIFT >= limit:
        return found
    pack(w, secrets, n, members_at(w, level))
    count = list_candidates(w, level, secrets, n, limit)
    candidates, known = advance(w.candidates, level * w.guesses), advance(w.known, level * SLOTS)
    sort(candidates, count)
    # Each thread first tries its own share, which fills the memo for the others, and then all of
    # the candidates in order. So the guess that is found does not depend on the threads.
    threads = w.question[1]
    shared = threads > 1 and count >= WORTH_SHARING and not w.state[SHARING]
    w.state[SHARING] += shared
    floor, best = found >> TOTAL_SHIFT, 0
    for own_share in range(shared, -1, -1):
        for index in range(w.thread * own_share, count, threads if own_share else 1):
            if max(floor, candidates[index] >> TOTAL_SHIFT) >= limit or watch(w.stop):
                break
            guess = candidates[index] & GUESS_BITS
            total = bound_guess(w, level, secrets, n, guess, limit)
            if total < limit:
                narrow(w, symmetries_at(w, level), level, level + 1, guess)
            for slot in range(w.replies - 1):
                if total < limit and not known[slot] & EXACT:
                    others = total - (known[slot] >> TOTAL_SHIFT)
                    size = part_size(w, level, slot)
                    allowed = NEVER if limit == NEVER else limit - others
                    below = solve(w, level + 1, part(w, level, slot), size, allowed)
                    total = others + (below >> TOTAL_SHIFT)
            if total < limit:
                limit, best = total + own_share, finding(total, True, guess)
    w.state[SHARING] -= shared
    found = best if best else finding(limit, False, 0)
    remember(w, name_of(w, level, secrets, n), found)
    return found


@typed_kernel
def best_guess(w: Work, limit: int, n: int) -> int:
    """The best guess for the n secrets of level 0, or -1 if no total is below the limit."""
    start_symmetries(w)
    found = solve(w, 0, w.secrets, n, limit)
    return found & GUESS_BITS if found >> TOTAL_SHIFT < limit else -1
