"""What tiles.py tells tile_kernel.py.

A *probe* stands for one option of every heap: the value so far `back`, XOR a constant. Taking k is
the probe (k, 0). Taking k and splitting off a heap of a is (k + a, values[a]). A *far* probe
reaches behind all the tiles that are being worked on. Far probes read *codes*, not values (see
sparse_space.py); in a game with no mask these are the same.
"""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from lastmatch.native.kernels import Bytes, Ints, Longs


class Shared(IntEnum):
    """The numbers in `Job.shared`. Only the thread that settles heaps writes them, but for HALT."""

    DONE = 0  # the first heap that is not filled
    HALT = 1
    ADDED = 2  # single probes, for new rare heaps
    MISSED = 3  # heaps for which the net overlooked too much
    DEEPEST = 4  # the largest part that the search of all splits needed


class Halt(IntEnum):
    """Why a job ended early."""

    NEW_PROBES = 1  # which must be listed as far ones
    MISFIT = 2  # the next value is past `top` or `largest`
    STALLED = 3  # a thread was kept waiting


class Job(NamedTuple):
    """The heaps from `start` to `stop`, for all the threads."""

    start: int
    stop: int
    threads: int
    shared: Longs

    values: Bytes
    wide_values: int  # 1 if each has two bytes
    largest: int  # the largest value that may be written

    codes: Bytes  # from heap `origin` on
    origin: int
    wide: int
    flag: int  # marks a rare heap's code. If it is 0 then `codes` has no rare heap
    top: int  # no index from here on is tracked
    decoding: Ints  # the value of each index to `top`: first of even parity, then of odd
    odd_heaps: int
    has_common: int

    wholes: Longs  # from `start` on, and then one past `stop`
    splits: Longs
    split_count: int
    unequal: int
    # Runs of TILE parts in which to look for a rare value first: the take and the largest part.
    runs: Longs
    run_codes: Bytes  # from the largest part down
    run_count: int

    # Probes that are tried for one heap at a time, as back and XOR. The takes come first.
    singles: Longs
    single_count: int
    take_count: int
    room: int  # for more

    far_offsets: Longs  # all the far probes, as in a net
    far_xors: Ints
    far_count: int
    exact_below: int  # the net of common values misses no far option below this index


class Net(NamedTuple):
    """Far probes, and the bands in which their options are looked up."""

    offsets: Longs  # in bytes
    xors: Ints  # each repeated to fill four bytes
    probes: int
    bands: int
    sorts: int
    slots: Longs  # if it sorts: the offsets in a pile that are looked up, band after band
    starts: Longs  # where each band's slots start


class Desk(NamedTuple):
    """One thread's scratch space."""

    thread: int
    pile: Bytes
    common: Bytes  # 16 bits for each band and lane: the indexes that are known to be options
    rare: Bytes
    suspects: Bytes
    distances: Bytes  # 0 for each suspect that is an option
    sure_below: Longs  # for each lane: `common` misses no far option below this index
    guesses: Longs  # for each lane: every smaller common index is an option
