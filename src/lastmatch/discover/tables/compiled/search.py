"""A compiled search forwards, for outcomes or Grundy values, whichever way the moves go.

A position in the box has a cell of its own, and any other is given one by hashing. A position
whose options are not all known puts them on a stack, and is tried again after them.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from mmap import mmap
from typing import TYPE_CHECKING

from lastmatch.core.budget import Budget
from lastmatch.discover.tables.compiled.code import DONE, FULL, STUCK, Code
from lastmatch.discover.tables.compiled.factors import factor_inputs
from lastmatch.discover.tables.compiled.shapes import (
    index_of,
    inside,
    making,
    named_sides,
    pieces_of,
)
from lastmatch.discover.tables.defined import always_true
from lastmatch.discover.tables.model import ILLEGAL, NotCompiledError, out_of_memory
from lastmatch.discover.tables.planning import plan_for
from lastmatch.discover.terms.definition import Definition, Move, State
from lastmatch.discover.terms.tree import (
    TRUE,
    Op,
    Term,
    apply,
    at_most,
    equal,
    every,
    less,
    name,
    negate,
)
from lastmatch.native.running import Program, zeros

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# A cell holds one more than its answer, or one of these.
UNKNOWN, OPEN = 0, -1
LARGEST_VALUE = 2**22
FIRST_SPARE = 2**14
_SCATTER = 0x278D_DE6E_5FD2_9F05  # odd, and a quarter of 2^64 over the golden ratio

CELLS, KEYS, STACK, SEEN, NOTES, START = (
    name(f"{array}'") for array in ("cells", "keys", "stack", "seen", "notes", "start")
)
BOX, SPARE, DEPTH, WHOLE = (name(f"{size}'") for size in ("box", "spare", "depth", "whole"))


def search_program(definition: Definition, values: bool, misere: bool) -> Program:
    """The kernel that `Search` runs."""
    return _Writer(definition, values, misere).program()


class Search:
    """The answers found so far, for one choice of the parameters."""

    def __init__(self, program: Program, sides: State, parameters: dict[str, int]) -> None:
        self.sides, self._program, self._parameters = sides, program, parameters
        self._box, self._spare = prod(sides), FIRST_SPARE
        self._memory: dict[Term, mmap] = {}
        self._factors: dict[str, int | mmap] = {}

    @property
    def size(self) -> int:
        """The most bytes that it keeps."""
        return (
            4 * self._box
            + 2 * max(self.sides) * bool(self._factors)
            + self._spare * (12 + 8 * len(self.sides))
        )

    def answer(self, state: State, budget: Budget) -> int:
        """A legal position's value, or 0 if it loses and 1 if not."""
        in_box = self._memory and all(map(int.__lt__, state, self.sides))
        if in_box and (known := self._read(index_of(state, self.sides))) > 0:
            return known - 1
        self._run(state, budget)
        return self._read(memoryview(self._memory[NOTES]).cast("q")[1]) - 1

    def box(self, budget: Budget) -> NDArray[np.int32]:
        """The answers of the whole box, with ILLEGAL where there is no position."""
        import numpy as np

        self._run(None, budget)
        cells = np.frombuffer(self._memory[CELLS], np.int32, self._box).reshape(self.sides)
        return cells + np.int32(ILLEGAL)

    def _read(self, cell: int) -> int:
        return memoryview(self._memory[CELLS]).cast("i")[cell]

    def _run(self, state: State | None, budget: Budget) -> None:
        room = budget.megabytes * 2**20
        start = zeros(8 * len(self.sides))
        for axis, size in enumerate(state or ()):
            memoryview(start).cast("q")[axis] = size
        self._factors = self._factors or factor_inputs(self._program, max(self.sides), budget)
        while self.size <= room * 3 // 4:
            # An unfinished run leaves cells open, so only a finished one's memory is kept.
            memory, self._memory = self._memory or self._fresh(), {}
            depth = min(room // 32, 2**27)
            given: dict[Term, int | mmap] = {BOX: self._box, SPARE: self._spare, DEPTH: depth}
            given |= {STACK: zeros(8 * depth), SEEN: zeros(16 * LARGEST_VALUE), START: start}
            given |= {WHOLE: int(state is None), **memory}
            inputs = {str(key.label): value for key, value in given.items()} | self._factors
            status = self._program.run(
                inputs | named_sides(self.sides) | self._parameters, budget, making(self._box)
            )
            if status == DONE:
                self._memory = memory
                return
            if status == STUCK:
                raise NotCompiledError
            if 2 * memoryview(memory[NOTES]).cast("q")[0] <= self._spare:
                break
            self._spare *= 4
        self._spare = FIRST_SPARE
        raise out_of_memory(budget)

    def _fresh(self) -> dict[Term, mmap]:
        keys = zeros(8 * (len(self.sides) + 1) * self._spare)
        return {CELLS: zeros(4 * (self._box + self._spare)), KEYS: keys, NOTES: zeros(16)}


class _Writer:
    """NOTES has the number of spare cells in use, and the cell of the position asked about."""

    def __init__(self, definition: Definition, values: bool, misere: bool) -> None:
        self.definition, self.values, self.misere = definition, values, misere
        self.code = code = Code()
        self.heaps = [*map(name, definition.signature.names)]
        self.sides = [code.input(side) for side in named_sides([0] * len(self.heaps))]
        self.height, self.turn, self.moved, self.answer = (code.let(0) for _ in range(4))
        self.decided = code.label()

    def program(self) -> Program:
        code = self.code
        with code.count(root := code.let(0), 0, apply(Op.IF, equal(WHOLE, 1), BOX - 1, 0)):
            with code.when(equal(WHOLE, 0)):
                start = [code.load(START, axis) for axis in range(len(self.heaps))]
                code.store(NOTES, 1, self._cell(start))
            cell = code.let(apply(Op.IF, equal(WHOLE, 1), root, code.load(NOTES, 1)))
            self._enter(cell)
            with code.when(self.definition.legal):
                self._push(cell)
            with code.repeat(less(0, self.height)):
                self._visit()
        return code.program()

    def _push(self, cell: Term) -> None:
        self.code.end_if(at_most(DEPTH, self.height), FULL)
        self.code.store(STACK, self.height, cell)
        self.code.set(self.height, self.code.raw("add", self.height, 1))

    def _enter(self, cell: Term) -> None:
        """Set the heaps to those of a cell."""
        code, rest = self.code, self.code.let(cell)
        for heap, side in reversed([*zip(self.heaps, self.sides, strict=True)][1:]):
            code.set(heap, code.raw("urem", rest, side))
            code.set(rest, code.raw("udiv", rest, side))
        code.set(self.heaps[0], rest)
        with code.when(at_most(BOX, cell)):
            for i, heap in enumerate(self.heaps, 1):
                code.set(heap, code.load(KEYS, (cell - BOX) * (len(self.heaps) + 1) + i))

    def _cell(self, state: Sequence[Term]) -> Term:
        code, width = self.code, len(state) + 1
        cell, found = code.let(0), code.label()
        with code.unchecked():
            with code.when(inside(state, self.sides)):
                code.set(cell, index_of(state, self.sides))
                code.jump(found)
            for size in state:
                code.give_up_if(less(size, 0))
                code.set(cell, (cell + size) * _SCATTER)
                code.set(cell, cell ^ code.raw("lshr", cell, 32))
            with code.repeat(TRUE) as placed:
                code.set(cell, apply(Op.BIT_AND, cell + 1, SPARE - 1))
                with code.when(equal(code.load(KEYS, cell * width), 0)):
                    code.store(NOTES, 0, used := code.let(code.load(NOTES, 0) + 1))
                    code.end_if(less(SPARE, 2 * used), FULL)
                    for i, item in enumerate([code.let(1), *state]):
                        code.store(KEYS, cell * width + i, item)
                keys = (code.load(KEYS, cell * width + i) for i in range(1, width))
                with code.when(every(map(equal, keys, state))):
                    code.jump(placed)
            code.set(cell, cell + BOX)
        code.place(found)
        return cell

    def _visit(self) -> None:
        code, definition, done = self.code, self.definition, self.code.label()
        below = code.let(self.height - 1)
        cell = code.load(STACK, below)
        with code.when(at_most(code.load(CELLS, cell, 4), UNKNOWN)):
            self._enter(cell)
            code.store(CELLS, cell, OPEN, 4)
            code.set(self.turn, self.turn + 1)
            code.set(self.moved, 0)
            code.set(self.answer, 1)
            with code.when(negate(definition.over)):
                for move in definition.moves:
                    plan = plan_for(move.guard, move.amounts, always_true(definition.signature))
                    code.follow(plan, lambda move=move: self._option(move))  # type: ignore[misc]
            with code.when(less(below + 1, self.height)):
                code.jump(done)
            code.set(self.answer, self.moved ^ 1 if self.misere else 0)
            if self.values:
                with code.repeat(TRUE) as missing:
                    with code.when(negate(equal(code.load(SEEN, self.answer), self.turn))):
                        code.jump(missing)
                    code.set(self.answer, self.answer + 1)
                code.give_up_if(at_most(LARGEST_VALUE, self.answer))
            code.place(self.decided)
            code.store(CELLS, cell, self.answer + 1, 4)
        code.set(self.height, below)
        code.place(done)

    def _option(self, move: Move) -> None:
        code, names = self.code, self.definition.signature.names
        total = code.let(0)
        code.set(self.moved, 1)
        for piece in pieces_of(move, names):
            with code.when(less(0, copies := code.let(piece.copies))):
                state = [*map(code.let, piece.values)]
                cell = self._cell(state)
                held = code.load(CELLS, cell, 4)
                with code.when(at_most(held, UNKNOWN)):
                    legal = self.definition.legal.put(dict(zip(names, state, strict=True)))
                    code.give_up_if(apply(Op.OR, equal(held, OPEN), negate(legal)))
                    self._push(cell)
                with code.when(
                    every([less(UNKNOWN, held), equal(apply(Op.BIT_AND, copies, 1), 1)])
                ):
                    code.set(total, total ^ code.raw("sub", held, 1))
        if self.values:  # with a piece still unknown this is wrong, but the turn is taken again
            code.store(SEEN, total, self.turn)
        else:
            with code.when(equal(held, 1)):
                code.jump(self.decided)
