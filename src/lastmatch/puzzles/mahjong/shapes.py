"""What one suit can give to a complete hand. A shape is 2 * melds + pairs, from 0 to 9."""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from lastmatch.puzzles.mahjong.tiles import COPIES

SHAPES = 10
COMPLETE = slice(1, SHAPES, 2)  # the shapes with a pair, by their number of melds
SUIT_RANKS = 9
HONOUR_RANKS = 7
# More than any hand can lack, and small enough that four of them fit in a byte.
NEVER = 50

# The ways to share a shape between two parts, of which only one can have the pair.
SPLITS = [
    [(part, shape - part) for part in range(shape + 1) if part % 2 <= shape % 2]
    for shape in range(SHAPES)
]


@cache
def targets(ranks: int) -> list[NDArray[np.uint8]]:
    """By shape, every set of tiles of one suit that has it: a row a rank, a column a set."""
    single = np.eye(ranks, dtype=np.uint8)
    runs = single[:-2] + single[1:-1] + single[2:] if ranks == SUIT_RANKS else single[:0]
    melds = np.concatenate([runs, 3 * single])
    found = []
    for count in range(SHAPES // 2):
        chosen = np.array(list(combinations_with_replacement(range(len(melds)), count)), dtype=int)
        bare = melds[chosen].sum(axis=1, dtype=np.uint8)
        paired = (bare[:, None] + 2 * single).reshape(-1, ranks)
        found += [sets[sets.max(axis=1) <= COPIES].T.copy() for sets in (bare, paired)]
    return found
