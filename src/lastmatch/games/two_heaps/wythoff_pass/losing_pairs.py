"""The lost positions of Wythoff's game with a pass, at any size.

An automaton reads a heap's Fibonacci digits. If the heap is the smaller of a lost pair, it says how
far the larger is from `shifted(heap)`. The table is proved by certificate
(docs/explanations/heap-proofs.md).
"""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from lastmatch.games.two_heaps.wythoff import Pair, times_phi

TABLE_FILE = Path(__file__).with_name("losing_pairs.json")
VERSION = 1


@cache
def states() -> list[tuple[int, int | None, int | None]]:
    """For each state: the next after a 0, the next after a 1 if one can follow, and the offset."""
    return [tuple(row) for row in json.loads(TABLE_FILE.read_text("utf-8"))["states"]]


@cache
def largest_offset() -> int:
    """How far a larger heap can be from the smaller one `shifted`."""
    return max(abs(offset or 0) for _, _, offset in states())


def shifted(number: int) -> int:
    """The number with a 0 written after its Fibonacci digits: within 1 of it times phi."""
    return times_phi(number + 1) - 1


def larger_heap(low: int) -> int | None:
    """The other heap of the lost pair in which this is the smaller, if there is such a pair."""
    place, above = 1, 2
    while above <= low:
        place, above = above, place + above
    table, state, rest = states(), 0, low
    while above > 1:
        if rest >= place:
            state, rest = table[state][1] or 0, rest - place
        else:
            state = table[state][0]
        place, above = above - place, place
    offset = table[state][2]
    return None if offset is None else shifted(low) + offset


def _pairs_near(guess: int) -> Iterator[Pair]:
    """The lost pairs whose smaller heap is as near to the guess as the offsets require."""
    reach = 2 * (largest_offset() + 1) + 1
    for low in sorted(
        range(max(0, guess - reach), guess + reach + 1), key=lambda n: abs(n - guess)
    ):
        if (high := larger_heap(low)) is not None:
            yield low, high


def partner_with_pass(heap: int) -> int:
    """The one other heap that makes a lost position with this one."""
    if (high := larger_heap(heap)) is not None:
        return high
    return next(low for low, high in _pairs_near(times_phi(heap) - heap) if high == heap)


def pair_with_gap(gap: int) -> Pair | None:
    """The lost position whose second heap is larger by `gap`, if there is one."""
    return next(
        ((low, high) for low, high in _pairs_near(times_phi(gap)) if high - low == gap), None
    )
