"""Arrays of values in the narrowest type, and the memory that they need."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lastmatch.core.budget import Budget
from lastmatch.core.errors import NotAllowedError
from lastmatch.core.text.messages import excerpt, say
from lastmatch.heaps.memory import MEGABYTE, free_megabytes

Array = NDArray[Any]

CHUNK = 1 << 16


def chunks(values: Array) -> Iterator[tuple[int, Array]]:
    """Short views with their first index, so that no temporary array is as long as the table."""
    for start in range(0, len(values), CHUNK):
        yield start, values[start : start + CHUNK]


def first_missing(options: Array) -> int:
    """The least whole number that is not in the array."""
    seen = np.zeros(len(options) + 1, bool)
    seen[options[options < len(seen)]] = True
    return int(seen.argmin())


def fits(size: int, budget: Budget) -> bool:
    """Whether both the budget and the machine have this many bytes."""
    return size < MEGABYTE or size <= min(free_megabytes(), budget.megabytes) * MEGABYTE


def check_fits(size: int, budget: Budget) -> None:
    """Refuse work that needs more bytes than there are."""
    if not fits(size, budget):
        raise NotAllowedError(
            say(
                "This table needs {needed} MB of memory, and only {free} MB can be used.",
                needed=excerpt(size // MEGABYTE + 1),
                free=min(free_megabytes(), budget.megabytes),
            )
        )
