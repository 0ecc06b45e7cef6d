"""A compiled sweep for the Grundy values of one heap, from the end of the game backwards.

Other numbers may go with the heap, such as whose turn it is. Together they are its *mode*.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from mmap import mmap
from typing import TYPE_CHECKING, TypeVar

from lastmatch.core.budget import Budget
from lastmatch.discover.tables.compiled.code import DONE
from lastmatch.discover.tables.compiled.factors import factor_inputs
from lastmatch.discover.tables.compiled.shapes import index_of, making, named_sides, pieces_of
from lastmatch.discover.tables.compiled.sweep_kernel import sweep_program
from lastmatch.discover.tables.compiled.windows import Way, Window, window
from lastmatch.discover.tables.defined import always_true
from lastmatch.discover.tables.model import NotCompiledError
from lastmatch.discover.tables.planning import Walk, plan_for
from lastmatch.discover.tables.sums import sum_of
from lastmatch.discover.terms.definition import Definition, Move, Piece, State
from lastmatch.discover.terms.tree import Op, Term, name
from lastmatch.native.running import Program, zeros

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MOST_CELLS = 2**29
MOST_TALLIED = 2**29

Item = TypeVar("Item")


@dataclass
class Values:
    """Four bytes for each position: its value, or ILLEGAL.

    The number at `axis` changes most slowly, and runs downwards if the table is `mirrored`.
    """

    sides: State
    memory: mmap
    axis: int = 0
    mirrored: bool = False

    @property
    def size(self) -> int:
        """The bytes that it keeps."""
        return len(self.memory)

    def answer(self, state: State, budget: Budget) -> int:
        """A legal position's value."""
        sizes, sides = _first(self.axis, state), _first(self.axis, self.sides)
        if self.mirrored:
            sizes[0] = sides[0] - 1 - sizes[0]
        return memoryview(self.memory).cast("i")[index_of(sizes, sides)]

    def array(self) -> NDArray[np.int32]:
        """A view of the memory."""
        import numpy as np

        cells = np.frombuffer(self.memory, np.int32, prod(self.sides))
        table = cells.reshape(_first(self.axis, self.sides))
        return np.moveaxis(table[::-1] if self.mirrored else table, 0, self.axis)


class Sweep:
    """It raises NotCompiledError unless each new mode follows from the old one alone.

    With `misere`, a finished game is worth 1, and no move may leave several heaps.
    """

    def __init__(self, definition: Definition, misere: bool = False) -> None:
        names = definition.signature.names
        moves = [
            replace(move, changes=(), into=pieces_of(move, names)) for move in definition.moves
        ]
        self._axis = axis = _heap_among(names, moves)
        steps = [p.values[axis] - name(names[axis]) for move in moves for p in move.into or ()]
        self._mirrored = bool(steps) and all(map(_may_grow, steps))
        self._splits = any(len(move.into or ()) > 1 for move in moves)
        self._definition = definition = _turned(definition, moves, axis, self._mirrored)
        self._misere, signature = misere, definition.signature
        self.windows: list[Window] = []
        self._ways: list[Way] = []
        for move in definition.moves:
            if found := window(move, signature):
                self.windows.append(found)
            else:
                plan = plan_for(move.guard, move.amounts, always_true(signature))
                self._ways += [Way(steps, move.into or ()) for steps in plan]

    @property
    def is_linear(self) -> bool:
        """Whether the work for a heap hardly grows with its size."""
        steps = (step for way in self._ways for step in way.steps)
        return not self._splits and not any(isinstance(s, Walk) and s.is_plain for s in steps)

    def modes(self, sides: State) -> int:
        """How many a box has."""
        return prod(sides) // sides[self._axis]

    def values(self, sides: State, parameters: dict[str, int], budget: Budget) -> Values:
        """It raises NotCompiledError if some move does not lead to an earlier cell of the box."""
        cells, modes = prod(sides), self.modes(sides)
        # With no splits a value is at most its heap. A power of two holds any sum of values.
        room = 64 << (sides[self._axis] * (4 if self._splits else 1) // 64).bit_length()
        tallied = room * modes * bool(self.windows)
        if cells > MOST_CELLS or tallied > MOST_TALLIED:
            raise NotCompiledError
        table = Values(sides, zeros(4 * cells), self._axis, self._mirrored)
        arrays = {"seen'": zeros(4 * room * bool(self._ways)), "counts'": zeros(8 * tallied)}
        arrays |= {"cells'": table.memory, "tree'": zeros(tallied), "held'": zeros(16 * modes)}
        numbers = {"room'": room, **named_sides(_first(self._axis, sides)), **parameters}
        inputs = {**arrays, **numbers, **factor_inputs(self._program, max(sides), budget)}
        if self._program.run(inputs, budget, making(cells)) != DONE:
            raise NotCompiledError
        return table

    @cached_property
    def _program(self) -> Program:
        return sweep_program(
            self._definition, self.windows, self._ways, self._mirrored, self._misere
        )


def _first(axis: int, items: tuple[Item, ...]) -> list[Item]:
    return [items[axis], *items[:axis], *items[axis + 1 :]]


def _heap_among(names: tuple[str, ...], moves: list[Move]) -> int:
    for axis, heap in enumerate(names):
        pieces = ((move, piece) for move in moves for piece in move.into or ())
        if all(
            value.names.isdisjoint([heap, *move.amounts])
            for move, piece in pieces
            for value in _first(axis, piece.values)[1:]
        ):
            return axis
    raise NotCompiledError


def _may_grow(step: Term) -> bool:
    """A guess, which the kernel tests at every move."""
    total = sum_of(step)
    gains = [factor for atom, factor in total.factors.items() if atom.op is Op.MULTIPLY]
    return min(gains or [*total.factors.values(), total.constant]) >= 0


def _turned(definition: Definition, moves: list[Move], axis: int, mirrored: bool) -> Definition:
    """The game with its heap first. If `mirrored`, that is counted from the far side of the box."""
    signature = definition.signature
    heap, top = signature.names[axis], name("side'0") - 1
    swap = {heap: top - name(heap)} if mirrored else {}

    def turned(piece: Piece) -> Piece:
        size, *mode = (value.put(swap) for value in _first(axis, piece.values))
        return Piece((top - size if mirrored else size, *mode), piece.copies.put(swap))

    return Definition(
        replace(signature, names=tuple(_first(axis, signature.names))),
        tuple(
            Move(move.amounts, move.guard.put(swap), into=tuple(map(turned, move.into or ())))
            for move in moves
        ),
        legal=definition.legal.put(swap),
        over=definition.over.put(swap),
    )
