"""The deficiency by table, when every tile outside the hand is available."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lastmatch.core.errors import InputError
from lastmatch.core.text.messages import say
from lastmatch.native.kernels import Kernel
from lastmatch.puzzles.mahjong.tables import BASE, REFUSED, tables
from lastmatch.puzzles.mahjong.tiles import (
    FULL_HAND,
    KINDS,
    MELDS,
    ORPHANS,
    SUITED,
    Tiles,
    melds_to_make,
    read_hand,
    wrong_counts,
)

LOOK_UP = Kernel("lastmatch.puzzles.mahjong.kernel", "look_up")
_DIGITS = bytes.maketrans(bytes(range(BASE)), b"01234")


def deficiency(hand: Tiles, *, seven_pairs: bool = False, orphans: bool = False) -> int:
    """The fewest tiles that a hand lacks. It is text, or 27 or 34 counts."""
    return lacking(read_hand(hand), seven_pairs, orphans)


def deficiencies(
    hands: ArrayLike, *, seven_pairs: bool = False, orphans: bool = False
) -> NDArray[np.int8]:
    """The deficiency of each row of 27 or 34 counts, by a compiled kernel."""
    try:
        given = np.asarray(hands)
    except ValueError:
        raise wrong_counts() from None
    if given.ndim != 2 or given.shape[1] not in (KINDS, SUITED) or given.dtype.kind not in "iu":
        raise wrong_counts()
    counts = np.ascontiguousarray(given, np.uint8)
    if given.dtype != np.uint8 and not np.array_equal(counts, given):
        raise wrong_counts()
    if given.shape[1] == SUITED:
        counts = np.pad(counts, ((0, 0), (0, KINDS - SUITED)))
    found = np.empty(len(counts), np.int8)
    LOOK_UP(None, found, counts, *tables(), bool(seven_pairs), bool(orphans))
    for row in np.flatnonzero(found == REFUSED)[:1]:
        try:
            read_hand(counts[row])
        except InputError as error:
            raise type(error)(say("Row {row}: {cause}", row=row, cause=error.message)) from None
    return found


def lacking(counts: bytes, seven_pairs: bool, orphans: bool) -> int:
    """The deficiency of counts that are known to be a hand."""
    melds = melds_to_make(counts)
    fewest = _regular()(counts, melds)
    if melds < MELDS:
        return fewest
    if seven_pairs:
        kinds = KINDS - counts.count(0)
        fewest = min(fewest, FULL_HAND - (kinds - counts.count(1)) - min(kinds, 7))
    if orphans:
        held = [counts[tile] for tile in ORPHANS if counts[tile]]
        fewest = min(fewest, FULL_HAND - len(held) - (sum(held) > len(held)))
    return fewest


@cache
def _regular() -> Callable[[bytes, int], int]:
    # Python indexes a memoryview several times as fast as an array.
    suit, honours, two_suits, three_suits, whole = (table.data for table in tables())

    def look_up(counts: bytes, melds: int) -> int:
        digits = counts.translate(_DIGITS)
        m, p = suit[int(digits[:9], BASE)], suit[int(digits[9:18], BASE)]
        s, z = suit[int(digits[18:27], BASE)], honours[int(digits[27:], BASE)]
        return whole[melds, three_suits[two_suits[m, p], s], z]

    return look_up
