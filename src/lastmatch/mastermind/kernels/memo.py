"""What is known of each set's least total, in a table that all threads share without locks.

A finding is one number: the total or a lower bound, a bit that says which, and the guess.
A set's 64-bit mark is stored XOR the finding, so that a torn entry matches no set.
"""

from __future__ import annotations

from typing import Any

from numba import extending, types

from lastmatch.mastermind.kernels.work import NEVER, TOTAL_SHIFT, Work
from lastmatch.native.compiling import typed_kernel
from lastmatch.native.kernels import Ints
from lastmatch.native.vectors import advance, prefetch, watch

EXACT = 1 << 22
GUESS_BITS = EXACT - 1
BUCKET = 8  # four entries of two numbers: one cache line


def _fetch(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    prefetch(builder, arguments[0])


# Starts to read an address, so that the waits for several entries overlap.
fetch = extending.intrinsic(lambda typing, address: (types.void(address), _fetch))


@typed_kernel
def scramble(number: int) -> int:
    """A hash of a number, by the multipliers of SplitMix64."""
    number = (number + 1) * -0x61C8864680B583EB
    number = (number ^ number >> 30 & 0x3FFFFFFFF) * -0x40A7B892E31B1A47
    number = (number ^ number >> 27 & 0x1FFFFFFFFF) * -0x6B2FB644ECCEEE15
    return number ^ number >> 31 & 0x1FFFFFFFF


@typed_kernel
def name_of(w: Work, level: int, secrets: Ints, n: int) -> tuple[int, int]:
    """Two hashes of a set and any limit on the guesses left: its place, and its mark there."""
    place = mark = scramble(-2 - (w.question[0] - level) * w.stride)
    for i in range(n):
        place += scramble(secrets[i])
        mark ^= scramble(secrets[i])
    return (place >> 32 & w.memo_mask) * BUCKET, mark


@typed_kernel
def name_with(w: Work, name: tuple[int, int], guess: int) -> tuple[int, int]:
    """The name of a set together with a guess."""
    return name[0] ^ (guess + 1 & w.memo_mask) * BUCKET, name[1] ^ scramble(guess + NEVER)


@typed_kernel
def finding(total: int, exact: bool, guess: int) -> int:
    """Three facts as one number. Of two findings about a set, the larger says more."""
    return min(total, NEVER) << TOTAL_SHIFT | exact * EXACT | guess


@typed_kernel
def recall(w: Work, name: tuple[int, int]) -> int:
    """The finding about a set, or 0."""
    bucket, mark = advance(w.memo, name[0]), name[1]
    for entry in range(0, BUCKET, 2):
        found: int = watch(advance(bucket, entry + 1))
        if watch(advance(bucket, entry)) ^ found == mark:
            return found
    return 0


@typed_kernel
def remember(w: Work, name: tuple[int, int], found: int) -> None:
    """Keep a finding, in place of the smallest set's. One made after a stop may be false."""
    if watch(w.stop):
        return
    bucket, mark = advance(w.memo, name[0]), name[1]
    place = 0
    for entry in range(0, BUCKET, 2):
        old = watch(advance(bucket, entry + 1))
        if watch(advance(bucket, entry)) ^ old == mark:
            place, found = entry, max(found, old)
            break
        if old < bucket[place + 1]:
            place = entry
    bucket[place], bucket[place + 1] = mark ^ found, found
