"""The compiled loop behind `deficiencies`."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from lastmatch.native.compiling import kernel
from lastmatch.puzzles.mahjong.tables import BASE, REFUSED, Numbers
from lastmatch.puzzles.mahjong.tiles import COPIES, FULL_HAND, KINDS, MELD, MELDS, ORPHANS


@kernel
def look_up(
    found: NDArray[np.int8],
    hands: NDArray[np.uint8],
    suit: Numbers,
    honours: Numbers,
    two_suits: Numbers,
    three_suits: Numbers,
    whole: Numbers,
    seven_pairs: bool,
    orphans: bool,
) -> int:
    """Fill `found` with the deficiency of each row of 34 counts, or REFUSED if it is not a hand."""
    for row in range(len(hands)):
        size = most = pairs = kinds = 0
        for tile in range(KINDS):
            count = int(hands[row, tile])
            size += count
            most = max(most, count)
            pairs += count > 1
            kinds += count > 0
        melds = MELDS if size >= FULL_HAND - 1 else size // MELD
        if most > COPIES or size > FULL_HAND or size == melds * MELD:
            found[row] = REFUSED
            continue
        m = p = s = z = 0
        for rank in range(9):
            m = m * BASE + hands[row, rank]
            p = p * BASE + hands[row, 9 + rank]
            s = s * BASE + hands[row, 18 + rank]
        for rank in range(7):
            z = z * BASE + hands[row, 27 + rank]
        suits = three_suits[two_suits[suit[np.uint64(m)], suit[np.uint64(p)]], suit[np.uint64(s)]]
        lacking = int(whole[np.uint64(melds), suits, honours[np.uint64(z)]])
        if seven_pairs and melds == MELDS:
            lacking = min(lacking, FULL_HAND - pairs - min(kinds, 7))
        if orphans and melds == MELDS:
            held = copies = 0
            for tile in ORPHANS:
                held += hands[row, tile] > 0
                copies += hands[row, tile]
            lacking = min(lacking, FULL_HAND - held - (copies > held))
        found[row] = lacking
    return 0
