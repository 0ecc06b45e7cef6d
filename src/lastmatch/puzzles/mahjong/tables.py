"""The tables that give a deficiency in seven look-ups. NumPy builds them in a moment.

A suit's counts are a number in base 5. Its profile is how many tiles it lacks for each shape. Few
profiles occur, so they are numbered, and joining two of them is a table too.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lastmatch.puzzles.mahjong.shapes import (
    COMPLETE,
    HONOUR_RANKS,
    NEVER,
    SHAPES,
    SPLITS,
    SUIT_RANKS,
    targets,
)
from lastmatch.puzzles.mahjong.tiles import COPIES, FULL_HAND

BASE = COPIES + 1
REFUSED = -1  # in place of a deficiency

Bytes = NDArray[np.uint8]
Numbers = NDArray[np.uint16]


class Tables(NamedTuple):
    """The deficiency is `whole[melds, three_suits[two_suits[m, p], s], z]`, by profile numbers."""

    suit: Numbers
    honours: Numbers
    two_suits: Numbers
    three_suits: Numbers
    whole: Numbers


@cache
def tables() -> Tables:
    """The tables, built once in a process."""
    suit, suit_profiles = _suit_table(SUIT_RANKS)
    honours, honour_profiles = _suit_table(HONOUR_RANKS)
    two_suits, two_profiles = _numbered(_joined(suit_profiles, suit_profiles))
    three_suits, three_profiles = _numbered(_joined(two_profiles, suit_profiles))
    whole = _joined(three_profiles, honour_profiles)[COMPLETE].astype(np.uint16)
    return Tables(suit, honours, two_suits, three_suits, whole)


def _suit_table(ranks: int) -> tuple[Numbers, Bytes]:
    """The number of each suit's profile, and the profiles."""
    size = np.zeros(1, np.uint8)
    for _ in range(ranks):
        size = np.add.outer(np.arange(BASE, dtype=np.uint8), size).ravel()
    held = np.flatnonzero(size <= FULL_HAND)
    numbers, profiles = _numbered(np.stack([_lacking(sets)[held] for sets in targets(ranks)]))
    table = np.zeros(len(size), np.uint16)
    table[held] = numbers
    return table, profiles


def _lacking(sets: Bytes) -> Bytes:
    """For every suit, the fewest tiles that it lacks to hold one of the sets."""
    ranks = len(sets)
    lacking = np.full((BASE,) * ranks, NEVER, np.uint8)
    lacking[tuple(sets)] = 0
    # Ranks go in two groups, each while it leads in memory, so that the slices are long.
    for group in (ranks // 2, ranks - ranks // 2):
        for rank in range(group):
            copies = lacking.reshape(BASE**rank, BASE, -1).swapaxes(0, 1)
            for count in range(COPIES):
                np.minimum(copies[count + 1], copies[count], out=copies[count + 1])
            for count in reversed(range(COPIES)):
                np.minimum(copies[count], copies[count + 1] + 1, out=copies[count])
        lacking = lacking.reshape(BASE**group, -1).T.copy()
    return lacking.ravel()


def _joined(left: Bytes, right: Bytes) -> Bytes:
    """The profile of each left part together with each right one."""
    return np.stack(
        [np.min([np.add.outer(left[a], right[b]) for a, b in splits], axis=0) for splits in SPLITS]
    )


def _numbered(profiles: Bytes) -> tuple[Numbers, Bytes]:
    """A number for each profile, alike for equal ones; and the profile of each number."""
    flat = profiles.reshape(SHAPES, -1)
    packed = np.zeros(flat.shape[1], np.int64)
    for lacking in flat:
        packed = packed << 4 | lacking
    _, first, numbers = np.unique(packed, return_index=True, return_inverse=True)
    return numbers.astype(np.uint16).reshape(profiles.shape[1:]), flat[:, first]
