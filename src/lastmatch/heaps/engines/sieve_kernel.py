"""The compiled sieve for the losing heaps of a subtraction game."""

from __future__ import annotations

import numpy as np

from lastmatch.heaps.arrays import Array
from lastmatch.native.compiling import kernel


@kernel
def mark_from_below(hot: Array, start: int, cold: Array, takes: Array, resume: Array) -> int:
    """Mark the heaps from `start` on that can move to a cold heap below `start`.

    For each take those cold heaps are one run of the list; `resume` keeps where the last run ended.
    """
    for index in range(len(takes)):
        shift = takes[index] - start
        at = np.uint64(resume[index])
        while at < len(cold) and cold[at] + shift < len(hot):
            if cold[at] + shift >= 0:
                hot[np.uint64(cold[at] + shift)] = 1
            at += np.uint64(1)
        resume[index] = at
    return 0


@kernel
def sift(hot: Array, takes: Array) -> int:
    """Going up, mark every heap that can move to an unmarked one."""
    for heap in range(len(hot)):
        if not hot[heap]:
            for take in takes:
                if heap + take >= len(hot):
                    break
                hot[heap + take] = 1
    return 0
