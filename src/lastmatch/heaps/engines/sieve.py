"""The methods of Eppstein, "Faster Evaluation of Subtraction Games" (2018).

A heap is *cold* when the player who faces it loses, and *hot* otherwise. A hotspot counts as hot.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.core.text.messages import Message, say
from lastmatch.heaps.arrays import Array
from lastmatch.heaps.engines.plain import Plain
from lastmatch.heaps.rules.heap_rule import TakeAndBreak
from lastmatch.native.kernels import Kernel

MARK_FROM_BELOW = Kernel("lastmatch.heaps.engines.sieve_kernel", "mark_from_below")
SIFT = Kernel("lastmatch.heaps.engines.sieve_kernel", "sift")

SEGMENT = 1 << 18  # heaps sieved at a time: they stay in the second-level cache
LEAF = 1 << 12  # heaps below which a sieve beats halving again
MOST_HEAPS_UNCOMPILED = 1 << 16
CONVOLUTION_BYTES = 64  # for each heap

# Which heaps in a range are hotspots, as bytes that the caller may change.
Hotspots = Callable[[int, int], Array]
Finder = Callable[[Array, Hotspots, int, Budget], Array]


def by_sieve(takes: Array, hotspots: Hotspots, count: int, budget: Budget) -> Array:
    """The cold heaps below `count`: each one found marks all that can move to it."""
    cold = np.empty(count, np.uint32 if count <= 1 << 32 else np.int64)  # pages are used as filled
    found = 0
    resume = np.zeros(len(takes), np.int64)
    for start in range(0, count, SEGMENT):
        budget.check(partial(_status, start, count))
        hot = hotspots(start, min(start + SEGMENT, count))
        if start:
            near = takes[: takes.searchsorted(start + len(hot))]
            MARK_FROM_BELOW(budget, hot, start, cold[:found], near, resume)
        _sift(hot, takes, count, budget)
        new = np.flatnonzero(hot == 0) + start
        cold[found : found + len(new)] = new
        found += len(new)
    return cold[:found]


def by_convolution(takes: Array, hotspots: Hotspots, count: int, budget: Budget) -> Array:
    """The cold heaps below `count`: solve a lower half, mark the upper half from it, solve that."""
    hot = hotspots(0, count)

    @cache
    def spectrum(size: int) -> Array:
        return np.fft.rfft(np.bincount(takes[takes < size], minlength=size))

    def solve(start: int, size: int) -> None:
        budget.check(partial(_status, start, count))
        if size <= LEAF:
            _sift(hot[start : start + size], takes, count, budget)
            return
        half = size // 2
        solve(start, half)
        if len(upper := hot[start + half : start + size]):
            # What wraps around lands in the lower half, which is not read.
            lower = np.fft.rfft(hot[start : start + half] == 0, size)
            ways = np.fft.irfft(lower * spectrum(size))
            upper |= ways[half : half + len(upper)] > 0.5
            solve(start + half, half)

    solve(0, 1 << (count - 1).bit_length())
    return np.flatnonzero(hot == 0)


def listed(hotspots: tuple[int, ...]) -> Hotspots:
    """Hotspots from their sizes."""
    sizes = np.array(hotspots, np.int64)

    def within(start: int, stop: int) -> Array:
        hot = np.zeros(stop - start, np.uint8)
        hot[sizes[(start <= sizes) & (sizes < stop)] - start] = 1
        return hot

    return within


def losing(rule: TakeAndBreak, count: int, find: Finder, budget: Budget) -> Array:
    """The heaps of value 0. A game can start on a hotspot, so one with no cold option counts."""
    takes = rule.takes(count)
    cold = find(takes, listed(rule.hotspots), count, budget)
    lost = [hot for hot in rule.hotspots if hot < count and not np.isin(hot - takes, cold).any()]
    return np.union1d(cold, lost) if lost else cold


def by_layers(rule: TakeAndBreak, count: int, find: Finder, budget: Budget) -> Array:
    """All values: the heaps of each value are cold once those of smaller value are hotspots."""
    takes = rule.takes(count)
    done = listed(rule.hotspots)(0, count)
    values = np.zeros(count, np.uint8)
    value = 0
    while not done.all():
        layer = find(takes, lambda start, stop: done[start:stop].copy(), count, budget)
        values = _holding(values, value)
        values[layer], done[layer] = value, 1
        value += 1
    plain = Plain(rule)
    values = _holding(values, value) if rule.hotspots else values
    for hotspot in rule.hotspots:
        if hotspot < count:
            values[hotspot] = plain.value(values, hotspot)
    return values


def _holding(values: Array, value: int) -> Array:
    return values.astype(np.promote_types(values.dtype, np.min_scalar_type(value)), copy=False)


def _sift(hot: Array, takes: Array, count: int, budget: Budget) -> None:
    if count > MOST_HEAPS_UNCOMPILED or SIFT.ready:
        SIFT(budget, hot, takes)
        return
    for heap in np.flatnonzero(hot == 0).tolist():
        if not hot[heap]:
            hot[heap + takes[: takes.searchsorted(len(hot) - heap)]] = 1


def _status(heap: int, count: int) -> Message:
    return say("Heaps done: {done} of {total}.", done=heap, total=count)
