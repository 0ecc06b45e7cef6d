"""An order of the positions in which every move leads backwards, and a region that none leaves.

All of it is deduced from the rules. Where it cannot be, there is no sieve.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, permutations

from lastmatch.discover.tables.bounds import Bounds
from lastmatch.discover.tables.compiled.shapes import pieces_of
from lastmatch.discover.tables.defined import always_true
from lastmatch.discover.tables.model import NotCompiledError
from lastmatch.discover.tables.planning import parts_of
from lastmatch.discover.tables.simplifying import simplified
from lastmatch.discover.tables.sums import Floors, Sum, facts_of, sum_of
from lastmatch.discover.terms.definition import Definition, State
from lastmatch.discover.terms.tree import Op, Term, at_most, every, name, negate, number

MOST_SPLITS = 16
_WEIGHTS = (1, 2, 3, 4, 8)

#: A weight for each heap, such that no move raises the weighted sum.
Measure = tuple[int, ...]


@dataclass(frozen=True)
class _Facts:
    """What holds whenever one kind of move is made, and the position that it leaves."""

    conditions: tuple[Term, ...]
    after: tuple[Term, ...]

    @cached_property
    def sums(self) -> list[Sum]:
        facts = [fact for condition in self.conditions for fact in facts_of(condition)]
        floors = Floors(facts)
        gaps = [sum_of(x - y) for x, y in self._sides(Op.UNEQUAL)]
        return facts + [g - 1 for gap in gaps for g in (gap, -gap) if floors.show(g)]

    @cached_property
    def floors(self) -> Floors:
        return Floors(self.sums)

    def _sides(self, op: Op) -> list[tuple[Term, ...]]:
        unequal = (c.parts[0] for c in self.conditions if c.op is Op.NOT)
        return [c.parts for c in self.conditions if c.op is op] + [
            c.parts for c in unequal if c.op is Op.EQUAL
        ]

    def given(self, *conditions: Term) -> _Facts:
        return _Facts((*self.conditions, *parts_of(every(conditions))), self.after)

    def _bounds(self) -> Bounds:
        names = frozenset().union(*(condition.names for condition in self.conditions))
        return Bounds(self.sums, names, self.floors)

    def show(self, condition: Term) -> bool:
        """Whether the condition is sure to hold."""
        return all(
            (facts_of(part) and all(map(self.floors.show, facts_of(part))))
            or simplified(part) in self._plain
            or self.given(negate(part))._is_impossible(MOST_SPLITS)
            for part in parts_of(condition)
        )

    @cached_property
    def _plain(self) -> set[Term]:
        return {*map(simplified, self.conditions)}

    def _is_impossible(self, splits: int) -> bool:
        if any(not need.factors for need in self._bounds().needs()):
            return True
        for choice in reversed(self.conditions):
            if choice.op is Op.OR and len(choice.parts) <= splits:
                rest = _Facts(tuple(c for c in self.conditions if c != choice), self.after)
                left = splits // max(2, len(choice.parts))
                return all(rest.given(way)._is_impossible(left) for way in choice.parts)
        return False

    def largest(self, term: Term) -> int | None:
        """A number that the term cannot exceed."""
        top = name("top'")
        high = self.given(at_most(top, term))._bounds().on(top)[1]
        return int(high.label) if high and (high := simplified(high)).op is Op.NUMBER else None


class Order:
    """Positions go by their heaps in the order of `axes`; or, with no `axes`, by their total.

    With `sorted_heaps`, only positions whose heaps rise are listed. It raises NotCompiledError
    unless play is sure to end, and to stay legal.
    """

    def __init__(self, definition: Definition, symmetric: bool) -> None:
        self._heaps = heaps = [*map(name, definition.signature.names)]
        self._moves = _legal_moves(definition)
        self._rising = [
            (move, axis)
            for move in self._moves
            for axis, heap in enumerate(heaps)
            if not move.show(at_most(move.after[axis], heap))
        ]
        self.sorted_heaps = symmetric
        self.axes = None if symmetric and self._rising else self._lexicographic()
        whole = (1,) * len(heaps)
        if self.axes is None and not self._falls(whole, 1):
            raise NotCompiledError
        self.measures = [whole] if self.axes is None else self._measures(self.axes)

    def leads_back(self, step: Sequence[int]) -> bool:
        """Whether taking these amounts from any position gives an earlier one."""
        if self.axes is None:
            return sum(step) > 0
        return [step[axis] for axis in self.axes] > [0] * len(step) and (
            not self.sorted_heaps or min(step) >= 0
        )

    def arrangements(self, move: int) -> list[tuple[int, ...]]:
        """The ways in which a move from a listed position can leave the heaps of a listed one."""
        places, facts = range(len(self._heaps)), self._moves[move]
        if not self.sorted_heaps:
            return [tuple(places)]
        gains = [sum_of(new - old) for new, old in zip(facts.after, self._heaps, strict=True)]
        kept = [
            (i, j) for i, j in combinations(places, 2) if facts.floors.show(gains[j] - gains[i])
        ]
        return [way for way in permutations(places) if all(way[i] < way[j] for i, j in kept)]

    def region(self, sides: State, parameters: dict[str, int]) -> tuple[State, list[int]]:
        """A box around the given one, and a limit for each measure, within which play stays.

        With `sorted_heaps`, both boxes are cubes.
        """
        limits = [sum(w * (n - 1) for w, n in zip(m, sides, strict=True)) for m in self.measures]
        fixed = {key: number(value) for key, value in parameters.items()}
        caps = [
            min(
                (n // m[axis] + 1 for m, n in zip(self.measures, limits, strict=True) if m[axis]),
                default=0,
            )
            for axis in range(len(sides))
        ]
        for _ in range(len(sides) + 1):
            box, wider = (
                [at_most(x, n - 1) for x, n in zip(self._heaps, sides, strict=True)],
                [*sides],
            )
            for move, axis in self._rising:
                if wider[axis] != caps[axis]:
                    facts = _Facts(tuple(c.put(fixed) for c in move.conditions), ()).given(*box)
                    if (top := facts.largest(move.after[axis].put(fixed))) is None and not caps[
                        axis
                    ]:
                        raise NotCompiledError
                    if top is None or top >= sides[axis]:
                        wider[axis] = caps[axis] or max(wider[axis], (top or 0) + 1)
            if tuple(wider) == sides:
                return sides, limits
            sides = (max(wider),) * len(sides) if self.sorted_heaps else tuple(wider)
        raise NotCompiledError

    def _lexicographic(self) -> list[int] | None:
        moves, axes = self._moves, []
        left = [*range(len(self._heaps))]
        while left and moves:
            for axis in left:
                if all(m.show(at_most(m.after[axis], self._heaps[axis])) for m in moves):
                    break
            else:
                return None
            left.remove(axis)
            axes.append(axis)
            heap = self._heaps[axis]
            moves = [
                m if m.after[axis] == heap else m.given(at_most(heap, m.after[axis]))
                for m in moves
                if m.after[axis] == heap or not m.show(at_most(m.after[axis] + 1, heap))
            ]
        return None if moves else axes + left

    def _falls(self, measure: Measure, by: int) -> bool:
        before = weighed(measure, self._heaps)
        return all(m.show(at_most(weighed(measure, m.after) + by, before)) for m in self._moves)

    def _measures(self, axes: list[int]) -> list[Measure]:
        """For each heap that can grow, a measure of it and of those before it."""
        found: list[Measure] = []
        earlier = [0] * len(axes)
        for axis in axes:
            if all(axis != rises for _, rises in self._rising):
                earlier[axis] = 1
                continue
            for weight in _WEIGHTS:
                measure = tuple(weight * w + (i == axis) for i, w in enumerate(earlier))
                if self._falls(measure, 0):
                    found.append(measure)
                    earlier = [*measure]
                    break
        return found


@lru_cache(32)
def _legal_moves(definition: Definition) -> list[_Facts]:
    """A move that leaves several heaps counts once for each."""
    signature, moves = definition.signature, []
    always = [*always_true(signature), definition.allowed, definition.legal]
    for move in definition.moves:
        for piece in pieces_of(move, signature.names):
            facts = _Facts((), piece.values).given(*always, negate(definition.over), move.guard)
            legal = definition.legal.put(dict(zip(signature.names, piece.values, strict=True)))
            if not facts.show(every([legal, *(at_most(0, new) for new in piece.values)])):
                raise NotCompiledError
            moves.append(facts)
    return moves


def weighed(measure: Measure, heaps: Sequence[Term]) -> Term:
    """The measure of a position."""
    return sum((sum_of(x) * w for w, x in zip(measure, heaps, strict=True)), Sum()).term
