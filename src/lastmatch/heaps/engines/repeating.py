"""When the values of a sparse game must go on repeating, so that they can be copied.

Let no heap past `last_rare` be rare, and let the last W values equal those p heaps earlier, where
no rare heap is among either. Suppose that each of the last p heaps reaches every value below its
own by a move that leaves a heap at most W smaller. If W is also at least `last_rare` plus the
largest take, then the next heap has the value of the one p before it, and all of this holds again.
docs/explanations/heap-methods.md has the proof.
"""

import numpy as np

from lastmatch.core.repeats import shift_of_end
from lastmatch.heaps.arrays import Array
from lastmatch.heaps.engines import sparse_space

# A look covers the last so-manieth of the table, once that much is new. Some cover all of it.
SHARE_A_LOOK = 16
LOOKS_A_FULL_LOOK = 8


class Repeating:
    """Watches a table grow. Once it has found a `period`, it can fill in the rest."""

    def __init__(self, most_taken: int) -> None:
        self.period = 0
        self._most_taken = most_taken
        self._depths: list[tuple[int, int]] = []  # each job's end, and the largest part it needed
        self._noted_from = self._noted_to = 0
        self._looks = self._next_look = 0

    def note(self, start: int, stop: int, deepest: int) -> None:
        """The kernel filled these heaps, and needed no larger part, other than a witness."""
        if start != self._noted_to:
            self._noted_from, self._depths = start, []
        self._noted_to = stop
        self._depths.append((stop, max(deepest, sparse_space.WITNESSES_BELOW)))

    def look(self, known: Array, last_rare: int) -> None:
        """Now and then, look for a period that meets the conditions."""
        count = len(known)
        if count < self._next_look or count != self._noted_to:
            return
        self._looks, self._next_look = self._looks + 1, count + count // SHARE_A_LOOK
        window = self._window(count - 1, last_rare)
        span = count // SHARE_A_LOOK if self._looks % LOOKS_A_FULL_LOOK else count
        first = max(count - span - window, last_rare + 1, self._noted_from - window)
        shift = shift_of_end(known[first:].tobytes(), window * known.itemsize) // known.itemsize
        if shift and self._must_go_on(known, shift, last_rare):
            self.period = shift

    def _window(self, first: int, last_rare: int) -> int:
        deepest = max(depth for stop, depth in self._depths if stop > first)
        return max(deepest, last_rare) + self._most_taken

    def _must_go_on(self, known: Array, period: int, last_rare: int) -> bool:
        first = len(known) - period
        window = self._window(first, last_rare)
        if first < self._noted_from or first - window <= last_rare:
            return False
        return np.array_equal(known[first - window : first], known[-window:])

    def fill(self, values: Array, start: int, stop: int) -> None:
        """Fill values[start:stop], for a start no earlier than where the period was found."""
        while start < stop:
            back = self.period * (1 + (start - self._noted_to) // self.period)
            count = min(back, stop - start)
            values[start : start + count] = values[start - back : start - back + count]
            start += count
