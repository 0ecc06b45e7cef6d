"""The compiled loop for subtraction games, octal games and Grundy's game.

A tile is first *prepared* from its far probes, which needs nothing of the tiles just before it.
Then its heaps are *settled* one by one. Threads take the tiles in turn, so one settles while the
others prepare.

Preparing may overlook an option, but never makes one up. No value is written until it has been
compared with every option that could have it: a common value with all probes and all splits that
have a small part, and a rare value with all moves. tile_records.py explains the terms.
"""

from __future__ import annotations

from typing import Any

from lastmatch.heaps.engines.gathering import compare, look_up, sort_pile
from lastmatch.heaps.engines.sizes import BAND, PILE, SUSPECTS, TILE
from lastmatch.heaps.engines.tile_records import Desk, Halt, Job, Net, Shared
from lastmatch.native.compiling import kernel, typed_kernel
from lastmatch.native.kernels import LANES, Bytes
from lastmatch.native.vectors import (
    advance,
    equal_to,
    load,
    lowest_bit,
    publish,
    receive,
    reverse,
    shorts,
)

# A thread may wait for a few milliseconds in all, and each tile earns a third of its own time back.
MOST_SPINS = 1 << 23
SPINS_A_PROBE = 16
NO_VALUE = 1 << 30
DONE, HALT, ADDED, MISSED, DEEPEST = map(int, Shared)
NEW_PROBES, MISFIT, STALLED = map(int, Halt)


@typed_kernel
def _get(array: Bytes, wide: int, index: int) -> int:
    number: int = shorts(array)[index] if wide else array[index]
    return number


@typed_kernel
def _put(array: Bytes, wide: int, index: int, number: int) -> None:
    if wide:
        shorts(array)[index] = number
    else:
        array[index] = number


