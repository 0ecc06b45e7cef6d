"""The least total number of guesses for a set, by branch and bound.

A guess is dropped as soon as the bounds on its parts add up to the best total so far. They are
tightened in three rounds: from a part's size or the memo, from looking one guess ahead, and by
solving the part. The weight of a part is the bound from its size, which is exact up to 2.

All threads make the same search. Each puts off the parts and guesses that another has claimed,
and later finds their totals in the memo. With nothing else left it joins in, so none ever waits.
"""

from __future__ import annotations

from numba import int64

from lastmatch.mastermind.kernels.costs import cheapest, cost, demands
from lastmatch.mastermind.kernels.memo import (
    EXACT,
    GUESS_BITS,
    fetch,
    finding,
    name_of,
    name_with,
    recall,
    remember,
)
from lastmatch.mastermind.kernels.outsiders import sift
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
    is_lowest,
    narrow,
    start_symmetries,
    symmetries_at,
)
from lastmatch.mastermind.kernels.work import (
    CLAIMS,
    DONE,
    GROW,
    GUESS,
    LARGEST,
    NEVER,
    NODE_INTS,
    NODES,
    SLOTS,
    TOTAL_SHIFT,
    Work,
)
from lastmatch.native.compiling import typed_kernel
from lastmatch.native.kernels import LANES, Bytes, Ints, Longs
from lastmatch.native.vectors import advance, lowest_bit, watch

OUTSIDER = EXACT  # in a candidate, the bit that sorts it after the guesses that can win
WORTH_SHARING = 40  # secrets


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
    largest = w.state[LARGEST]
    if not w.consistent:
        members_best = best
        best = sift(w, weights, secrets, members, n, best, int64(-1), int64(0), w.known, False)
        if best < members_best:
            split(w, level, secrets, members, n, w.state[GUESS], parts_at(w, level))
            largest = 0
            for slot in range(w.replies):
                largest = max(largest, part_size(w, level, slot))
    found = finding(n + best, largest <= 2, w.state[GUESS])
    remember(w, name, found)
    w.state[DONE] += 1
    return found


@typed_kernel
def list_candidates(w: Work, level: int, secrets: Ints, n: int, limit: int) -> int:
    """List the guesses whose bound is below a limit, as numbers that sort by it; count them."""
    weights, candidates = part_weights(w, level), advance(w.candidates, level * w.guesses)
    members, absent = members_at(w, level), absent_colours(w, secrets, n)
    bar = min(limit - n, weights[n])  # the latter is the cost of a guess that tells nothing
    outsiders = 0
    if not w.consistent:
        outsiders = sift(w, weights, secrets, members, n, bar, level, absent, candidates, True)
    count = outsiders
    most, fewest = demands(w, weights, n, bar, True)
    for first in range(0, n if most else 0, LANES):
        if watch(w.stop):
            return 0
        alive = tally(w, block_of(w, members, first), n - first, secrets, n, most, fewest)
        while alive:
            lane = lowest_bit(alive)
            alive &= alive - 1
            price = cost(w, weights, lane)
            if price < bar:
                candidates[count] = price << TOTAL_SHIFT | secrets[first + lane]
                count += 1
    kept = 0
    for i in range(count):
        candidates[kept] = candidates[i] + (n << TOTAL_SHIFT) + (i < outsiders) * OUTSIDER
        kept += is_lowest(w, level, absent, candidates[kept] & GUESS_BITS)
    return kept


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
    """Split a set and bound the guess's total, short of solving a part.

    If that is below the limit, `known` and the next level's symmetries are ready for solving them.
    """
    split(w, level, secrets, members_at(w, level), n, guess, parts_at(w, level))
    weights, known = part_weights(w, level), advance(w.known, level * SLOTS)
    total = n
    for slot in range(w.replies - 1):
        size = part_size(w, level, slot)
        known[slot] = finding(weights[size], size <= 2, 0)
        total += known[slot] >> TOTAL_SHIFT
        if size > 2:
            place, mark = name_of(w, level + 1, part(w, level, slot), size)
            w.names[2 * slot], w.names[2 * slot + 1] = place, mark
            fetch(advance(w.memo, place))
    for slot in range(w.replies - 1):
        if total < limit and not known[slot] & EXACT:
            found = max(known[slot], recall(w, (w.names[2 * slot], w.names[2 * slot + 1])))
            total += (found >> TOTAL_SHIFT) - (known[slot] >> TOTAL_SHIFT)
            known[slot] = found
    for slot in range(w.replies - 1):
        if total < limit and not known[slot] & EXACT:
            found = look_ahead(w, level + 1, part(w, level, slot), part_size(w, level, slot))
            total += (found >> TOTAL_SHIFT) - (known[slot] >> TOTAL_SHIFT)
            known[slot] = found
    if total < limit:
        narrow(w, symmetries_at(w, level), level, level + 1, guess)
    return total


@typed_kernel
def claim_on(w: Work, name: tuple[int, int]) -> Longs:
    """Where a thread puts a name's mark while it works on it. A lost claim only costs time."""
    return advance(w.claims, name[1] & CLAIMS - 1)


@typed_kernel
def next_part(w: Work, level: int) -> int:
    """The first unsolved part that no thread has claimed, or else the first unsolved, or -1."""
    fallback = -1
    for slot in range(w.replies - 1):
        if not w.known[level * SLOTS + slot] & EXACT:
            name = name_of(w, level + 1, part(w, level, slot), part_size(w, level, slot))
            if watch(claim_on(w, name)) != name[1]:
                return slot
            if fallback < 0:
                fallback = slot
    return fallback


