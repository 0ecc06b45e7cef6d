"""Keeping the garbage collector's pauses short, since each one stops every game."""

from __future__ import annotations

import asyncio
import gc
from itertools import count

YOUNG_SECONDS = 0.2
ROUNDS_BETWEEN_FULL = 3000


async def collect_little_and_often() -> None:
    """Python collects by the net growth in objects, which under steady play is nil.

    Left alone, young objects pile up for minutes and then cost one pause of half a second.
    """
    for round_number in count(1):
        await asyncio.sleep(YOUNG_SECONDS)
        gc.collect(1 if round_number % ROUNDS_BETWEEN_FULL else 2)