@typed_kernel
def _mark(seen: Bytes, lane: int, index: int) -> None:
    shorts(seen)[index // BAND * TILE + lane] |= 1 << index % BAND


@typed_kernel
def _next_missing(job: Job, seen: Bytes, lane: int, index: int) -> int:
    """The first unmarked index from this one on, or `top`. The band after the last is unmarked."""
    band = index // BAND
    missing = (shorts(seen)[band * TILE + lane] ^ 0xFFFF) & -1 << index % BAND
    while not missing:
        band += 1
        missing = shorts(seen)[band * TILE + lane] ^ 0xFFFF
    first: int = band * BAND + lowest_bit(missing)
    return min(first, job.top)


@typed_kernel
def _value(job: Job, heap: int, index: int, common: int) -> int:
    parity = common ^ job.odd_heaps & (heap - job.splits[0])
    value: int = job.decoding[parity * (job.top + 1) + index]
    return value


@typed_kernel
def _gather(job: Job, net: Net, pile: Bytes, seen: Bytes, source: Bytes) -> None:
    for index in range((job.top // BAND + 2) * TILE * 2):
        seen[index] = 0
    for first in range(0, net.probes, PILE):
        offsets, xors = advance(net.offsets, first), advance(net.xors, first)
        if net.sorts:
            sort_pile(job.wide, pile, source, offsets, xors)
        for band in range(net.bands):
            if net.sorts:
                slots = advance(net.slots, net.starts[band])
                count = net.starts[band + 1] - net.starts[band]
                look_up(job.wide, seen, band, pile, slots, None, count)
            else:
                look_up(job.wide, seen, band, source, offsets, xors, min(PILE, net.probes - first))


@typed_kernel
def _try_suspects(job: Job, desk: Desk, source: Bytes) -> None:
    """Compare the first few missing indexes of each lane with all its far options."""
    for lane in range(TILE):
        index = -1
        for place in range(lane, SUSPECTS * TILE, TILE):
            index = _next_missing(job, desk.common, lane, index + 1)
            _put(desk.suspects, job.wide, place, index)
        desk.sure_below[lane] = index + 1
    offsets, xors = job.far_offsets, job.far_xors
    compare(job.wide, desk.distances, desk.suspects, source, offsets, xors, job.far_count)
    for place in range(SUSPECTS * TILE):
        if not _get(desk.distances, job.wide, place):
            _mark(desk.common, place % TILE, _get(desk.suspects, job.wide, place))


@typed_kernel
def _mark_every_far_option(job: Job, desk: Desk, heap: int, lane: int) -> None:
    source = advance(job.codes, heap - job.origin << job.wide)
    kept = 0xFFFF if job.wide else 0xFF
    for probe in range(job.far_count):
        code = _get(advance(source, job.far_offsets[probe]), job.wide, 0)
        _mark(desk.common, lane, min(job.top, code ^ job.far_xors[probe] & kept))
    desk.sure_below[lane] = NO_VALUE


@kernel
def _next_common(job: Job, desk: Desk, heap: int, lane: int, index: int) -> int:
    """The first common index from this one on that no far probe gives."""
    while True:
        index = _next_missing(job, desk.common, lane, index)
        if index < desk.sure_below[lane] or index == job.top:
            return index
        _mark_every_far_option(job, desk, heap, lane)


@typed_kernel
def _splits_to(job: Job, rest: int, part: int, value: int) -> bool:
    values, wide = job.values, job.wide_values
    return _get(values, wide, part) ^ _get(values, wide, rest - part) == value


@typed_kernel
def _some_split(job: Job, heap: int, value: int, most: int) -> int:
    """A bound on the smaller part of some split that has the value, or 0 if none to `most` has."""
    narrow, wide = job.values, shorts(job.values)
    for index in range(job.split_count):
        rest = heap - job.splits[index]
        last = min(most, (rest - job.unequal) // 2)
        part = 1
        while part + LANES - 1 <= last:
            other = rest - part - (LANES - 1)
            if job.wide_values:
                if equal_to(load(wide, part) ^ reverse(load(wide, other)), value):
                    return part + LANES
            elif value < 256 and equal_to(load(narrow, part) ^ reverse(load(narrow, other)), value):
                return part + LANES
            part += LANES
        for small in range(part, last + 1):
            if _splits_to(job, rest, small, value):
                return small
    return 0


@kernel
def _in_runs(
    job: Job, codes: Any, run_codes: Any, heap: int, index: int, value: int, skipped: int
) -> bool:
    for run in range(job.run_count):
        rest, part = heap - job.runs[2 * run], job.runs[2 * run + 1]
        if part > skipped:
            others = load(codes, rest - part - job.origin)
            hits = equal_to(others ^ load(run_codes, run * LANES), index)
            if hits and _splits_to(job, rest, part - lowest_bit(hits), value):
                return True
    return False


@kernel
def _quick_split(job: Job, heap: int, index: int, value: int, skipped: int) -> bool:
    """Look for a split of this rare value by its code, in the runs of parts above `skipped`."""
    if job.wide:
        return _in_runs(job, shorts(job.codes), shorts(job.run_codes), heap, index, value, skipped)
    return _in_runs(job, job.codes, job.run_codes, heap, index, value, skipped)


@typed_kernel
def _some_single(job: Job, heap: int, value: int, count: int) -> bool:
    for index in range(count):
        left = heap - job.singles[2 * index]
        if (
            left > 0
            and _get(job.values, job.wide_values, left) ^ job.singles[2 * index + 1] == value
        ):
            return True
    return False


@typed_kernel
def _prepare(job: Job, common: Net, rare: Net, desk: Desk, base: int) -> None:
    source = advance(job.codes, base - job.origin << job.wide)
    if job.split_count:
        _gather(job, rare, desk.pile, desk.rare, source)
    if not job.has_common:
        return
    _gather(job, common, desk.pile, desk.common, source)
    for lane in range(TILE):
        desk.sure_below[lane] = job.exact_below
    if common.sorts:
        _try_suspects(job, desk, source)
    for lane in range(min(TILE, job.stop - base)):
        heap = base + lane
        desk.guesses[lane] = _next_common(job, desk, heap, lane, 0)
        if job.split_count and job.threads > 1:  # then less is left to do while the others wait
            below = _value(job, heap, desk.guesses[lane], 1)
            index = _next_missing(job, desk.rare, lane, 0)
            while index < job.top:
                value = _value(job, heap, index, 0)
                if value > below:
                    break
                if _quick_split(job, heap, index, value, job.threads * TILE):
                    _mark(desk.rare, lane, index)
                index = _next_missing(job, desk.rare, lane, index + 1)


@typed_kernel
def _settle(job: Job, desk: Desk, heap: int, lane: int, whole: bool) -> tuple[int, int]:
    """The index of the heap's value, and 1 if it is common. It is `top` if it may be larger."""
    best, below = job.top, NO_VALUE
    if job.has_common:
        best = desk.guesses[lane]
        while True:
            below = _value(job, heap, best, 1)
            if best == job.top or not (
                (whole and below == 0)
                or _some_split(job, heap, below, job.threads * TILE)
                or _some_single(job, heap, below, job.single_count + job.shared[ADDED])
            ):
                break
            best = _next_common(job, desk, heap, lane, best + 1)
    index = -1
    while job.split_count:
        index = _next_missing(job, desk.rare, lane, index + 1)
        value = _value(job, heap, index, 0)
        if value > below:
            break
        if index == job.top:
            return index, 0
        if not (
            (whole and value == 0)
            or _some_single(job, heap, value, job.take_count)
            or _quick_split(job, heap, index, value, 0)
        ):
            part = _some_split(job, heap, value, heap)
            if not part:
                return index, 0
            job.shared[DEEPEST] = max(job.shared[DEEPEST], part)
    return best, 1


@typed_kernel
def _add_probes(job: Job, heap: int, value: int) -> bool:
    """List a new rare heap. False if the work cannot go on without a new job."""
    for split in range(job.split_count):
        place = 2 * (job.single_count + job.shared[ADDED])
        job.singles[place], job.singles[place + 1] = heap + job.splits[split], value
        job.shared[ADDED] += 1
    return bool(job.flag and job.shared[ADDED] < job.room)


@typed_kernel
def _halt(job: Job, why: int) -> None:
    publish(advance(job.shared, HALT), why)


@typed_kernel
def _wait_for(job: Job, base: int, spins: int) -> int:
    """The spins that are left once the heaps below the base are settled, or 0 if the job halts."""
    for spent in range(spins):
        ready = receive(advance(job.shared, DONE)) == base
        if receive(advance(job.shared, HALT)):
            return 0
        if ready:
            return spins - spent
    _halt(job, STALLED)
    return 0


@kernel
def fill(job: Job, common: Net, rare: Net, desk: Desk) -> int:
    """Fill this thread's tiles, until the job is done or halts."""
    whole, spins = 0, MOST_SPINS
    for base in range(job.start + desk.thread * TILE, job.stop, job.threads * TILE):
        _prepare(job, common, rare, desk, base)
        spins = _wait_for(job, base, min(MOST_SPINS, spins + SPINS_A_PROBE * job.far_count))
        if not spins:
            break
        heap, why = base, 0
        while heap < min(base + TILE, job.stop) and not why:
            while job.wholes[whole] < heap:
                whole += 1
            index, is_common = _settle(job, desk, heap, heap - base, job.wholes[whole] == heap)
            value = _value(job, heap, index, is_common)
            if index == job.top or value > job.largest:
                why = MISFIT
                break
            if job.has_common and desk.sure_below[heap - base] == NO_VALUE:
                job.shared[MISSED] += 1
            _put(job.values, job.wide_values, heap, value)
            _put(job.codes, job.wide, heap - job.origin, index if is_common else index | job.flag)
            if job.has_common and not is_common and not _add_probes(job, heap, value):
                why = NEW_PROBES
            heap += 1
        if why:
            _halt(job, why)
        publish(advance(job.shared, DONE), heap)
        if why:
            break
    return 0
