"""The sparse space of a game that splits heaps: which heaps are rare.

A heap is *rare* when the bits of its value under a mask, and perhaps the heap's own parity, add up
to an even number; otherwise it is *common*. Two common heaps always make a rare value, so only a
split with a rare part can rule a common value out. Any mask gives right values; a good one leaves
few rare heaps.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lastmatch.heaps.arrays import Array, chunks
from lastmatch.heaps.engines.sizes import PAGE, TILE

WITNESSES_A_VALUE = 3
WITNESSES_BELOW = 1 << 17
# Probing a rare heap for one page costs about as much as this many steps of a full search.
PROBE_COST = 6


@dataclass(frozen=True)
class SparseSpace:
    """A mask, and the heaps to probe. With mask 0 every value is searched for among all splits."""

    mask: int
    odd_heaps: bool
    parts: Array


def sparse_space(values: Array, splits: tuple[int, ...]) -> SparseSpace:
    """The space that suits these values. `splits` are the amounts taken with a split."""
    pages = int(values.max()) // PAGE + 1
    size = 2 << int(values.max()).bit_length()
    counts = sum(np.bincount(keys, minlength=size) for _, keys in _keys(values, splits[0]))
    rare_counts = (len(values) + _hadamard(np.asarray(counts))) // 2
    if len({take % 2 for take in splits}) > 1:
        rare_counts[1::2] = len(values)  # a heap's parity then says nothing about its parts'
    rare_counts[:2] = len(values)
    best = int(rare_counts.argmin())
    if rare_counts[best] * pages * PROBE_COST > len(values):
        return SparseSpace(0, False, _witnesses(values))
    is_rare = np.array([(key & best).bit_count() % 2 == 0 for key in range(size)])
    rare = [first + np.flatnonzero(is_rare[keys]) for first, keys in _keys(values, splits[0])]
    parts = np.union1d(np.concatenate(rare), _witnesses(values))
    return SparseSpace(best >> 1, bool(best & 1), parts[parts > 0])


def _keys(values: Array, take: int) -> Iterator[tuple[int, Array]]:
    """Each value with one more bit below it: the parity of what a split leaves of that heap."""
    for first, chunk in chunks(values):
        keys = chunk.astype(np.intp) << 1
        keys[(first + take + 1) % 2 :: 2] |= 1
        yield first, keys


def _hadamard(counts: Array) -> Array:
    """For each mask, the keys of even parity less those of odd parity."""
    for bit in range(len(counts).bit_length() - 1):
        even, odd = counts.reshape(-1, 2, 1 << bit).transpose(1, 0, 2)
        counts = np.stack([even + odd, even - odd], axis=1).ravel()
    return counts


def _witnesses(values: Array) -> Array:
    """A few heaps of each value. Between them they reach nearly every rare value at once."""
    early = values[TILE:WITNESSES_BELOW]
    order = np.argsort(early, kind="stable")
    ranked = early[order]
    among_first = np.arange(len(order)) - np.searchsorted(ranked, ranked) < WITNESSES_A_VALUE
    return np.sort(order[among_first]) + TILE
