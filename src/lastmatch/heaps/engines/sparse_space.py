"""The sparse space of a game that splits heaps: which heaps are rare.

A heap is *rare* when the bits of its value under a mask, and perhaps the heap's own parity, add up
to an even number; otherwise it is *common*. Two common heaps always make a rare value, so only a
split with a rare part can rule a common value out. Any mask gives right values; a good one leaves
few rare heaps.

A value's *index* is the value without the mask's lowest bit. Indexes keep both the XOR and the
order of the values of one kind, and there are half as many. A heap's *code* is its index, with a
flag if it is rare.
"""

from dataclasses import dataclass

import numpy as np

from lastmatch.heaps.arrays import Array, chunks
from lastmatch.heaps.engines.sizes import TILE

WITNESSES_BELOW = 1 << 15
MOST_RUNS = 256
# With more than one rare heap in so many, it is quicker to search all splits for every value.
LEAST_RARITY = 8  # for values below 512; larger ones make each probe dearer


@dataclass(frozen=True)
class SparseSpace:
    """With mask 0 every heap is rare, and an index is the value itself.

    With `odd_heaps`, the parity of a heap less `take` counts as one more bit.
    """

    mask: int = 0
    odd_heaps: bool = False
    take: int = 0

    def index(self, values: Array) -> Array:
        """The indexes of these values."""
        bit = self.mask & -self.mask
        return (values >> 1) // bit * bit + values % bit if bit else values

    def indexes_to(self, value: int) -> int:
        """How many indexes the values up to this one need."""
        bit = self.mask & -self.mask
        return (value // (2 * bit) + 1) * bit if bit else value + 1

    def decoding(self, count: int) -> Array:
        """The values of so many indexes: a row for even parity under the mask, and one for odd."""
        indexes, bit = np.arange(count, dtype=np.int32), self.mask & -self.mask
        if not bit:
            return np.stack([indexes, indexes])
        values = indexes // bit * 2 * bit + indexes % bit
        even = values | self._parity(values) * bit
        return np.stack([even, even ^ bit])

    def write_codes(self, values: Array, first: int, flag: int, out: Array) -> None:
        """Write the codes of the heaps from `first` on."""
        each = np.arange(int(values.max(initial=0)) + 1)
        for lane in (0, 1):
            rare = self._parity(each) == self.odd_heaps & (first + lane - self.take)
            table = (self.index(each) | rare * flag).astype(out.dtype)
            for start, chunk in chunks(values[lane::2]):
                out[lane::2][start : start + len(chunk)] = table.take(chunk)

    def rare_heaps(self, values: Array, first: int) -> Array:
        """The rare ones among the heaps from `first` on."""
        found = [np.zeros(0, np.int64)]
        for start, chunk in chunks(values):
            heaps = np.arange(first + start, first + start + len(chunk))
            found.append(heaps[self._is_rare(heaps, chunk)])
        return np.concatenate(found)

    def witnesses(self, values: Array, splits: tuple[int, ...]) -> tuple[Array, Array]:
        """Parts to split off, and what to take with each, that between them reach most rare values.

        Any first few of them have as many different values as they can.
        """
        parts = np.arange(1, min(WITNESSES_BELOW, (len(values) - splits[-1]) // 2))
        if self.mask:
            parts = parts[~self._is_rare(parts, values[parts])]
        parts, takes = parts.repeat(len(splits[:2])), np.tile(splits[:2], len(parts))
        by_value = np.argsort(values[parts], kind="stable")
        ranked = values[parts[by_value]]
        turn = np.arange(len(parts)) - np.searchsorted(ranked, ranked)
        order = by_value[np.argsort(turn.astype(np.uint16), kind="stable")]
        return parts[order], takes[order]

    def runs(self, values: Array, splits: tuple[int, ...]) -> tuple[Array, Array]:
        """Runs of parts to search for a rare value: their takes and last parts, and their indexes.

        Those with the most different values come first.
        """
        count = max(0, min(WITNESSES_BELOW, (len(values) - splits[-1] - 1) // 2) // TILE)
        indexes = self.index(values[1 : count * TILE + 1]).reshape(-1, TILE)
        variety = np.count_nonzero(np.diff(np.sort(indexes.astype(np.int32))), axis=1)
        most = MOST_RUNS if self.mask else min(MOST_RUNS, len(values) // (16 * TILE))
        best = np.argsort(-variety, kind="stable")[:most].repeat(len(splits))[:most]
        runs = np.stack([np.resize(splits, len(best)), (best + 1) * TILE], 1)
        return runs, indexes[best, ::-1].copy()

    def _is_rare(self, heaps: Array, values: Array) -> Array:
        return np.asarray(self._parity(values) == (heaps - self.take) & self.odd_heaps)

    def _parity(self, values: Array) -> Array:
        bits = values.astype(np.int32) & self.mask
        for shift in (8, 4, 2, 1):
            bits ^= bits >> shift
        return bits & 1


def sparse_space(values: Array, splits: tuple[int, ...]) -> SparseSpace:
    """The space that suits these values. `splits` are the amounts taken with a split."""
    size = 2 << int(values.max()).bit_length()
    counts = np.zeros(size, np.int64)
    for first, chunk in chunks(values):
        # Each value gets one more bit below it: the parity of what a split leaves of that heap.
        keys = chunk.astype(np.intp) << 1
        keys[(first + splits[0] + 1) % 2 :: 2] |= 1
        counts += np.bincount(keys, minlength=size)
    rare_counts = (len(values) + _hadamard(counts)) // 2
    if len({take % 2 for take in splits}) > 1:
        rare_counts[1::2] = len(values)  # a heap's parity then says nothing about its parts'
    rare_counts[:2] = len(values)
    best = int(rare_counts.argmin())
    if rare_counts[best] * LEAST_RARITY * max(1, int(values.max()) // 256) > len(values):
        return SparseSpace()
    return SparseSpace(best >> 1, bool(best & 1), splits[0])


def _hadamard(counts: Array) -> Array:
    """For each mask, the keys of even parity less those of odd parity."""
    for bit in range(len(counts).bit_length() - 1):
        even, odd = counts.reshape(-1, 2, 1 << bit).transpose(1, 0, 2)
        counts = np.stack([even + odd, even - odd], axis=1).ravel()
    return counts
