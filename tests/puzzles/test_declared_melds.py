"""Mahjong hands that are short by their declared melds."""

import json
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from random import Random

import numpy as np
import pytest

from lastmatch.puzzles.mahjong import Hand, deficiencies, deficiency
from lastmatch.puzzles.mahjong.tiles import NAMES
from tests.puzzles.test_mahjong import chance, complete, counts_of, tiles_of, without

MELDS = [(t,) * 3 for t in range(34)] + [(t, t + 1, t + 2) for t in range(27) if t % 9 < 7]
SPECIAL = {"seven_pairs": True, "orphans": True}


@cache
def complete_hands(melds):
    """Every complete hand with so many melds of its own: a row a tile, a column a hand."""
    chosen = np.array(list(combinations_with_replacement(range(len(MELDS)), melds)), int)
    bare = np.array([*map(counts_of, MELDS)], np.int8)[chosen].sum(axis=1, dtype=np.int8)
    hands = (bare[:, None] + 2 * np.eye(34, dtype=np.int8)).reshape(-1, 34)
    return hands[hands.max(axis=1) <= 4].T.copy()


@pytest.mark.parametrize("size", [1, 2, 4, 5, 7, 8, 10, 11])
def test_the_deficiency_is_the_distance_to_the_nearest_of_all_complete_hands(size):
    rng = Random(size)
    pools = [range(34), range(9), range(3), range(27, 30), [0, 8, 9, 17, *range(27, 34)]]
    hands = [sorted(rng.sample([*rng.choice(pools)] * 4, size)) for _ in range(40)]
    targets, whole = complete_hands(size // 3), size // 3 * 3 + 2
    mixed = deficiencies([*map(counts_of, hands), [2] * 7 + [0] * 27], **SPECIAL)
    assert mixed[-1] == 0
    for tiles, batched in zip(hands, mixed, strict=False):
        kept = sum(np.minimum(targets[tile], count) for tile, count in Counter(tiles).items())
        hand = Hand(counts_of(tiles), **SPECIAL)
        assert whole - kept.max() == batched == hand.deficiency, hand
        assert deficiency(hand.tiles, **SPECIAL) == hand.deficiency
        assert hand.declared == 4 - size // 3
        assert complete(tiles_of(hand.nearest))
        assert len(without(tiles_of(hand.nearest), tiles)) == hand.deficiency


@pytest.mark.parametrize(
    ("text", "available"),
    [
        ("12m", "1223m"),
        ("1135m9p", "1246m9p"),
        ("2345m11p45s", "25m1p36s"),
        ("1122m3344p556z", "12m3p5z"),
    ],
)
def test_chances_equal_trying_every_change(text, available):
    held, wall = tiles_of(text), tiles_of(available)
    for changes in (1, 2, 3):
        discards = Hand(text, available=available, **SPECIAL).discards(changes)
        assert {discard.tile: discard.chance for discard in discards} == {
            NAMES[tile]: chance(held, wall, changes, tile) for tile in held
        }


def test_a_short_hand_that_waits_only_draws():
    [wait] = Hand("11p45s", seen="333s").discards()
    assert (wait.tile, wait.improving) == (None, {"3s": 1, "6s": 4})


def test_the_command_and_the_batch_take_short_hands(run):
    assert "2 melds count as declared" in run("mahjong", "2345m11p45s").output
    lines = run("mahjong", "--batch", input='5z\n,,\n"123m11p"\n123m\n', code=2).stdout.splitlines()
    assert [json.loads(line).get("deficiency") for line in lines] == [1, 0, None]
