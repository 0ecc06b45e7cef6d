"""The fast engine for games that take from a heap or split it in two: it feeds tile_kernel.py."""

from __future__ import annotations

from bisect import bisect_left
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from lastmatch.core.budget import Budget
from lastmatch.heaps.arrays import Array
from lastmatch.heaps.engines.sizes import PAGE, ROWS_A_PAGE, TILE
from lastmatch.heaps.engines.sparse_space import SparseSpace, sparse_space
from lastmatch.heaps.rules.heap_rule import TakeAndBreak
from lastmatch.native.kernels import Kernel

FILL = Kernel("lastmatch.heaps.engines.tile_kernel", "fill")
GATHER_AHEAD = Kernel("lastmatch.heaps.engines.tile_kernel", "gather_ahead")

# Heaps for each call of the kernel. Each block of a subtraction game reads the whole table once.
TAKING_BLOCK = 1 << 16
SPLITTING_BLOCK = 1 << 13
FEWEST_PROBES_AHEAD = 64
WORK_A_THREAD = 1 << 26  # heaps times probes times words: about 2 ms


class Tiles:
    """Fills values of one or two bytes, from heap TILE on."""

    def __init__(self, rule: TakeAndBreak, threads: int) -> None:
        self._rule = rule
        self._threads = threads
        self._pool = ThreadPoolExecutor(threads)
        self._splits = np.array(rule.splits, np.int64)
        self._hotspots = np.array(rule.hotspots, np.int64)
        self._planned_to = 0

    def fill(self, values: Array, start: int, stop: int, budget: Budget) -> int:
        """Fill values[start:stop], and return the first heap whose value did not fit."""
        # While the kernel runs a hotspot holds a value too large to matter: no move counts it.
        hidden = self._hotspots[self._hotspots < start]
        true_values = values[hidden]
        values[hidden] = np.iinfo(values.dtype).max
        try:
            while start < stop:
                end = min(stop, start + (SPLITTING_BLOCK if self._rule.splits else TAKING_BLOCK))
                start = self._fill_block(values, start, end, budget)
                if start < end:
                    break
        finally:
            values[hidden] = true_values
        return start

    def _fill_block(self, values: Array, start: int, stop: int, budget: Budget) -> int:
        room = len(self._backs) - self._used[0] if self._planned_to else 0
        if stop > self._planned_to or room < (stop - start) * len(self._splits):
            self._plan(values[:start], max(stop, 2 * start))
        pages = (np.iinfo(values.dtype).max + 1) // PAGE - bool(len(self._hotspots))
        return FILL(
            budget,
            *(values, start, stop, self._backs, self._xors, self._used, self._wholes),
            *(self._splits, self._rule.unequal, self._space.mask, self._space.odd_heaps),
            *self._gather_ahead(values, start, stop, budget),
            np.empty((pages * ROWS_A_PAGE, TILE), np.int64),
        )

    def _plan(self, known: Array, limit: int) -> None:
        """Choose the mask and list the probes, for heaps below the limit."""
        rule = self._rule
        takes = rule.takes(limit)
        self._space = SparseSpace(0, False, takes[:0])
        if rule.splits:
            self._space = sparse_space(known, rule.splits)
        parts = self._space.parts
        backs = np.concatenate([takes, *(parts + take for take in rule.splits)])
        xors = np.concatenate([np.zeros(len(takes), np.uint32), *[known[parts]] * len(rule.splits)])
        order = np.argsort(backs, kind="stable")
        room = (0, (2 * SPLITTING_BLOCK + len(parts) // 2) * len(rule.splits))
        self._backs, self._xors = np.pad(backs[order], room), np.pad(xors[order], room)
        self._used = np.array([len(backs)], np.int64)
        self._wholes = rule.wholes(limit)
        self._planned_to = limit

    def _gather_ahead(
        self, values: Array, start: int, stop: int, budget: Budget
    ) -> tuple[Array, int, int]:
        """Takes that reach behind the whole block do not wait on it, so threads can share them."""
        tiles = -(-(stop - start) // TILE)
        takes = self._backs[: 0 if self._rule.splits else None]
        first, last = bisect_left(takes, tiles * TILE), bisect_left(takes, start)
        if last - first < FEWEST_PROBES_AHEAD:
            return np.empty((0, 0, TILE), np.int64), 0, 0
        recent = values[start - tiles * TILE : start].reshape(tiles, TILE).max(axis=1)
        usual = int(np.sort(recent)[tiles // 2])
        pages = 1 if usual == np.iinfo(values.dtype).max else usual // PAGE + 1
        ahead = np.zeros((tiles, pages * ROWS_A_PAGE, TILE), np.int64)
        shares = min(self._threads, 1 + ahead.size * (last - first) // WORK_A_THREAD)
        step = -(-tiles // shares)

        def gather(tile: int) -> int:
            part = ahead[tile : tile + step]
            return GATHER_AHEAD(budget, part, values, start + tile * TILE, takes[first:last])

        others = [self._pool.submit(gather, tile) for tile in range(step, tiles, step)]
        gather(0)
        for other in others:
            other.result()
        return ahead, first, last
