"""The values of CUT, from the XORs that each heap can make in each number of pieces.

Bit x of sets[pieces - 2, heap] says that some partition of the heap into that many pieces has
values whose XOR is x. That avoids listing partitions, but takes memory for heaps times values.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.heaps.arrays import Array
from lastmatch.heaps.engines.sizes import WORD
from lastmatch.heaps.rules.cut import Cut
from lastmatch.heaps.rules.heap_rule import Leftover
from lastmatch.native.kernels import Kernel

GATHER_SETS = Kernel("lastmatch.heaps.engines.cut_kernel", "gather_sets")


def set_bytes(rule: Cut, count: int) -> int:
    """Roughly the memory for this many heaps, if values grow half as fast as heaps."""
    return rule.cuts[-1] * count * count // 8


class CutSets:
    """Fills values of any width, in NumPy until it is told to go `compiled`."""

    def __init__(self, rule: Cut) -> None:
        self.compiled = False
        self._rule = rule
        self._most_pieces = rule.cuts[-1] + 1
        self._sets = np.zeros((rule.cuts[-1], 0, 1), np.int64)
        self._gathered = 0

    def seconds(self, stop: int) -> float:
        """Roughly how long the heaps below `stop` would take in NumPy."""
        return stop * (self._most_pieces * 2e-5 + stop * stop * 5e-10 * (self._most_pieces > 2))

    def fill(self, values: Array, start: int, stop: int, budget: Budget) -> int:
        """Fill values[start:stop], and return the first heap whose value did not fit."""
        self._catch_up(values, start, budget)
        chosen = [cuts - 1 for cuts in self._rule.cuts]
        for heap in range(start, stop):
            self._gather(values, heap, self._most_pieces, budget)
            words = np.bitwise_or.reduce(self._sets[chosen, heap]).astype("<i8")
            options = int.from_bytes(words.tobytes(), "little")
            value = (~options & options + 1).bit_length() - 1
            if value > np.iinfo(values.dtype).max:
                return heap
            values[heap] = value
        return stop

    def partitions(self, values: Array, heap: int, xor: int, budget: Budget) -> Iterator[Leftover]:
        """Every leftover of the heap whose values have this XOR."""

        def search(total: int, pieces: int, xor: int, least: int) -> Iterator[Leftover]:
            budget.check()
            parts = np.arange(least, total // pieces + 1)
            needed = values[parts].astype(np.int64) ^ xor
            for part in parts[self._makes(values, total - parts, pieces - 1, needed)].tolist():
                if pieces == 2:
                    yield part, total - part
                else:
                    rests = search(total - part, pieces - 1, xor ^ int(values[part]), part)
                    yield from ((part, *rest) for rest in rests)

        self._catch_up(values, heap, budget)
        self._make_room(values, heap)
        if xor < self._sets.shape[2] * WORD:
            for cuts in self._rule.cuts:
                yield from search(heap, cuts + 1, xor, 1)

    def _makes(self, values: Array, heaps: Array, pieces: int, xors: Array) -> Array:
        if pieces == 1:
            return np.asarray(values[heaps] == xors)
        return np.asarray(self._sets[pieces - 2, heaps, xors // WORD] >> xors % WORD & 1, bool)

    def _catch_up(self, values: Array, stop: int, budget: Budget) -> None:
        """Heaps whose values came from elsewhere still need the sets that later heaps build on."""
        for heap in range(self._gathered, stop):
            budget.check()
            self._gather(values, heap, self._most_pieces - 1, budget)

    def _make_room(self, values: Array, heap: int) -> None:
        _, rows, words = self._sets.shape
        largest = int(values[:heap].max(initial=0))
        needed = max(words, (1 << largest.bit_length()) // WORD)
        if heap >= rows or needed > words:
            more = (heap // 4 + 64) * (heap >= rows)
            self._sets = np.pad(self._sets, ((0, 0), (0, more), (0, needed - words)))

    def _gather(self, values: Array, heap: int, most_pieces: int, budget: Budget) -> None:
        self._make_room(values, heap)
        if self.compiled:
            scratch = np.zeros((WORD, self._sets.shape[2]), np.int64)
            wide = values[:heap].astype(np.int64)  # one type, so one compilation
            GATHER_SETS(budget, self._sets, wide, heap, most_pieces, scratch)
        else:
            for pieces in range(2, min(most_pieces, heap) + 1):
                self._sets[pieces - 2, heap] = self._plain_set(values, heap, pieces)
        self._gathered = heap + 1

    def _plain_set(self, values: Array, heap: int, pieces: int) -> Array:
        parts = np.arange(1, heap // pieces + 1)
        made = np.zeros(self._sets.shape[2] * WORD, bool)
        if pieces == 2:
            made[values[parts] ^ values[heap - parts]] = True
        else:
            rests = self._sets[pieces - 3, heap - parts].astype("<i8").view(np.uint8)
            rows, xors = np.unpackbits(rests, axis=1, bitorder="little").nonzero()
            made[xors ^ values[parts][rows]] = True
        return np.packbits(made, bitorder="little").view("<i8")
