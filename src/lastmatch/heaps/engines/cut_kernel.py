"""The compiled loop for CUT. The sets are laid out as cut_sets.py describes."""

from __future__ import annotations

import numpy as np

from lastmatch.heaps.arrays import Array
from lastmatch.heaps.engines.sizes import WORD
from lastmatch.native.compiling import kernel

# For each bit of a position within a word, the positions where that bit is clear.
_LOWER_HALVES = (
    0x5555555555555555,
    0x3333333333333333,
    0x0F0F0F0F0F0F0F0F,
    0x00FF00FF00FF00FF,
    0x0000FFFF0000FFFF,
    0x00000000FFFFFFFF,
)


@kernel
def _xor_positions(word: int, xor: int) -> int:
    """Move bit b of the word to b ^ xor."""
    for bit in range(len(_LOWER_HALVES)):
        if xor >> bit & 1:
            lower, distance = _LOWER_HALVES[bit], 1 << bit
            word = (word & lower) << distance | word >> distance & lower
    return word


@kernel
def gather_sets(sets: Array, values: Array, heap: int, most_pieces: int, rows: Array) -> int:
    """Fill the heap's sets for 2 to `most_pieces` pieces. `rows` is WORD rows of scratch."""
    words = sets.shape[2]
    for part in range(1, heap // 2 + 1):
        xor = values[part] ^ values[heap - part]
        sets[0, heap, xor // WORD] |= 1 << xor % WORD
    for pieces in range(3, most_pieces + 1):
        # Whole words move first. Moves within a word then cost once for each of the 64 kinds.
        for part in range(1, heap // pieces + 1):
            rest, row = sets[pieces - 3, heap - part], rows[values[part] % WORD]
            jump = np.uint64(values[part] // WORD)
            for word in range(np.uint64(words)):
                row[word ^ jump] |= rest[word]
        for xor in range(WORD):
            for index in range(words):
                sets[pieces - 2, heap, index] |= _xor_positions(rows[xor, index], xor)
                rows[xor, index] = 0
    return 0