@typed_kernel
def bring_forward(
    w: Work, name: tuple[int, int], candidates: Longs, count: int, limit: int
) -> None:
    """Move the first hopeful candidate that no thread has claimed to the front, if there is one."""
    for index in range(count):
        candidate = candidates[index]
        attempt = name_with(w, name, candidate & GUESS_BITS)
        if candidate >> TOTAL_SHIFT >= limit:
            break
        if watch(claim_on(w, attempt)) != attempt[1]:
            for place in range(index, 0, -1):
                candidates[place] = candidates[place - 1]
            candidates[0] = candidate
            break


@typed_kernel
def solve(w: Work, level: int, secrets: Ints, n: int, limit: int) -> int:
    """The exact finding about a set if its total is below `limit`, else a bound that is not.

    Of the best guesses it has the first candidate, whichever threads tried them in whatever order.
    """
    if level == w.levels - 2:
        w.stop[0] = 1
    found = look_ahead(w, level, secrets, n)
    if found & EXACT or found >> TOTAL_SHIFT >= limit:
        return found
    name, shared = name_of(w, level, secrets, n), w.question[1] > 1 and n >= WORTH_SHARING
    if shared:
        claim_on(w, name)[0] = name[1]
    pack(w, secrets, n, members_at(w, level))
    candidates, known = advance(w.candidates, level * w.guesses), advance(w.known, level * SLOTS)
    # The guess from looking ahead is the first candidate. Its total cuts the list of the others.
    floor, favourite = found >> TOTAL_SHIFT, found & GUESS_BITS
    candidates[0], index, count, best = favourite, 0, 1, -1
    while index < count and not watch(w.stop):
        if max(floor, candidates[index] >> TOTAL_SHIFT) >= limit + (candidates[index] < best):
            break
        if shared:
            found = recall(w, name)
            if found & EXACT or found >> TOTAL_SHIFT >= limit + (best >= 0):
                return found
            if floor < limit:
                bring_forward(w, name, advance(candidates, index), count - index, limit)
        candidate = candidates[index]
        guess, bar = candidate & GUESS_BITS, limit + (candidate < best)
        attempt = name_with(w, name, guess)
        tried = recall(w, attempt) if shared else 0
        total = tried >> TOTAL_SHIFT
        if total < bar and not tried & EXACT:
            if shared:
                claim_on(w, attempt)[0] = attempt[1]
            total = bound_guess(w, level, secrets, n, guess, bar)
            while total < bar:
                slot = next_part(w, level)
                if slot < 0:
                    break
                others = total - (known[slot] >> TOTAL_SHIFT)
                allowed = NEVER if bar == NEVER else bar - others
                size = part_size(w, level, slot)
                below = solve(w, level + 1, part(w, level, slot), size, allowed)
                total, known[slot] = others + (below >> TOTAL_SHIFT), EXACT
            if shared:
                remember(w, attempt, finding(total, total < bar, guess))
                claim_on(w, attempt)[0] = 0
        if total < bar:
            limit, best = total, candidate
        if not index and floor < limit:
            count = list_candidates(w, level, secrets, n, limit)
            sort(candidates, count)  # which leaves the favourite in front
        index += 1
    found = finding(limit, best >= 0, best & GUESS_BITS if best >= 0 else favourite)
    remember(w, name, found)
    if shared:
        claim_on(w, name)[0] = 0
    return found


@typed_kernel
def best_guess(w: Work, level: int, secrets: Ints, n: int) -> int:
    """The best guess for a set, or -1 if the guesses left cannot be enough."""
    if w.question[0] - level < min(n, 2):
        return -1
    if n <= 2:
        lowest: int = secrets[0]
        return lowest
    found = solve(w, level, secrets, n, int64(NEVER))
    return found & GUESS_BITS if found >> TOTAL_SHIFT < NEVER else -1


@typed_kernel
def grow(w: Work, level: int, key: int, secrets: Ints, n: int) -> bool:
    """Write the best tree of a set to `nodes`, each node before those below it, if it has one."""
    guess = w.opening if w.opening >= 0 and not level else best_guess(w, level, secrets, n)
    if level == w.levels - 2:
        w.stop[0] = 1
    if guess < 0 or watch(w.stop):
        return False
    pack(w, secrets, n, members_at(w, level))
    split(w, level, secrets, members_at(w, level), n, guess, parts_at(w, level))
    narrow(w, symmetries_at(w, level), level, level + 1, guess)
    node = advance(w.nodes, w.state[NODES] * NODE_INTS)
    w.state[NODES] += 1
    node[0], node[1], node[2], node[3] = level, key, guess, n
    node[4] = part_size(w, level, w.replies - 1)
    for slot in range(w.replies - 1):
        size, key = part_size(w, level, slot), int64(w.keys[slot])
        if size and not grow(w, level + 1, key, part(w, level, slot), size):
            return False
    return True


@typed_kernel
def do_job(w: Work, job: int, n: int) -> int:
    """For the n secrets of level 0, the best guess or the nodes of the best tree; else -1."""
    start_symmetries(w)
    if job != GROW:
        return best_guess(w, 0, w.secrets, n)
    w.state[NODES] = 0
    return w.state[NODES] if grow(w, 0, int64(w.keys[w.replies - 1]), w.secrets, n) else -1
