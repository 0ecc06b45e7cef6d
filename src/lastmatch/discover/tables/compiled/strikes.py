"""How a loss strikes out the positions that move to it, worked out from the rules."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from lastmatch.discover.tables.compiled.order import Order
from lastmatch.discover.tables.compiled.projections import Projection, primed, projection
from lastmatch.discover.tables.compiled.shapes import after, inside, named_sides
from lastmatch.discover.tables.planning import Step, last_run, plan_for
from lastmatch.discover.tables.sums import Sum, sum_of
from lastmatch.discover.terms.definition import Definition, Move
from lastmatch.discover.terms.tree import TRUE, Term, at_most, equal, every, name, negate


@dataclass(frozen=True)
class Lines:
    """The bits that the projections with the same `keys` and `able` share.

    `slope` is how far the last key moves with each step along a row, if nothing else changes there.
    Each of the `sources` comes with an arrangement of a loss's heaps that its move may leave.
    """

    keys: tuple[Term, ...]
    able: Term
    slope: int | None
    sources: list[tuple[Projection, tuple[int, ...]]]

    def strands(self, key: int) -> int:
        """A steep key is stored by its remainders, so that a row's bits lie side by side."""
        return (self.slope or 1) if key == len(self.keys) - 1 else 1

    @property
    def has_jumps(self) -> bool:
        """Whether every row reads the same bits, so that it pays to note their long runs."""
        return bool(self.slope) and len(self.keys) == 1


@dataclass(frozen=True)
class Parents:
    """A way to some positions that move to a loss: to each, or to a `stretch` of a row at once.

    A stretch is its first position, and the row's heap at its last. A *tail* ends with the row.
    """

    way: tuple[Step, ...]
    stretch: tuple[list[Term], Term] | None = None
    is_tail: bool = False


class Strikes:
    """It raises NotCompiledError for a game that has no `Order`."""

    def __init__(self, definition: Definition, symmetric: bool) -> None:
        names = definition.signature.names
        self.definition, self.order = definition, Order(definition, symmetric)
        self.heaps, self.later = [*map(name, names)], [name(primed(heap)) for heap in names]
        self.sides = [*map(name, named_sides([0] * len(names)))]
        self.axes = self.order.axes or [*range(len(names))]
        self.parents: list[Parents] = []
        last = self.heaps[self.axes[-1]]
        shared: dict[tuple[tuple[Term, ...], Term], Lines] = {}
        for i, move in enumerate(definition.moves):
            if found := projection(move, definition, self.order):
                found = found.along(last)
                *others, slope = [0, *(sum_of(key).factors.get(last, 0) for key in found.keys)]
                steady = self.order.axes and found.able == TRUE and not any(others)
                lines = Lines(found.keys, found.able, slope if steady else None, [])
                lines = shared.setdefault((found.keys, found.able), lines)
                lines.sources.extend((found, way) for way in self.order.arrangements(i))
            else:
                self.parents += self._parents(move)
        self.lines = [*shared.values()]
        self.has_tails = any(each.is_tail for each in self.parents)
        self.sets_bits = not all(each.is_tail for each in self.parents)

    def _parents(self, move: Move) -> Iterator[Parents]:
        signature, axis = self.definition.signature, self.axes[-1]
        arrives = map(equal, after(move, signature.names), self.later)
        playing = inside(self.heaps, self.sides), negate(self.definition.over)
        given = [
            *(at_most(1, name(n)) for n in signature.parameters),
            inside(self.later, self.sides),
        ]
        condition = every([*arrives, move.guard, *playing])
        in_rows = self.order.axes and not self.order.sorted_heaps
        for way in plan_for(condition, (*move.amounts, *signature.names), given):
            run = last_run(way, self.heaps) if in_rows else None
            if not run or any(abs(slope) != (i == axis) for i, (slope, _) in enumerate(run[2])):
                yield Parents(way)
                continue
            before, walk, courses = run
            (slope, start), first = courses[axis], [start for _, start in courses]
            ends = [start, (sum_of(start) + sum_of(walk.high - walk.low) * slope).term]
            first[axis], high = ends[::slope]
            yield Parents(before, (first, high), sum_of(self.sides[axis] - high) == Sum({}, 1))
