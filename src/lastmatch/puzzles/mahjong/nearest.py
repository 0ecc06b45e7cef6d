"""A nearest complete hand, when only some tiles can be had."""

from collections.abc import Iterator
from functools import lru_cache, reduce

import numpy as np

from lastmatch.puzzles.mahjong.shapes import COMPLETE, NEVER, SPLITS, targets
from lastmatch.puzzles.mahjong.tiles import KINDS, MELDS, ORPHANS, SUITS, melds_to_make

# How many tiles are lacking, and the counts to aim at.
Aim = tuple[int, bytes]


def nearest(hand: bytes, wall: bytes, seven_pairs: bool, orphans: bool) -> Aim | None:
    """The complete hand within `hand` and `wall` that takes fewest from the wall, if any."""
    reach = bytes(held + left for held, left in zip(hand, wall, strict=True))
    by_shape = reduce(_join, (_suit_aims(hand[at], reach[at]) for at in SUITS.values()))
    melds = melds_to_make(hand)
    aims = [by_shape[COMPLETE][melds]]
    for target in _special_hands(hand, reach, seven_pairs, orphans) if melds == MELDS else ():
        if all(wanted <= most for wanted, most in zip(target, reach, strict=True)):
            aims.append((sum(lacked(hand, target)), target))
    best = min(aims, key=lambda aim: aim[0])
    return best if best[0] < NEVER else None


def lacked(hand: bytes, target: bytes) -> bytes:
    """The tiles of the target that are not in the hand."""
    return bytes(max(0, wanted - held) for held, wanted in zip(hand, target, strict=True))


@lru_cache(maxsize=4096)
def _suit_aims(held: bytes, reach: bytes) -> tuple[Aim, ...]:
    """The nearest set of each shape in one suit."""
    have, most = (np.frombuffer(counts, np.uint8)[:, None] for counts in (held, reach))
    aims = []
    for sets in targets(len(held)):
        lacking = (np.maximum(sets, have) - have).sum(axis=0, dtype=np.uint8)
        lacking[(sets > most).any(axis=0)] = NEVER
        best = lacking.argmin()
        aims.append((int(lacking[best]), sets[:, best].tobytes()))
    return tuple(aims)


@lru_cache(maxsize=4096)
def _join(left: tuple[Aim, ...], right: tuple[Aim, ...]) -> tuple[Aim, ...]:
    return tuple(
        min((left[a][0] + right[b][0], left[a][1] + right[b][1]) for a, b in splits)
        for splits in SPLITS
    )


def _special_hands(hand: bytes, reach: bytes, seven_pairs: bool, orphans: bool) -> Iterator[bytes]:
    if seven_pairs:
        paired = sorted(range(KINDS), key=lambda tile: (reach[tile] < 2, -hand[tile]))[:7]
        yield bytes(2 * (tile in paired) for tile in range(KINDS))
    if orphans:
        doubled = max(ORPHANS, key=lambda tile: (reach[tile] > 1, hand[tile]))
        yield bytes((tile in ORPHANS) + (tile == doubled) for tile in range(KINDS))
