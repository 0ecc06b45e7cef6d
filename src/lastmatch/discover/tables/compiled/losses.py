"""The losing positions that a sieve has found: a bit for each position, or a list of few."""

from __future__ import annotations

from abc import ABC, abstractmethod
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from math import prod
from mmap import mmap
from typing import TYPE_CHECKING

from lastmatch.core.budget import Budget
from lastmatch.discover.tables.compiled.code import Code
from lastmatch.discover.tables.compiled.shapes import index_of, named_sides
from lastmatch.discover.terms.definition import State
from lastmatch.discover.terms.tree import Op, Term, apply, at_most, name, number
from lastmatch.native.running import Inputs, Program, zeros

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

ROWS_AT_ONCE = 2**14
WORDS_AT_ONCE = 2**20
#: Python sorts this many numbers in the time that NumPy takes to load.
FEW_TO_SORT = 100_000


@dataclass
class Losses(ABC):
    """It answers for the positions below `sides`, whose *places* are in lexicographic order.

    If it is `folded`, only the positions whose heaps rise are recorded. The first word of the
    memory says how much of the rest the sieve has written.
    """

    sides: State
    memory: mmap
    folded: bool

    @property
    def written(self) -> int:
        """The losses that are listed, or the bits up to the latest loss."""
        return memoryview(self.memory)[:8].cast("q")[0]

    @property
    @abstractmethod
    def size(self) -> int:
        """The bytes that it keeps."""

    @abstractmethod
    def flags(self) -> NDArray[np.bool_]:
        """Whether each position is recorded as a loss."""

    @abstractmethod
    def finish(self, in_order: bool) -> None:
        """Make it ready, once the sieve has ended."""

    @abstractmethod
    def _has(self, place: int) -> bool: ...

    def answer(self, state: State, budget: Budget) -> int:
        """0 if a legal position loses, and 1 if not."""
        return int(not self._has(index_of(sorted(state) if self.folded else state, self.sides)))

    def rows(self, start: int, stop: int) -> Iterator[array[int]]:
        """The heaps of the losses between two values of `written`, some positions at a time."""
        width, listed = len(self.sides), isinstance(self, LossList)
        rows, cursor = zeros(8 * width * (ROWS_AT_ONCE + 64)), array("q", [start])
        while cursor[0] < stop:
            end = min(stop, cursor[0] + (ROWS_AT_ONCE if listed else 64 * WORDS_AT_ONCE))
            given: Inputs = {"lost": self.memory, "rows": rows, "cursor": cursor, "stop": end}
            count = _reader(width, listed).call({**given, **named_sides(self.sides)})
            yield array("q", rows[: 8 * count])


class LossBits(Losses):
    """The memory has a bit for each position."""

    @property
    def size(self) -> int:
        return len(self.memory)

    def flags(self) -> NDArray[np.bool_]:
        import numpy as np

        packed = np.frombuffer(self.memory, np.uint8, offset=8)
        bits = np.unpackbits(packed, count=prod(self.sides), bitorder="little")
        return bits.view(bool).reshape(self.sides)

    def finish(self, in_order: bool) -> None:
        memoryview(self.memory)[:8].cast("q")[0] = prod(self.sides)

    def _has(self, place: int) -> bool:
        return bool(self.memory[8 + (place >> 3)] >> (place & 7) & 1)


class LossList(Losses):
    """The memory has the place of each loss."""

    @property
    def size(self) -> int:
        return 8 * self.written

    @property
    def _places(self) -> memoryview:
        return memoryview(self.memory).cast("q")[1 : 1 + self.written]

    def flags(self) -> NDArray[np.bool_]:
        import numpy as np

        table = np.zeros(prod(self.sides), bool)
        table[np.asarray(self._places)] = True
        return table.reshape(self.sides)

    def finish(self, in_order: bool) -> None:
        if in_order:
            return
        if self.written <= FEW_TO_SORT:
            places = memoryview(array("q", sorted({*self._places})))
        else:
            import numpy as np

            every = np.asarray(self._places)
            every.sort()
            places = every[np.diff(every, prepend=-1) > 0].data.cast("B").cast("q")
        memoryview(self.memory).cast("q")[0] = len(places)
        self._places[:] = places

    def _has(self, place: int) -> bool:
        places = self._places
        found = bisect_left(places, place)
        return found < len(places) and places[found] == place


@cache
def _reader(width: int, listed: bool) -> Program:
    """It reads from the cursor towards `stop`, and gives how many numbers it wrote."""
    code, lost, stop = Code(), name("lost"), name("stop")
    *outer, last = map(name, named_sides([0] * width))
    heaps = [code.let(0) for _ in outer]
    at, count, row_start = code.load(name("cursor"), 0), code.let(0), code.let(0)

    def write(place: Term) -> None:
        with code.when(at_most(row_start + last, place)):
            rest = code.raw("udiv", place, last)
            code.set(row_start, rest * last)
            for heap, side in reversed([*zip(heaps, outer, strict=True)]):
                code.set(heap, rest if heap is heaps[0] else code.raw("urem", rest, side))
                code.set(rest, code.raw("udiv", rest, side))
        for heap in (*heaps, place - row_start):
            code.store(name("rows"), count, heap)
            code.set(count, count + 1)

    with code.unchecked(), code.repeat(at_most(at + 1, stop)) as full:
        if listed:
            write(code.load(lost, at + 1))
            code.set(at, at + 1)
        else:
            skipped = code.raw("and", at, 63)
            bits = code.let(apply(Op.MIN, number(64) - skipped, stop - at))
            word = code.raw("lshr", code.load(lost, code.raw("lshr", at, 6) + 1), skipped)
            with code.each_bit(
                code.raw("and", word, code.raw("lshr", -1, number(64) - bits))
            ) as bit:
                write(code.let(at + bit))
            code.set(at, at + bits)
            with code.when(at_most(ROWS_AT_ONCE * width, count)):
                code.jump(full)
    code.store(name("cursor"), 0, at)
    code.end(count)
    return code.program("losses")
